import pytest

from bot.model.events import ChecksCalled

rule = pytest.mark.rule


@pytest.fixture
def down(wounds):
    wounds.setup("/character edit target:Wren current_hp:0")
    return wounds


@rule("drop", "wounds", "impaired", "wound-strain", "wound-strain-once")
def test_worked_example_on_1_hp_taking_7_is_6_wounds(wounds):
    wounds.setup("/character edit target:Wren current_hp:1")
    wounds.gm("/damage target:Wren amount:7", 9)  # the SDF check, and no LIF check
    wounds.has("Wren", hp=0, wounds=6, maximum=14, strain=1)
    assert wounds.conditions("Wren") == {"impaired", "bloodied", "prone"}


@rule("hit-at-zero", "mostly-dead")
def test_worked_example_a_knave_who_takes_5_and_fails_twice_is_dead(down):
    down.setup("/character edit target:Wren class:knave")
    said = down.gm("/damage target:Wren amount:5", 10, 9, 9)
    called = said.of(ChecksCalled)[-1]
    assert (called.count, called.damage, called.hit_die) == (2, 5, 4)
    assert down.conditions("Wren") == {"dead"}


@rule("mostly-dead", "mostly-dead-state")
def test_one_failure_is_mostly_dead(down):
    down.gm("/damage target:Wren amount:7", 10, 9, 10)
    assert down.conditions("Wren") == {"mostly dead", "unconscious", "prone", "bloodied"}


@rule("hit-dice", "hit-die-default")
@pytest.mark.parametrize(
    ("stats", "die"),
    [
        ("class:Knave", 4),
        ("class:Mage", 4),
        ("class:Varlock", 5),
        ("class:Zealot", 6),
        ("class:Avowed", 6),
        ("class:Warwager", 8),
        ("class:Bard", 6),
        ("class:Knave hit_die:8", 8),
    ],
)
def test_one_check_for_each_hit_die_or_part(down, stats, die):
    down.setup(f"/character edit target:Wren {stats}", "/condition add target:Wren condition:prone")
    down.gm(f"/damage target:Wren amount:{die}", 10)
    down.gm(f"/damage target:Wren amount:{die + 1}", 10, 10)
    down.has("Wren", wounds=2 * die + 1)


@rule("wounds-kill", "hazards", "death-limit")
@pytest.mark.parametrize(
    ("limit", "scars", "most"), [("full", 0, 20), ("full", 3, 17), ("reduced", 0, 10), ("reduced", 1, 9)]
)
def test_wounds_past_the_limit_kill(down, limit, scars, most):
    if scars:
        down.gm(f"/character edit target:Wren scars:{scars}")
    if limit != "full":
        down.house_rules(death_limit=limit)
    down.gm.without_dice(f"/damage target:Wren amount:{most} hazard:True")
    down.has("Wren", death=None, wounds=most)
    down.gm("/damage target:Wren amount:1 hazard:True")
    assert down.conditions("Wren") == {"dead"}


@rule("down-and-hit", "unconscious")
def test_the_unconscious_make_only_life_checks(down):
    down.setup("/condition add target:Wren condition:unconscious")
    said = down.gm("/damage target:Wren amount:3", 10)
    assert said.remarks == ["helpless"]
    down.has("Wren", wounds=3)
    assert "impaired" not in down.conditions("Wren")
    assert not down.gm("/damage target:Wren amount:1 hazard:True").remarks
    down.player.refused("/move pace:hustle", "can't act")


@rule("level-zero")
def test_level_zero_dies_on_one_failure(down):
    down.setup("/character edit target:Wren level:0")
    down.gm("/damage target:Wren amount:1", 10, 9)
    assert down.conditions("Wren") == {"dead"}


@rule("last-words")
def test_a_critical_failure_kills_and_leaves_time_for_last_words(down):
    down.gm("/damage target:Wren amount:12", 10, 1)
    down.other.refused("/last-words target:Wren text:Not mine", "their player")
    down.player("/last-words text:Tell everybody")
    death = down.creature("Wren").death
    assert (death.cause, death.last_words) == ("fumble", "Tell everybody")
    down.other.refused("/last-words text:Not yet", "alive")


