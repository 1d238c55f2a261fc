"""What must hold after every step of any evening.

STEPS=30000 plays on for so many steps under each of the rules, and SEED=5 starts from another evening.
"""

import itertools
import logging
import os
from random import Random

import discord
import pytest
from msgspec.structs import asdict, replace

from bot.model import integrity
from bot.model.events import Happened
from bot.queries import rehearsals
from bot.service.random_dice import RandomDice
from bot.storage import campaigns, log
from bot.views.buttons import presses
from bot.views.message import Colour
from tests.support.evening import Evening
from tests.support.repertoire import A_BAD_RECOVERY, OPENING
from tests.support.simulator import simulated

STEPS = int(os.environ.get("STEPS", 0))
SEED = int(os.environ.get("SEED", 0))
# Between these, an evening ends as soon as every command has been accepted.
SHORTEST, LONGEST = 600 if STEPS else 200, 1_500
SCENE = 40  # steps between changes of style
STYLES = [
    {"checks": "ask", "turns": "sides", "monsters": "gm"},
    {"checks": "ask", "turns": "initiative", "monsters": "auto"},
    {"checks": "auto", "turns": "sides", "monsters": "auto"},
    {"checks": "auto", "turns": "initiative", "monsters": "gm"},
    {"checks": "ask", "turns": "initiative", "monsters": "gm"},
    {"checks": "auto", "turns": "initiative", "monsters": "auto"},
    {"checks": "ask", "turns": "sides", "monsters": "auto"},
    {"checks": "auto", "turns": "sides", "monsters": "gm"},
]
REFUSED_UNDER = {
    "wounds": ["injury add", "injury treat", "injury remove"],
    "injuries": ["revive", "recover", "strain"],
    "stories": ["injury add", "injury treat", "injury remove", "revive", "recover", "strain"],
}


@pytest.fixture(autouse=True)
def at_any_speed(monkeypatch):
    """So that a seed plays the same on every machine."""
    monkeypatch.setattr(rehearsals, "MOST_RUNS", 2)
    monkeypatch.setattr(rehearsals, "SECONDS", 10**6)


def is_refusal(said):
    """A request has a refusal's colour, and the offer to start a campaign has not."""
    (container,) = said.message.components
    yellow = container.accent_colour.value == Colour.REFUSAL
    return (yellow and "Allow" not in said.buttons) or "Start: wounds" in said.buttons


def rows_of(said):
    (container,) = said.message.components
    return sum(isinstance(part, discord.ActionRow) for part in container.children)


def facts_of(stored):
    """Without the cache's own estimates."""
    return replace(stored, may_have_redo=False, size=0)


def undoable(stored):
    return replace(stored.campaign, next_id=0, seats={}, timer=None)


async def require_sound(evening, caplog):
    assert not [record for record in caplog.records if record.levelno >= logging.ERROR], caplog.text
    stored = await evening.stored()
    assert not list(integrity.faults(stored.campaign))
    on_disk = await (await evening.home()).database.call(campaigns.load, stored.id)
    assert facts_of(on_disk) == facts_of(stored)


async def require_exact_undo(evening, before, after):
    table = await evening.home()
    entry = await table.database.call(log.entry, after.id, after.last_number)
    if entry.command in ("undo", "redo", "campaign gm"):
        return
    for line, expected in (("/undo", before), ("/redo", after)):
        await table.gm(line)
        assert undoable(await evening.stored()) == undoable(expected), line
        await evening.read_up(pressable=False)


async def take_a_step(evening, caplog):
    before = await evening.stored()
    command, said = await evening.step()
    after = await evening.stored()
    await require_sound(evening, caplog)
    await evening.inspector.inspect(await evening.read_up(), is_a_setting=command == "campaign set")
    if is_refusal(said):
        assert said.private
        assert facts_of(after) == facts_of(before)
    elif command in evening.improviser.unplayed:
        evening.improviser.unplayed.remove(command)
    if after.last_number == before.last_number:
        assert after.campaign == before.campaign
        return
    assert all(rows_of(message) <= 2 for message in (said, *said.followups))
    await require_exact_undo(evening, before, after)


async def entries(table, stored):
    return [await table.database.call(log.entry, stored.id, n + 1) for n in range(stored.last_number)]


async def require_a_faithful_export(evening):
    table, original = await evening.home(), await evening.stored()
    there = table.elsewhere()
    said = await there.gm("/campaign import", file=await (await table.gm("/campaign export")).file())
    copy = await there.stored()
    assert copy, said
    # The importer is its only GM, and a request's buttons stay behind in their channel.
    expected = replace(original.campaign, gms=(original.campaign.seats[table.gm.id],), petitions=())
    assert asdict(replace(copy.campaign, timer=expected.timer)) == asdict(expected)
    assert (await entries(there, copy))[:-1] == await entries(table, original)


async def require_that_creatures_played_themselves(evening):
    happened = [
        (entry.command, event.what)
        for entry in await entries(await evening.home(), await evening.stored())
        for event in entry.events
        if isinstance(event, Happened)
    ]
    assert ("next", "played") in happened
    assert "fled" in dict(map(reversed, happened))
    assert evening.pressed[presses.Auto]


async def play(table, rules, seed, caplog):
    await table.gm(f"/campaign start rules:{rules}")
    await table.player("/character create name:Wren hp:14 class:Knave")
    await table.other("/character create name:Tam hp:25 stamina:2")
    await table.setup(*OPENING, *(A_BAD_RECOVERY if rules == "wounds" else ()))
    if rules == "stories":
        await table.player("/warwound roll target:Thorin by:Grukk")
    evening = Evening(table, (await table.stored()).id, Random(f"{rules} {seed}"))
    await evening.read_up()
    unplayed = evening.improviser.unplayed
    for command in REFUSED_UNDER[rules]:
        unplayed.remove(command)
    try:
        for step in range(LONGEST):
            if step >= SHORTEST and not unplayed:
                break
            if step % SCENE == 0:
                for setting, value in STYLES[step // SCENE % len(STYLES)].items():
                    await (await evening.home()).gm(f"/campaign set setting:{setting} value:{value}")
                    await evening.read_up()
            await take_a_step(evening, caplog)
        assert not unplayed, "these commands were never accepted"
        await require_a_faithful_export(evening)
        await require_that_creatures_played_themselves(evening)
    except Exception as error:
        error.add_note("\n".join([f"SEED={seed} under {rules}, step {step}:", *evening.story[-15:]]))
        raise
    return step


@pytest.mark.parametrize("rules", list(REFUSED_UNDER))
async def test_every_step_keeps_state_sound_undo_exact_secrets_kept_and_a_way_on(rules, tmp_path, caplog):
    played = 0
    for seed in itertools.count(SEED):
        async with simulated(tmp_path / f"{seed}.db", RandomDice(seed)) as table:
            played += await play(table, rules, seed, caplog)
        if played >= STEPS:
            break
