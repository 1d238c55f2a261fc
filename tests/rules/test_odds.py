from collections import Counter
from fractions import Fraction

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot import tables
from bot.dice import expressions, notation
from bot.dice.distribution import Effort, ways
from bot.model.campaign import Campaign
from bot.model.creature import Blow, Check, Creature, Defence, Effect
from bot.model.settings import Settings
from bot.rules import harm, odds, queue
from bot.rules.draft import Draft

d = icepool.d


@pytest.mark.parametrize(
    ("typed", "oracle"),
    [
        ("2d6+3", 2 @ d(6) + 3),
        ("d%", d(100)),
        ("20d12", 20 @ d(12)),
        ("3d8-2d4", 3 @ d(8) - 2 @ d(4)),
        ("4d6kh3", d(6).highest(4, 3)),
        ("7d10kl4+1d4", d(10).lowest(7, 4) + d(4)),
        ("(2d6+1)*2", (2 @ d(6) + 1) * 2),
        ("1d6*1d4-1d8", d(6) * d(4) - d(8)),
        ("(1d6*3+2d4)/1d3", (d(6) * 3 + 2 @ d(4)) // d(3)),
        ("10+-(2d6)", 10 - 2 @ d(6)),
    ],
)
def test_dice_agree_with_icepool(typed, oracle):
    counts = ways(notation.parse(typed).node, Effort())
    total = sum(counts.values())
    assert {n: Fraction(count, total) for n, count in counts.items()} == dict(
        zip(oracle.outcomes(), oracle.probabilities(), strict=True)
    )


class NeedsDie(Exception):
    pass


class Replay:
    def __init__(self, faces):
        self.faces = iter(faces)

    def roll(self, sides):
        face = next(self.faces, None)
        if face is None:
            raise NeedsDie(sides)
        return face

    def pick(self, options):
        return options[0]


def brute_force(campaign, node, blow, half):
    """Play the hit as a command would, once for every way that every die can fall."""
    found, paths = Counter(), [((), Fraction(1))]
    while paths:
        faces, chance = paths.pop()
        draft = Draft(campaign, Replay(faces), tables.narration(), 0)
        target = draft.campaign.creatures[1]
        try:
            harm.hit(draft, target, max(0, expressions.roll(node, draft.dice).total), blow, half=half)
            queue.roll_all(draft, target)
        except NeedsDie as needed:
            (sides,) = needed.args
            paths += [((*faces, face), chance / sides) for face in range(1, sides + 1)]
        else:
            found[odds.outcome(campaign.creatures[1], target)] += chance
    return found


@st.composite
def situations(draw):
    rules = draw(st.sampled_from(["wounds", "injuries"]))
    house = Settings(
        rules,
        check_dice=draw(st.sampled_from(["1d4", "2d2"])),
        check_target=3,
        fumble_at=draw(st.sampled_from([None, 0])),
        death_limit=draw(st.sampled_from(["full", "reduced"])),
        check_on_drop=draw(st.booleans()),
    )
    hp = draw(st.sampled_from([0, 0, 1, 3, 8]))
    waiting = ("life", "strain", "prone") if rules == "wounds" else ("injury", "bleed")
    creature = Creature(
        1, "Wren", 8, hp,
        hit_die=3,
        level=draw(st.integers(0, 1)),
        lif=draw(st.integers(-1, 1)),
        resilience=draw(st.sampled_from([-8, 0, 9])),
        temp=draw(st.sampled_from([0, 2])),
        blood_loss=draw(st.sampled_from([0, 6])),
        mostly_dead=rules == "wounds" and not hp and draw(st.booleans()),
        defences=draw(st.sampled_from([(), (Defence("reduction", "fire", 1),)])),
        effects=draw(st.sampled_from([(), (Effect("regeneration", 2, ("fire",)),)])),
        checks=tuple(Check(2, kind) for kind in draw(st.lists(st.sampled_from(waiting), max_size=1))),
    )  # fmt: skip
    return Campaign("c", house, creatures={1: creature}, next_id=3)


@settings(max_examples=max(150, settings().max_examples))
@given(
    situations(),
    st.sampled_from(["4", "1d6", "2d3-1", "16"]),
    st.sampled_from([Blow(), Blow(type="fire"), Blow(hazard=True), Blow(type="bleed", hazard=True)]),
    st.booleans(),
)
def test_odds_equal_brute_force(campaign, amount, blow, half):
    node = notation.parse(amount).node
    exact = odds.of_hit(
        campaign, campaign.creatures[1], ways(node, Effort()), blow, tables.narration(), Effort(), half=half
    )
    assert exact == brute_force(campaign, node, blow, half)
    assert sum(exact.values()) == 1


async def test_the_command_shows_two_decimals_and_changes_nothing(wounds):
    await wounds.setup("/character edit target:Wren class:Knave current_hp:0")
    before = await wounds.stored()
    said = await wounds.other("/odds target:Wren amount:5")
    # Each of two checks passes 11 times in 20, fails 8 and fumbles 1.
    assert all(line in said for line in ("30.25% At 0 HP", "44.00% Mostly Dead", "25.75% Dead"))
    assert await wounds.stored() == before


async def test_the_largest_ordinary_roll_is_counted_and_larger_are_refused(wounds):
    await wounds.setup("/character edit target:Wren hp:10100")
    # 100d100 is symmetrical about 5,050, which it rolls 0.14% of the time.
    assert "50.07% Bloodied" in await wounds.gm("/odds target:Wren amount:100d100")
    await wounds.setup("/character edit target:Wren current_hp:0")
    assert "over 99.99% Dead" in await wounds.gm("/odds target:Wren amount:100d100")
    await wounds.gm.refused("/odds target:Wren amount:200d1000", "too many outcomes")


async def test_the_dice_are_counted_once_for_a_whole_party(wounds):
    await wounds.setup(
        *(f"/character create name:{name} hp:10100" for name in ("Ione", "Pip", "Quill", "Rook"))
    )
    assert (await wounds.gm("/odds target:party amount:100d100")).text.count("50.07% Bloodied") == 4
