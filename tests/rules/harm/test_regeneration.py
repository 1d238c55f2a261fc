import pytest

from bot.model.events import Counted

rule = pytest.mark.rule


@rule("regeneration", "round-end")
def test_example_regeneration_10_heals_at_the_end_of_each_round(injuries):
    injuries.setup(
        "/effect add target:Wren kind:regeneration amount:10",
        "/damage target:Wren amount:15",
        "/fight start",
        "/next",
    )
    injuries.has("Wren", hp=5)
    healed = injuries.gm("/next").one(Counted)
    assert (healed.old, healed.new, healed.reason) == (5, 15, "regeneration")
    injuries.setup("/next", "/next")
    injuries.has("Wren", hp=20)


@rule("triggered")
def test_example_regeneration_fire_5_heals_on_each_exposure(injuries):
    injuries.setup(
        "/effect add target:Wren kind:regeneration amount:5 trigger:Fire",
        "/damage target:Wren amount:15 cold",
        "/time amount:3 unit:rounds",
    )
    injuries.has("Wren", hp=5)
    injuries.gm("/damage target:Wren amount:2 fire")
    injuries.has("Wren", hp=8)
    injuries.gm("/damage target:Wren amount:0 fire hazard:True")
    injuries.has("Wren", hp=13)


@rule("greatest-only", "regeneration-stops-bleeding")
def test_the_greatest_source_heals_and_regeneration_still_stops_blood_loss(injuries):
    injuries.setup(
        "/damage target:Wren amount:19",
        *(
            f"/effect add target:Wren kind:{kind} amount:{amount}"
            for kind, amount in (
                ("regeneration", 2),
                ("regeneration", 3),
                ("fast-healing", 4),
                ("bleed", 9),
                ("blood-loss", 1),
            )
        ),
        "/time amount:1 unit:rounds",
    )
    injuries.has("Wren", hp=5, blood_loss=0)
    injuries.setup("/effect remove target:Wren kind:fast-healing", "/time amount:1 unit:rounds")
    injuries.has("Wren", hp=8, blood_loss=0)


@rule("fast-healing")
def test_fast_healing_ends_bleed_and_nothing_more(injuries):
    injuries.setup(
        "/damage target:Wren amount:10",
        "/injury add target:Wren severity:moderate",
        "/effect add target:Wren kind:fast-healing amount:2",
        "/effect add target:Wren kind:bleed amount:5",
        "/effect add target:Wren kind:blood-loss amount:1 rounds:2",
        "/time amount:2 unit:rounds",
    )
    injuries.has("Wren", hp=14, blood_loss=2)
    injuries.gm("/time amount:1 unit:days")
    injuries.has("Wren", blood_loss=2)
    assert injuries.creature("Wren").injuries[0].boxes == 3


@rule("regeneration-mends", "unhealable")
def test_physical_injuries_mend_by_the_phase_and_marks_fade_in_an_hour(injuries):
    injuries.setup(
        "/campaign set setting:unhealable_types value:Acid",
        *(
            f"/injury add target:Wren severity:critical type:{kind}"
            for kind in ("slashing", "psychic", "acid")
        ),
        "/effect add target:Wren kind:regeneration amount:1",
        "/time amount:2 unit:phases",
    )
    assert [injury.boxes for injury in injuries.creature("Wren").injuries] == [7, 9, 9]
    injuries.gm("/time amount:11 unit:phases")
    assert len(injuries.creature("Wren").marks) == 1
    injuries.gm("/time amount:1 unit:phases")
    injuries.has("Wren", marks=())


@rule("triggered-phase")
def test_triggered_regeneration_restores_blood_only_in_a_phase_when_it_ran(injuries):
    injuries.setup(
        "/character edit target:Wren blood_loss:3",
        "/effect add target:Wren kind:regeneration amount:1 trigger:cold",
        "/time amount:1 unit:phases",
        "/effect add target:Wren kind:blood-loss amount:1",
        "/damage target:Wren amount:0 cold",
        "/time amount:3 unit:phases",
    )
    injuries.has("Wren", blood_loss=2)


