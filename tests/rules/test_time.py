import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import to_builtins
from msgspec.structs import replace

from bot import tables
from bot.base.errors import Refusal
from bot.model.campaign import Campaign
from bot.model.creature import Blow, Condition, Creature, Effect
from bot.model.settings import Settings
from bot.rules import clock, death, injuries
from bot.rules.draft import Draft
from tests.support.dice import Script

rule = pytest.mark.rule


@rule("time")
async def test_rounds_fought_count_towards_a_phase(injuries):
    await injuries.setup(
        "/injury add target:Wren severity:moderate",
        "/effect add target:Wren kind:regeneration amount:1",
        "/time amount:49 unit:rounds",
        "/fight start",
        "/next",
    )
    assert "boxes 3 → 2" in await injuries.gm("/next")
    await injuries.gm("/time amount:1 unit:hours")
    assert (await injuries.stored()).campaign.clock == 300


@rule("round-end")
async def test_a_round_heals_then_bleeds_then_counts_down(injuries):
    await injuries.setup(
        "/effect add target:Wren kind:bleed amount:3 rounds:1",
        "/effect add target:Tam kind:bleed amount:3",
        "/effect add target:Tam kind:fast-healing amount:1 rounds:1",
        "/condition add target:Wren condition:dazed rounds:2",
        "/time amount:1 unit:rounds",
    )
    await injuries.has("Wren", hp=17, effects=())
    await injuries.has("Tam", hp=20, effects=())
    assert await injuries.conditions("Wren") == {"dazed"}
    assert "no longer Dazed" in await injuries.gm("/time amount:1 unit:rounds")


@rule("time-bleeding")
async def test_long_spans_wait_for_first_aid(wounds):
    await wounds.setup(
        "/monster add name:Rat hp:500 hidden:True", "/effect add target:Rat kind:bleed amount:1"
    )
    await wounds.gm.refused("/time amount:50 unit:rounds", "Rat would bleed")
    await wounds.gm.refused("/rest kind:short", "Rat would bleed")
    await wounds.setup("/time amount:49 unit:rounds")
    await wounds.player("/rest kind:long target:Wren")
    assert (await wounds.stored()).campaign.clock == 49
    await wounds.setup("/effect remove target:Rat kind:bleed", "/rest kind:long target:Tam, Wren")
    assert (await wounds.stored()).campaign.clock == 49 + 1500


@rule("rests-wounds")
async def test_rests_under_wounds(wounds):
    await wounds.setup(
        "/character edit target:Wren wounds:4 current_hp:2 fatigue:2",
        "/condition add target:Tam condition:mostly dead",
    )
    await wounds.gm("/rest kind:short", 5)
    await wounds.has("Wren", hp=7, fatigue=2)
    await wounds.gm("/rest kind:long")
    await wounds.has("Wren", hp=16, fatigue=1, wounds=4)
    await wounds.has("Tam", hp=0, mostly_dead=True)
    await wounds.player.refused("/rest kind:long", "Only a GM")


@rule("rests-injuries", "natural-mending")
async def test_rests_under_injuries(injuries):
    await injuries.setup("/character edit target:Wren stamina:1", "/rest kind:short")
    await injuries.has("Wren", stamina=1)
    await injuries.setup("/damage target:party amount:9", "/rest kind:short")
    await injuries.has("Wren", hp=20, stamina=0)
    await injuries.setup("/damage target:party amount:9", "/rest kind:short")
    await injuries.has("Wren", hp=11)
    await injuries.has("Tam", hp=20)
    await injuries.setup(
        *(f"/injury add target:Wren severity:{s}" for s in ("moderate", "severe", "critical"))
    )
    await injuries.gm("/rest kind:long", 9, 14, 19)
    await injuries.gm("/rest kind:long", 10, 15, 20)
    await injuries.has("Wren", hp=20, stamina=1)
    assert [injury.boxes for injury in (await injuries.creature("Wren")).injuries] == [2, 5, 8]


UNTIL = st.none() | st.integers(60, 900)
EFFECTS = st.one_of(
    st.builds(Effect, st.sampled_from(["regeneration", "fast-healing"]), st.integers(1, 3), until=UNTIL),
    st.builds(
        Effect,
        st.sampled_from(["bleed", "blood-loss"]),
        st.integers(1, 2),
        until=st.none() | st.integers(60, 75),
    ),
)


@st.composite
def campaigns(draw):
    rules = draw(st.sampled_from(["wounds", "injuries"]))
    draft = Draft(
        Campaign("c", Settings(rules), clock=draw(st.integers(0, 59))), Script(2), tables.narration(), 0
    )
    for _ in range(draw(st.integers(1, 2))):
        full = draw(st.sampled_from([3, 20, 400]))
        creature = Creature(
            draft.campaign.new_id(), "c", full, 0, effects=tuple(draw(st.lists(EFFECTS, max_size=3)))
        )
        creature.wounds = draw(st.integers(0, full)) if rules == "wounds" else 0
        creature.mostly_dead = rules == "wounds" and draw(st.booleans())
        creature.hp = 0 if creature.mostly_dead else draw(st.integers(0, creature.maximum))
        creature.conditions = (Condition("dazed", draw(UNTIL)),)
        creature.temp, creature.temp_until = 4, draw(UNTIL)
        creature.triggered_in_phase = draw(st.none() | st.integers(0, draft.campaign.clock // 50))
        for severity in draw(
            st.lists(st.sampled_from(["moderate", "critical"]), max_size=2 * (rules == "injuries"))
        ):
            injuries.injure(draft, creature, severity, Blow(type=draw(st.sampled_from(["cold", "vile"]))))
        death.lose_blood(draft, creature, draw(st.integers(0, 9)))
        if not creature.death and draw(st.booleans()):
            death.kill(draft, creature, "gm")
        draft.campaign.creatures[creature.id] = creature
    return draft.campaign


def without_ids(campaign):
    """Ids go to whoever needs one first, and two bleeders may need them in another order."""
    for creature in campaign.creatures.values():
        if creature.death and creature.death.injury:
            creature.death = replace(creature.death, injury=replace(creature.death.injury, id=0))
    return campaign


@settings(max_examples=max(300, settings().max_examples))
@given(campaigns(), st.integers(1, 49) | st.integers(50, 1200), st.sampled_from([2, 20]))
def test_a_span_at_once_equals_it_round_by_round(campaign, rounds, face):
    at_once, stepped = (Draft(campaign, Script(face), tables.narration(), 0) for _ in range(2))
    try:
        clock.pass_time(at_once, rounds)
    except Refusal:
        assert rounds >= 50
        return
    for _ in range(rounds):
        clock.end_round(stepped)
    assert to_builtins(without_ids(at_once.campaign)) == to_builtins(without_ids(stepped.campaign))
