"""Two campaigns that differ only in their secrets must look the same to a player."""

import re
from random import Random

import pytest

from tests.support.eavesdropper import readable
from tests.support.improviser import Improviser
from tests.support.simulator import Said

STEPS = 40

# In both, an attack hits the ogre and a hit leaves it Hurt, which anyone can see.
PLAIN = [
    "/monster add name:Ogre hp:5000 armour:0",
    "/damage target:Ogre amount:2400",
    "/monster add name:Imp hp:4000 count:2 armour:0",
]
SECRETIVE = [
    "/monster add name:Imp hp:9 count:3 hidden:True",
    "/monster add name:Ogre hp:5500 armour:1 simple:False group:Den hidden:False",
    "/monster edit target:Ogre note:Fears mice lif:7 stamina:2 speed:9",
    "/monster add name:Lurker hp:50 group:Ambush",
    "/monster save target:Lurker name:Stalker",
    "/effect add target:Lurker kind:regeneration amount:1",
    "/damage target:Lurker amount:49",
    "/defence add target:Ogre kind:resistance type:fire, cold, void",
    "/effect add target:Ogre kind:regeneration amount:1 trigger:holy",
    "/ability add target:Ogre name:Club to_hit:6 amount:2d8",
    "/ability add target:Ogre name:Gaze save:con 14 rider:stunned",
    "/stat target:Ogre stat:luck value:3",
    "/temp target:Ogre amount:5",
    "/damage target:Ogre amount:2400",
    "/monster add name:Imp hp:4500 count:2 armour:1",
]
BEGINNING = ["/campaign set setting:strain value:off", "/fight start"]
PRYING = [
    *[f"/{command} target:{name}" for command in ("sheet", "saga", "log") for name in ("Ogre", "Lurker")],
    *("/party", "/fight show", "/recap", "/log", "/log page:2", "/sheet target:Lur", "/sheet target:Imp #1"),
    "/damage target:Ambush amount:1",
    "/damage target:Wren amount:1 by:Lurker",
    "/damage target:Ogre amount:9 fire",
    "/damage target:Ogre amount:3 voi",
    "/attack target:Ogre amount:3 by:De",
    "/attack target:Wren by:Ogre with:Club",
    "/odds target:Wren by:Ogre",
    "/ability remove target:monsters name:Club",
    "/effect remove target:Ogre kind:regeneration",
    "/defence remove target:Ogre type:fire",
    "/check target:monsters stat:luck",
    "/summon name:Stalker",
    "/summon name:Lurker hp:3",
    "/summon name:Imp hp:3",
    "/character create name:Ambush hp:3",
]


@pytest.fixture
async def twins(wounds):
    twin = wounds.elsewhere()
    await twin.gm("/campaign start")
    await twin.player("/character create name:Wren hp:20")
    await twin.other("/character create name:Tam hp:20")
    await wounds.setup(*PLAIN, *BEGINNING)
    await twin.setup(*SECRETIVE, *BEGINNING)
    return wounds, twin


def as_read(answer):
    """Without times and channels, which differ anyway."""
    said = isinstance(answer, Said)
    payload = [part.to_dict() for part in answer.message.components] if said else answer.modal
    return said and answer.private, re.sub("<[t#].*?>", "", "\n".join(readable(payload)))


async def both(twins, who, line, **options):
    answers = [await getattr(table, who)(line, **options) for table in twins]
    assert as_read(answers[0]) == as_read(answers[1]), (line, options)
    return answers


async def both_press(twins, who, messages, label):
    answers = [
        await getattr(table, who).click(said, label) for table, said in zip(twins, messages, strict=True)
    ]
    assert as_read(answers[0]) == as_read(answers[1]), label


def require_the_same_channel(twins):
    plain, secretive = ([as_read(said) for said in table.public()] for table in twins)
    assert plain == secretive


async def test_a_prying_player_gets_the_same_answers(twins):
    for line in PRYING:
        await both(twins, "player", line)


async def test_a_refusal_does_not_tell_how_a_monster_is_built_or_how_it_fares(twins):
    await twins[1].setup("/monster edit target:Ogre wounds:3")
    for table in twins:
        await table.setup("/campaign set setting:strain value:on")
    await both(twins, "player", "/strain change:1 target:monsters")
    await both(twins, "player", "/recover target:Ogre healer:Wren preview:True")


async def test_a_duration_does_not_tell_that_a_hidden_creature_is_there(twins):
    plain, secretive = twins
    await plain.setup("/condition add target:Wren condition:cursed")
    await secretive.setup("/condition add target:Wren condition:cursed until:Lurker's concentration")
    require_the_same_channel(twins)
    for line in ("/sheet", "/fight show", "/log"):
        await both(twins, "player", line)


async def test_time_passes_alike(twins):
    for line in (
        *["/next"] * 6,
        "/undo",
        "/fight end",
        "/rest kind:long",
        "/downtime days:1",
        "/undo",
        "/redo",
    ):
        await both(twins, "gm", line)
    require_the_same_channel(twins)


async def test_a_player_who_types_and_presses_at_random_gets_the_same_answers(twins):
    random = Random(0)
    improviser = Improviser(random, twins[0].commands)
    # These are about the server, where the twins are two campaigns.
    for name in [name for name in improviser.weights if name.startswith(("campaign", "privacy"))]:
        del improviser.weights[name]
    improviser.unplayed.clear()

    async def suggest(given, option):
        filled = " ".join(f"{name}:{value}" for name, value in given.items() if isinstance(value, str))
        line = f"/{intent.command} {filled}".removesuffix(" ")
        plain, secretive = [await table.player.suggestions(line, option) for table in twins]
        assert plain == secretive, (line, option)
        return plain

    for _ in range(STEPS):
        campaign = await twins[0].campaign()
        intent = improviser.intent(campaign)
        options = await improviser.options(intent, list(campaign.creatures.values()), suggest, gm=False)
        options.pop("player", None)
        answers = await both(twins, "player", f"/{intent.command}", **options)
        if isinstance(answers[0], Said) and answers[0].buttons:
            await both_press(twins, "player", answers, random.choice(answers[0].buttons))
    require_the_same_channel(twins)