@rule("regeneration-wounds", "fast-healing-mostly-dead")
def test_under_wounds(wounds):
    wounds.setup(
        "/damage target:party amount:25",
        "/condition add target:party condition:mostly dead",
        "/effect add target:Wren kind:regeneration amount:2",
        "/effect add target:Tam kind:fast-healing amount:2",
        "/time amount:1 unit:rounds",
    )
    wounds.has("Wren", mostly_dead=False, hp=2)
    wounds.has("Tam", mostly_dead=True, hp=0)
    wounds.gm("/time amount:2 unit:phases")
    wounds.has("Wren", wounds=3, hp=17)
    wounds.setup("/damage target:Wren amount:90", "/time amount:4 unit:hours")
    wounds.has("Wren", wounds=0, hp=20, death=None)


@rule("hit-parts", "hit-order", "triggered")
def test_any_part_triggers_regeneration_which_comes_after_the_checks(wounds):
    wounds.house_rules(checks="ask")
    wounds.setup(
        "/effect add target:Wren kind:regeneration amount:5 trigger:fire",
        "/effect add target:Wren kind:regeneration amount:2 trigger:fire",
        "/effect add target:Wren kind:bleed amount:1",
        "/character edit target:Wren current_hp:0",
    )
    said = wounds.gm("/damage target:Wren amount:3 slashing + 1 fire", 10, 2)
    assert said.checks == [("prone", "passed"), ("life", "failed")]
    wounds.has("Wren", hp=5, wounds=4, mostly_dead=False)
    assert not wounds.creature("Wren").greatest("bleed")


@rule("triggered-phase")
@pytest.mark.parametrize("before", [48, 49])
def test_a_trigger_in_a_phases_last_round_counts_for_that_phase_alone(injuries, before):
    injuries.setup(
        "/character edit target:Wren blood_loss:3",
        "/effect add target:Wren kind:regeneration amount:1 trigger:fire",
        f"/time amount:{before} unit:rounds",
        f"/effect add target:Wren kind:ongoing amount:1 fire rounds:{50 - before}",
        f"/time amount:{50 - before} unit:rounds",
    )
    injuries.has("Wren", blood_loss=2)
    injuries.gm("/time amount:1 unit:phases")
    injuries.has("Wren", blood_loss=2)


@rule("regeneration-wounds", "greatest-only")
def test_fast_healing_takes_over_once_regeneration_has_ended_mostly_dead(wounds):
    wounds.setup(
        "/condition add target:Wren condition:mostly dead",
        "/effect add target:Wren kind:regeneration amount:1",
        "/effect add target:Wren kind:fast-healing amount:5",
        "/time amount:3 unit:rounds",
    )
    wounds.has("Wren", hp=11)


@rule("regeneration-wounds")
def test_one_with_no_maximum_left_comes_round_after_a_phase_mends_a_wound(wounds):
    wounds.setup("/damage target:Wren amount:40", "/condition add target:Wren condition:mostly dead")
    wounds.setup("/effect add target:Wren kind:regeneration amount:5", "/time amount:1 unit:phases")
    wounds.has("Wren", wounds=19, mostly_dead=True)
    wounds.gm("/time amount:1 unit:phases")
    wounds.has("Wren", wounds=18, hp=1, mostly_dead=False)


@rule("triggered-phase")
def test_triggered_regeneration_takes_the_last_level_of_blood_loss_and_no_more(injuries):
    injuries.setup("/character edit target:Wren blood_loss:1")
    injuries.gm("/effect add target:Wren kind:regeneration amount:1 trigger:cold")
    for _ in range(2):
        injuries.setup("/damage target:Wren amount:0 cold", "/time amount:1 unit:phases")
        injuries.has("Wren", blood_loss=0)


@rule("fast-healing", "regeneration-mends")
def test_a_lasting_mark_stays_without_regeneration(injuries):
    injuries.setup("/injury add target:Wren severity:critical", "/injury treat target:Wren boxes:9")
    injuries.setup("/effect add target:Wren kind:fast-healing amount:1", "/time amount:1 unit:days")
    assert injuries.creature("Wren").marks
