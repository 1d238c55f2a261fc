import pytest

rule = pytest.mark.rule


@pytest.fixture
async def alone(wounds):
    await wounds.setup("/character edit target:Tam away:True", "/fight start")
    return wounds


@rule("strain", "strain-loss")
async def test_the_seventh_strenuous_turn_has_the_first_save(alone):
    await alone.setup("/temp target:Wren amount:5")
    for _ in range(6):
        assert "🎲" not in await alone.player("/next")
    assert await alone.conditions("Wren") == {"strained"}
    await alone.player("/next", 10)
    await alone.player("/next", 9)
    await alone.has("Wren", strain=8, hp=19, temp=5)
    assert "🎲" not in await alone.player("/next strenuous:False")
    await alone.setup("/condition add target:Wren condition:unconscious", "/next")
    await alone.has("Wren", strain=8)


@rule("strain-loss")
async def test_a_failed_save_at_zero_is_a_wound_with_no_check(alone):
    await alone.setup("/character edit target:Wren current_hp:0", "/strain change:6 target:Wren")
    await alone.player("/next", 2)
    await alone.has("Wren", wounds=1, strain=8, mostly_dead=False)


@rule("strain-recovery")
async def test_abilities_recover_strain(wounds):
    await wounds.player("/strain change:4")
    await wounds.player("/strain change:-3")
    await wounds.has("Wren", strain=1)
    await wounds.player("/strain change:-3")
    await wounds.has("Wren", strain=0)


@rule("strain-cleared")
@pytest.mark.parametrize(
    "command", ["/fight end", "/rest kind:short", "/campaign set setting:strain value:off"]
)
async def test_strain_clears(alone, command):
    await alone.setup("/next", command)
    await alone.has("Wren", strain=0)


@rule("strain-cleared")
async def test_strain_is_off_under_injuries(injuries):
    await injuries.setup("/fight start", "/next")
    await injuries.has("Wren", strain=0)
    await injuries.player.refused("/strain change:1", "does not track")
    await injuries.setup("/campaign set setting:strain value:on", "/next")
    await injuries.has("Tam", strain=1)


@rule("hustle", "speed")
async def test_hustle_rounds_up(wounds):
    assert "9 squares" in await wounds.player("/move pace:hustle")
    await wounds.player("/character edit speed:5")
    assert "8 squares" in await wounds.player("/move pace:hustle")


@rule("sprint", "speed")
async def test_a_sprint_risks_strain(wounds):
    await wounds.player("/character edit sdf:1")
    assert "12 squares" in await wounds.player("/move pace:sprint", 9)
    await wounds.has("Wren", strain=0)
    await wounds.player("/move pace:sprint", 8)
    await wounds.has("Wren", strain=1)