@rule("finish")
def test_finishing(wounds):
    wounds.gm.refused("/finish target:Wren", "conscious")
    wounds.setup("/condition add target:Wren condition:unconscious")
    wounds.other("/finish target:Wren")  # which only asks
    wounds.has("Wren", mostly_dead=False)
    assert wounds.gm("/finish target:Wren").remarks == ["finished"]
    wounds.has("Wren", mostly_dead=True, hp=0)
    wounds.gm("/finish target:Wren")
    assert wounds.conditions("Wren") == {"dead"}


@rule("revive", "revived-state")
def test_reviving(wounds):
    wounds.setup(
        "/effect add target:Wren kind:bleed amount:1", "/condition add target:Wren condition:mostly dead"
    )
    wounds.player.refused("/revive target:Wren healer:Wren", "can't act")
    wounds.player.refused("/revive target:Wren healer:Tam", "their player")
    wounds.other("/revive target:Wren", 1)
    wounds.other("/revive target:Wren bonus:-2", 11)
    wounds.has("Wren", mostly_dead=True, fatigue=2)
    wounds.other("/revive target:Wren healer:Tam bonus:2", 8)
    wounds.has("Wren", hp=0, fatigue=3, effects=())
    assert wounds.conditions("Wren") == {"impaired", "bloodied", "prone"}


@rule("lift-death")
def test_lifting_death_removes_its_cause(wounds):
    wounds.setup("/damage target:Wren amount:90", "/character edit target:Tam blood_loss:9")
    wounds.player.refused("/condition remove target:Wren condition:dead", "Only a GM")
    wounds.gm("/condition remove target:party condition:dead")
    wounds.has("Wren", death=None, wounds=20)
    wounds.has("Tam", death=None, blood_loss=6)


@rule("prone")
def test_prone_lasts_until_standing_or_resting(wounds):
    wounds.setup("/condition add target:party condition:prone", "/time amount:1 unit:days")
    wounds.player("/condition remove target:Wren condition:Prone")
    assert (wounds.conditions("Wren"), wounds.conditions("Tam")) == (set(), {"prone"})
    wounds.gm("/rest kind:short")
    assert wounds.conditions("Tam") == set()


@rule("drop", "hazards")
def test_a_hazard_that_drops_someone_calls_for_the_one_check(wounds):
    assert wounds.gm("/damage target:Wren amount:23 hazard:True", 10).checks == [("prone", "passed")]
    assert wounds.gm("/damage target:Tam amount:20", 10).checks == [("prone", "passed")]
    wounds.has("Tam", wounds=0, strain=0)


@rule("unconscious-play")
@pytest.mark.parametrize("state", ["unconscious", "dead"])
def test_the_player_of_someone_who_is_down_cannot_act(injuries, state):
    injuries.setup("/monster add name:Rat hp:4", "/injury add target:Tam severity:moderate")
    injuries.gm(f"/condition add target:Wren condition:{state}")
    for command in ("/attack target:Rat amount:1", "/heal target:Tam amount:1", "/injury treat target:Tam"):
        injuries.player.refused(command, "can't act")


@rule("lift-death")
def test_a_simple_monster_whose_death_is_lifted_can_stand(either):
    either.setup("/monster add name:Rat hp:4", "/condition add target:Rat condition:destroyed")
    either.gm("/condition remove target:Rat condition:dead")
    either.has("Rat", hp=1, can_act=True, conditions=())


def test_a_hit_may_call_for_only_so_many_checks(down):
    down.house_rules(checks="ask")
    down.gm("/character edit target:Wren hp:9000 hit_die:1")
    down.gm.refused("/damage target:Wren amount:2501", "smaller hits")
    down.gm("/damage target:Wren amount:2500")
    assert down.waiting("Wren").count("life") == 2500
