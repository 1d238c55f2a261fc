"""A character who is exported and imported is the same character."""

import pytest


@pytest.fixture
async def veteran(wounds):
    """Wren was felled by the Troll King and saved by Raven, and has a warwound and an owed choice."""
    await wounds.setup(
        "/character edit target:Tam name:Raven",
        "/monster add name:Troll King hp:30",
        "/ability add target:Troll King name:Claw amount:24 slashing",
        "/ability add target:Wren name:Axe to_hit:4 amount:30",
        "/defence add target:Wren kind:resistance type:cold",
        "/fight start",
        "/attack target:Wren by:Troll King",
        "/condition add target:Wren condition:mostly dead",
        "/revive target:Wren healer:Raven",
    )
    await wounds.gm("/warwound roll target:Wren", 50, 1)
    await wounds.setup("/fight end", "/rest kind:long")
    await wounds.player("/recover", 1)
    return wounds


async def moved(table, rules="wounds"):
    there = table.elsewhere()
    await there.setup(f"/campaign start rules:{rules}")
    file = await (await table.player("/character export target:Wren")).file()
    await there.player("/character import", file=file)
    return there


@pytest.mark.parametrize("retired", [False, True])
async def test_the_sheet_and_saga_read_the_same(veteran, retired):
    if retired:
        await veteran.setup("/character retire target:Wren")
    looks = {"/sheet target:Wren": "a warwound roll", "/saga target:Wren": "Saved by Raven"}
    before = {line: await veteran.player(line) for line in looks}
    there = await moved(veteran)
    for line, words in looks.items():
        at_home, abroad = before[line], await there.player(line)
        assert words in at_home
        assert ("retired" in at_home) == retired
        assert (abroad.text, list(abroad.buttons)) == (at_home.text, list(at_home.buttons))


@pytest.mark.parametrize("rules", ["wounds", "injuries"])
async def test_an_owed_choice_can_be_made_at_the_new_table(veteran, rules):
    there = await moved(veteran, rules)
    await there.player.click(await there.player("/sheet"), "Scar")
    await there.has("Wren", scars=1, choice=0)


async def test_a_campaign_with_a_traveller_can_be_exported_and_imported(veteran):
    there, further = await moved(veteran), veteran.elsewhere()
    original, file = await there.campaign(), await (await there.gm("/campaign export")).file()
    await there.gm.click(await there.gm("/campaign delete"), "Erase the campaign")
    await further.gm("/campaign import", file=file)
    assert await further.campaign() == original
