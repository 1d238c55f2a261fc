import pytest

rule = pytest.mark.rule


@pytest.fixture
async def down(wounds):
    await wounds.setup("/character edit target:Wren current_hp:0")
    return wounds


@rule("drop", "wounds", "impaired", "wound-strain", "wound-strain-once")
async def test_worked_example_on_1_hp_taking_7_is_6_wounds(wounds):
    await wounds.setup("/character edit target:Wren current_hp:1")
    await wounds.gm("/damage target:Wren amount:7", 9)  # the SDF check, and no LIF check
    await wounds.has("Wren", hp=0, wounds=6, maximum=14, strain=1)
    assert await wounds.conditions("Wren") == {"impaired", "bloodied", "prone"}


@rule("hit-at-zero", "mostly-dead")
async def test_worked_example_a_knave_who_takes_5_and_fails_twice_is_dead(down):
    await down.setup("/character edit target:Wren class:knave")
    said = await down.gm("/damage target:Wren amount:5", 10, 9, 9)
    assert "5 damage on a d4 Hit Die: 2 LIF checks" in said
    assert "Wren is Dead" in said
    assert await down.conditions("Wren") == {"dead"}


@rule("mostly-dead", "mostly-dead-state")
async def test_one_failure_is_mostly_dead(down):
    await down.gm("/damage target:Wren amount:7", 10, 9, 10)
    assert await down.conditions("Wren") == {"mostly dead", "unconscious", "prone", "bloodied"}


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
async def test_one_check_for_each_hit_die_or_part(down, stats, die):
    await down.setup(f"/character edit target:Wren {stats}", "/condition add target:Wren condition:prone")
    await down.gm(f"/damage target:Wren amount:{die}", 10)
    await down.gm(f"/damage target:Wren amount:{die + 1}", 10, 10)
    await down.has("Wren", wounds=2 * die + 1)


@rule("wounds-kill", "hazards", "death-limit")
@pytest.mark.parametrize(
    ("limit", "scars", "most"), [("full", 0, 20), ("full", 3, 17), ("reduced", 0, 10), ("reduced", 1, 9)]
)
async def test_wounds_past_the_limit_kill(down, limit, scars, most):
    await down.gm(f"/character edit target:Wren scars:{scars}")
    await down.gm(f"/campaign set setting:death_limit value:{limit}")
    assert "🎲" not in await down.gm(f"/damage target:Wren amount:{most} hazard:True")
    await down.has("Wren", death=None, wounds=most)
    await down.gm("/damage target:Wren amount:1 hazard:True")
    assert await down.conditions("Wren") == {"dead"}


@rule("down-and-hit", "unconscious")
async def test_the_unconscious_make_only_life_checks(down):
    await down.setup("/condition add target:Wren condition:unconscious")
    said = await down.gm("/damage target:Wren amount:3", 10)
    assert "critical hit and a telling blow, and provoke threat" in said
    await down.has("Wren", wounds=3)
    assert "impaired" not in await down.conditions("Wren")
    assert "critical hit" not in await down.gm("/damage target:Wren amount:1 hazard:True")
    await down.player.refused("/move pace:hustle", "can't act")


@rule("level-zero")
async def test_level_zero_dies_on_one_failure(down):
    await down.setup("/character edit target:Wren level:0")
    await down.gm("/damage target:Wren amount:1", 10, 9)
    assert await down.conditions("Wren") == {"dead"}


@rule("last-words")
async def test_a_critical_failure_kills_and_offers_last_words(down):
    said = await down.gm("/damage target:Wren amount:12", 10, 1)
    await down.other.refused((said, "Last words"), "their player")
    form = await down.player.click(said, "Last words")
    assert "“Tell *nobody*”" in await down.player.submit(form, text="Tell *nobody*")
    await down.player("/last-words text:Tell everybody")
    assert "Last words: “Tell everybody”" in await down.other("/sheet target:Wren")
    await down.other.refused("/last-words text:Not yet", "alive")


@rule("finish")
async def test_finishing(wounds):
    await wounds.gm.refused("/finish target:Wren", "conscious")
    await wounds.setup("/condition add target:Wren condition:unconscious")
    await wounds.other.refused("/finish target:Wren", "their player")
    assert "provokes threat" in await wounds.gm("/finish target:Wren")
    await wounds.has("Wren", mostly_dead=True, hp=0)
    await wounds.gm("/finish target:Wren")
    assert await wounds.conditions("Wren") == {"dead"}


@rule("revive", "revived-state")
async def test_reviving(wounds):
    said = await wounds.setup(
        "/effect add target:Wren kind:bleed amount:1", "/condition add target:Wren condition:mostly dead"
    )
    await wounds.player.refused("/revive target:Wren healer:Wren", "Unconscious")
    await wounds.player.refused("/revive target:Wren healer:Tam", "their player")
    await wounds.other.click(said, "Revive", 1)
    await wounds.other.refused((said, "Revive"), "has been made")
    await wounds.other("/revive target:Wren bonus:-2", 11)
    await wounds.has("Wren", mostly_dead=True, fatigue=2)
    await wounds.other("/revive target:Wren healer:Tam bonus:2", 8)
    await wounds.has("Wren", hp=0, fatigue=3, effects=())
    assert await wounds.conditions("Wren") == {"impaired", "bloodied", "prone"}


@rule("lift-death")
async def test_lifting_death_removes_its_cause(wounds):
    await wounds.setup("/damage target:Wren amount:90", "/character edit target:Tam blood_loss:9")
    await wounds.player.refused("/condition remove target:Wren condition:dead", "Only a GM")
    await wounds.gm("/condition remove target:party condition:dead")
    await wounds.has("Wren", death=None, wounds=20)
    await wounds.has("Tam", death=None, blood_loss=6)


@rule("prone")
async def test_prone_lasts_until_standing_or_resting(wounds):
    await wounds.setup("/condition add target:party condition:prone", "/time amount:1 unit:days")
    await wounds.player("/condition remove target:Wren condition:Prone")
    assert (await wounds.conditions("Wren"), await wounds.conditions("Tam")) == (set(), {"prone"})
    await wounds.gm("/rest kind:short")
    assert await wounds.conditions("Tam") == set()


async def test_a_long_run_of_passed_checks_shares_a_line(down):
    await down.setup("/character edit target:Wren hit_die:2 lif:1")
    said = await down.gm("/damage target:Wren amount:12", 10, 9, 20, 11, 12, 13, 8)
    assert "🎲 LIF 9, 20, 11, 12, 13, each +1 vs 10: 5 passed\n🎲 LIF 8 +1 = 9 vs 10: failed" in said
