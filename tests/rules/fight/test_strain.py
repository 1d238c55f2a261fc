import pytest

from bot.model.events import Moved

rule = pytest.mark.rule


@pytest.fixture
def alone(wounds):
    wounds.setup("/character edit target:Tam away:True", "/fight start")
    return wounds


@rule("strain", "strain-loss")
def test_the_seventh_strenuous_turn_has_the_first_save(alone):
    alone.setup("/temp target:Wren amount:5")
    for _ in range(6):
        alone.player.without_dice("/next")
    assert alone.conditions("Wren") == {"strained"}
    alone.player("/next", 10)
    alone.player("/next", 9)
    alone.has("Wren", strain=8, hp=19, temp=5)
    assert alone.conditions("Wren") == {"strained"}
    alone.player.without_dice("/next strenuous:False")
    alone.setup("/condition add target:Wren condition:unconscious", "/next")
    alone.has("Wren", strain=8)


@rule("strain-loss")
def test_a_failed_save_at_zero_is_a_wound_with_no_check(alone):
    alone.setup("/character edit target:Wren current_hp:0", "/strain change:6 target:Wren")
    alone.player("/next", 2)
    alone.has("Wren", wounds=1, strain=8, mostly_dead=False)


@rule("strain-recovery")
def test_abilities_recover_strain(wounds):
    wounds.player("/strain change:4")
    wounds.player("/strain change:-3")
    wounds.has("Wren", strain=1)
    wounds.player("/strain change:-3")
    wounds.has("Wren", strain=0)


@rule("strain-cleared")
@pytest.mark.parametrize(
    "command", ["/fight end", "/rest kind:short", "/campaign set setting:strain value:off"]
)
def test_strain_clears(alone, command):
    alone.setup("/next", command)
    alone.has("Wren", strain=0)


@rule("strain-cleared")
def test_strain_is_off_under_injuries(injuries):
    injuries.setup("/fight start", "/next")
    injuries.has("Wren", strain=0)
    injuries.player.refused("/strain change:1", "does not track")
    injuries.setup("/campaign set setting:strain value:on", "/next")
    injuries.has("Tam", strain=1)


@rule("hustle", "speed")
def test_hustle_rounds_up(wounds):
    assert wounds.player.without_dice("/move pace:hustle").one(Moved).squares == 9
    wounds.player("/character edit speed:5")
    assert wounds.player("/move pace:hustle").one(Moved).squares == 8


@rule("sprint", "speed")
def test_a_sprint_risks_strain(wounds):
    wounds.player("/character edit sdf:1")
    assert wounds.player("/move pace:sprint", 9).one(Moved).squares == 12
    wounds.has("Wren", strain=0)
    wounds.player("/move pace:sprint", 8)
    wounds.has("Wren", strain=1)
