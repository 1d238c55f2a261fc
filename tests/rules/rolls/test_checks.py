import pytest

from bot.model.events import CheckRolled
from tests.support.bare import terms

rule = pytest.mark.rule


@rule("check-roll")
@pytest.mark.parametrize(
    ("lif", "natural", "result"),
    [
        (2, 8, "passed"),
        (2, 7, "failed"),
        (30, 1, "fumbled"),
        (-30, 20, "passed"),
    ],
)
def test_a_check_passes_at_ten(wounds, lif, natural, result):
    wounds.setup(f"/character edit target:Wren lif:{lif}")
    assert wounds.player("/check stat:lif", natural).checks == [("free", result)]


@rule("check-roll")
def test_house_rules_change_the_check(wounds):
    wounds.house_rules(check_dice="2D6", check_target=7)
    assert wounds.player("/check stat:sdf", 1, 1).checks == [("free", "fumbled")]
    assert wounds.player("/check stat:sdf", 1, 2).checks == [("free", "failed")]
    wounds.house_rules(fumble_at=3)
    assert wounds.player("/check stat:sdf", 1, 1).checks == [("free", "fumbled")]
    assert wounds.player("/check stat:sdf", 1, 2).checks == [("free", "fumbled")]
    assert wounds.player("/check stat:sdf bonus:2", 2, 3).checks == [("free", "passed")]
    wounds.house_rules(fumble_at=0)
    assert wounds.player("/check stat:sdf bonus:5", 1, 1).checks == [("free", "passed")]
    wounds.gm.refused("/check target:Wren stat:sdf die:13", "2 to 12")


@pytest.fixture
def asking(wounds):
    wounds.setup("/campaign set setting:checks value:ask", "/character edit target:Wren current_hp:0")
    return wounds


@rule("check-queue")
def test_checks_wait_in_order_and_hits_add_to_them(asking):
    asking.gm.without_dice("/damage target:Wren amount:7")
    asking.gm.without_dice("/damage target:Wren amount:1")
    assert asking.waiting("Wren") == ["prone", "life", "life", "prone", "life"]
    assert asking.player("/check", 15).checks == [("prone", "passed")]
    first = asking.creature("Wren").checks[0].id
    assert asking.player.without_dice("/check die:12").checks == [("life", "passed")]
    assert asking.creature("Wren").checks[0].id != first  # or a second tap would roll the next
    asking.player("/check all:True", 10, 10, 10)
    asking.has("Wren", checks=())


@rule("check-queue")
def test_a_monsters_checks_never_wait(asking):
    asking.setup("/monster add name:Duke hp:4 simple:False")
    asking.gm("/damage target:Duke amount:4", 12)
    asking.has("Duke", checks=())


def test_players_type_dice_only_when_asked(wounds):
    wounds.player.refused("/check stat:con die:20", "The bot rolls")
    assert wounds.gm.without_dice("/check target:Wren stat:con die:20").one(CheckRolled).natural == 20


@rule("check-flush")
@pytest.mark.parametrize(
    "command", ["/heal target:Wren amount:3", "/rest kind:long", "/time amount:1 unit:rounds", "/fight end"]
)
def test_waiting_checks_are_rolled_before_anything_could_dodge_them(asking, command):
    asking.setup("/fight start", "/damage target:Wren amount:1")
    asking.gm(command, 10, 2)
    asking.has("Wren", mostly_dead=True, hp=0)


@rule("check-flush")
def test_a_rounds_end_rolls_them_only_for_those_it_touches(asking):
    asking.setup("/fight start", "/damage target:Wren amount:1", "/next", "/next")
    asking.has("Wren", checks_waiting=2)
    asking.setup("/effect add target:Wren kind:fast-healing amount:2", "/next")
    asking.gm("/next", 10, 10)
    asking.has("Wren", checks_waiting=0, hp=2)


@rule("check-dropped")
def test_prone_and_death_drop_waiting_checks(asking):
    asking.setup("/damage target:Wren amount:1", "/damage target:Wren amount:1", "/check die:2")
    assert [check.kind for check in asking.creature("Wren").checks] == ["life", "life"]
    asking.gm("/check die:1")
    asking.has("Wren", checks=())


@rule("check-dropped")
def test_penalties_are_counted_at_the_roll(injuries):
    injuries.setup(
        "/campaign set setting:checks value:ask",
        "/damage target:Wren amount:20",
        "/damage target:Wren amount:1",
        "/injury add target:Wren severity:moderate",
    )
    rolled = injuries.player("/check die:15").one(CheckRolled)
    assert (terms(rolled), rolled.result) == ({"": 0, "injuries": -10}, "severe")


def test_switching_to_auto_rolls_what_waits(asking):
    asking.gm("/damage target:Wren amount:1")
    asking.gm("/campaign set setting:checks value:auto", 10, 10)
    asking.has("Wren", checks=())


@rule("check-flush")
def test_a_friend_cannot_heal_until_the_waiting_checks_are_rolled(asking):
    asking.gm("/damage target:Wren amount:1")
    asking.other.refused("/heal target:Wren amount:3", "check to roll first")
    asking.player("/check all:True", 10, 10)
    asking.other("/heal target:Wren amount:3")
    asking.has("Wren", hp=3)


@rule("check-flush")
@pytest.mark.parametrize("command", ["/heal target:Wren amount:3", "/recover target:Wren"])
def test_help_comes_too_late_for_one_whose_waiting_check_fails(asking, command):
    asking.gm("/damage target:Wren amount:1")
    assert asking.player(command, 10, 2).remarks == ["too late"]
    asking.has("Wren", hp=0, wounds=1)


@rule("check-flush")
@pytest.mark.parametrize(
    ("effect", "clock", "rolled"),
    [
        ("kind:bleed amount:1", 1, True),
        ("kind:ongoing amount:1 fire", 1, True),
        ("kind:regeneration amount:1 trigger:fire", 1, False),
        ("kind:regeneration amount:1", 1, False),  # its maximum is 0, so there is nothing to heal
        ("kind:regeneration amount:1", 49, True),  # the phase's end mends a wound
        ("kind:fast-healing amount:1", 49, False),
    ],
)
def test_what_counts_as_a_round_healing_or_harming(asking, effect, clock, rolled):
    asking.setup(f"/time amount:{clock} unit:rounds", "/fight start", "/character edit target:Wren wounds:19")
    asking.setup("/damage target:Wren amount:1", f"/effect add target:Wren {effect}", "/next")
    assert bool(asking.gm("/next").checks) == rolled
