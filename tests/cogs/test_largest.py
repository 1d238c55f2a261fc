"""The largest form of every message. The simulator helper holds each one to Discord's limits."""

import pytest

from bot.base import limits
from bot.service import throttle
from tests.support import discord_limits


def worst(number, length=limits.NAME_LENGTH):
    """Every character needs escaping, or counts twice."""
    return f"{number:03}" + ("*😀" * length)[: length - 3]


@pytest.fixture(autouse=True)
def unpaced(monkeypatch):
    monkeypatch.setattr(throttle, "BURST_SECONDS", 1_000)


async def test_the_command_tree(table):
    assert len(table.commands) <= 100
    for command in table.commands:
        discord_limits.check_command(command)


async def test_a_full_campaign(table):
    gm = table.gm
    await gm("/campaign start", name=worst(0))
    await table.setup("/campaign set setting:checks value:ask")
    for number in range(limits.CREATURES - 100):
        await gm(f"/character create hp:{number + 1}", name=worst(number))
    for number in range(200, limits.CREATURES):
        await gm(f"/monster add hp:{number}", name=worst(number), group=worst(number + 500))
        await gm("/monster save", target=worst(number))
        await gm("/monster reveal", target=worst(number))
    await gm.refused("/monster add name:Imp hp:1", "at most 300")
    first = await gm("/fight start")
    hit = await gm("/damage target:all amount:200d1", type=worst(0, limits.WORD_LENGTH), by=worst(999))
    assert "more lines, in the attached file" in hit
    whole = (await hit.file())[1].decode()
    assert all(worst(number) in whole for number in range(limits.CREATURES))
    await gm.click(hit, "GM view")
    assert worst(299) in (await table.trackers()[0].file())[1].decode()
    for command in (
        "/party",
        "/fight show",
        "/monster list",
        "/log",
        "/privacy",
        "/campaign set setting:turns value:sides",
    ):
        await gm(command)
    await gm.refused("/campaign set setting:rules value:injuries", "at 0 HP")
    await gm.click(await gm("/next"), "Attack")
    await gm.suggestions("/damage", "target", worst(1) + ", ")
    await gm("/fight end")
    await gm.click(await gm.click(first, "Undo"), "Undo 5 actions")
    await table.setup("/rest kind:long", "/undo steps:100")
    assert table.public()


async def test_a_creature_with_all_it_can_hold(injuries):
    gm, name = injuries.gm, worst(0)
    await gm("/character edit target:Wren", name=name, **{"class": worst(1)})
    types = ", ".join(worst(number, limits.WORD_LENGTH) for number in range(limits.TYPES))
    for limit, line, option in (
        (limits.CONDITIONS, "/condition add rounds:999999", "condition"),
        (limits.DEFENCES, "/defence add kind:reduction amount:100000", "type"),
        (limits.INJURIES, "/injury add severity:critical", "type"),
        (limits.WARWOUNDS, f"/warwound add telling:{worst(0, 400)} note:{worst(0, 300)}", "warwound"),
        (limits.EFFECTS, "/effect add kind:regeneration amount:1", "overcome_by"),
    ):
        for number in range(limit):
            value = worst(number + 100, limits.WORD_LENGTH)
            assert not (await gm(line, target=name, **{option: value})).private
        await gm.refused(line, str(limit), target=name, **{option: "one more"})
    await gm("/effect add target:Tam kind:regeneration amount:1", overcome_by=types)
    assert (await (await gm("/sheet", target=name)).file())[1].decode().count(
        "Critical injury"
    ) == limits.INJURIES
    await injuries.setup("/fight start", "/time amount:1 unit:days", "/rest kind:long")
    await gm("/log")


async def test_the_most_dice_and_checks(wounds):
    await wounds.setup("/character edit target:Wren hp:100000 hit_die:1 lif:99 current_hp:0")
    await wounds.gm("/roll dice:" + "+".join(["5d1000"] * 28))
    said = await wounds.gm(f"/damage target:Wren amount:{limits.CHECKS_FROM_A_HIT}")
    assert "0/97500" in said
    assert ", ".join(["10"] * limits.CHECKS_FROM_A_HIT) in (await said.file())[1].decode()
    await wounds.gm.refused(f"/damage target:Wren amount:{limits.CHECKS_FROM_A_HIT + 1}", "2,500 checks")
    await wounds.gm.refused("/damage amount:1", "at most 2,000", target="Wren," * 1_000)
    await wounds.gm.refused("/character create hp:1", "Keep it to 40", name="x" * 6_000)
