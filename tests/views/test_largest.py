"""The largest form of every message. The simulator helper holds each one to Discord's limits."""

from bot.base import limits
from tests.support import discord_limits


def worst(number, length=limits.NAME_LENGTH):
    """Every character needs escaping, or counts twice."""
    return f"{number:03}" + ("*😀" * length)[: length - 3]


async def test_the_command_tree(table):
    assert len(table.commands) <= 100
    for command in table.commands:
        discord_limits.check_command(command)


async def everything_in(said):
    """Its text or, where that is cut short, the file that it must point to."""
    files = [each for each in said.message.attachments if each.filename == "everything.txt"]
    assert bool(files) == ("Everything is in the attached file" in said)
    return (await files[0].read()).decode() if files else said.text


async def test_a_full_campaign(table):
    gm, everyone = table.gm, [worst(number) for number in range(limits.CREATURES)]
    party, monsters = everyone[:200], everyone[200:]

    async def names_all(said, names):
        whole = await everything_in(said)
        assert not [name for name in names if name not in whole], said.heading
        return said

    await gm("/campaign start", name=worst(0))
    await table.setup("/campaign set setting:checks value:ask")
    rows = [f"{name},{hp}" for hp, name in enumerate(party, 1)]
    await gm("/character import", file=("a.csv", "\n".join(["Name,HP", *rows]).encode()))
    await names_all(table.public()[-1], party)
    rows = [f"{name},{hp},{worst(hp + 300)}" for hp, name in enumerate(monsters, 200)]
    sheet = "\n".join(["Name,HP,Group", *rows]).encode()
    await names_all(await gm("/monster import", file=("b.csv", sheet)), monsters)
    for first in range(0, 100, 25):
        await table.setup("/monster reveal target:" + ", ".join(monsters[first : first + 25]))
    await gm.refused("/monster add name:Imp hp:1", "at most 300")
    await gm.refused("/rehearse", "at most 60")
    first = await names_all(await gm("/fight start", name=worst(1)), everyone)
    hit = await gm("/damage target:all amount:200d1", type=f"[{'x' * limits.WORD_LENGTH}]", by=worst(999))
    await names_all(hit, everyone)
    await names_all(await gm.click(await gm.click(hit, "More"), "GM view"), everyone)
    await names_all(table.trackers()[0], everyone)
    for command, names in (
        ("/party", party),
        ("/fight show", everyone),
        ("/monster list", monsters),
        ("/log", everyone),
    ):
        await names_all(await gm(command), names)
    await table.setup("/campaign set setting:turns value:sides")
    await gm("/privacy")
    await gm.refused("/campaign set setting:rules value:injuries", "at 0 HP")
    await gm.click(await gm.click(await names_all(await gm("/next"), everyone), "More"), "Attack")
    await gm.suggestions("/damage", "target", worst(1) + ", ")
    await names_all(await gm("/fight end"), party)
    await names_all(await gm("/recap"), party)
    await names_all(await gm("/saga target:party"), party)
    await names_all(await gm("/downtime days:1"), party[100:])
    await gm.click(await gm.click(first, "Undo"), "Undo 6 actions")
    await table.setup("/rest kind:long")
    assert (await gm("/undo steps:8")).buttons == ["Redo"]


async def test_a_creature_with_all_it_can_hold(injuries):
    gm, name = injuries.gm, worst(0)
    await gm("/character edit target:Wren", name=name, **{"class": worst(1)})
    types = [f"{a}{b}".rjust(limits.WORD_LENGTH, "x") for a in "abcdefghijk" for b in "abcdefghijk"]
    for limit, line, option in (
        (limits.CONDITIONS, "/condition add rounds:999999", "condition"),
        (limits.DEFENCES, "/defence add kind:reduction amount:100000", "type"),
        (limits.INJURIES, "/injury add severity:critical", "type"),
        (limits.WARWOUNDS, f"/warwound add telling:{worst(0, 400)} note:{worst(0, 300)}", "warwound"),
        (limits.EFFECTS, "/effect add kind:regeneration amount:1", "overcome_by"),
        (
            limits.ABILITIES,
            f"/ability add to_hit:-1000 amount:{'+'.join(['1d4'] * 20)} save:sdf 9 times:2",
            "name",
        ),
    ):
        for number in range(limit):
            value = (
                f"[{types[number]}]"
                if option in ("type", "overcome_by")
                else worst(number, limits.WORD_LENGTH)
            )
            assert not (await gm(line, target=name, **{option: value})).private
        await gm.refused(line, str(limit), target=name, **{option: "more"})
    assert (await everything_in(await gm("/sheet", target=name))).count("9 boxes") == limits.INJURIES
    saga = await everything_in(await gm("/saga", target=name))
    assert f"\n{limits.WARWOUNDS + limits.INJURIES}. " in saga
    await injuries.setup("/fight start", f"/fight order target:{name} initiative:999", "/next", "/next")
    await gm.click(await gm.click(injuries.public()[-1], "More"), "Attack")
    await injuries.setup("/time amount:1 unit:days", "/rest kind:long")
    await gm("/log")


async def test_the_most_dice_and_checks(wounds):
    await wounds.setup("/character edit target:Wren hp:100000 hit_die:1 lif:99 current_hp:0")
    await wounds.gm("/roll dice:" + "+".join(["5d1000"] * 28))
    said = await wounds.gm(f"/damage target:Wren amount:{limits.CHECKS_FROM_A_HIT}")
    assert "0/97500" in said
    assert ", ".join(["10"] * limits.CHECKS_FROM_A_HIT) in await everything_in(said)
    await wounds.gm.refused(f"/damage target:Wren amount:{limits.CHECKS_FROM_A_HIT + 1}", "2,500 checks")
