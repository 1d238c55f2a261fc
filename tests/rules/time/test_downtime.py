import pytest

from bot.actions.fight import characters
from bot.model.events import CheckRolled, Rested, TimePassed
from bot.model.fields import ROUNDS_A_DAY
from bot.storage.exports import characters as character_files
from tests.support import bare

rule = pytest.mark.rule


@rule("downtime")
def test_each_day_is_a_long_rest_and_then_the_healers_try(wounds):
    wounds.gm("/character edit target:Wren wounds:8 current_hp:0 fatigue:3")
    # Day 1: 17 − 8 fails, and the healer's 15 + 3 − 8 passes. Day 2: 16 − 6 passes, and 5 + 3 − 1 fails.
    said = wounds.gm("/downtime days:2 healer:Old Nan bonus:3", 17, 15, 2, 16, 5, 5)
    assert [result for _, result in said.checks] == ["failed", "passed", "passed", "failed"]
    wounds.has("Wren", wounds=1, fatigue=1, hp=14)
    wounds.player.refused("/recover", "has had")
    assert said.one(TimePassed).clock == 2 * ROUNDS_A_DAY
    assert [rested.long for rested in said.of(Rested)] == [True, True]
    assert wounds.campaign.clock == 2 * ROUNDS_A_DAY


@rule("downtime")
def test_the_days_after_the_last_wound_roll_nothing(wounds):
    wounds.gm("/character edit target:Wren wounds:2 current_hp:0")
    wounds.gm("/downtime days:300 healer:Tam", 12, 2)
    wounds.has("Wren", wounds=0, hp=20)
    assert wounds.campaign.clock == 300 * ROUNDS_A_DAY


@rule("downtime")
@pytest.mark.parametrize("harm", ["fatigue", "blood_loss"])
def test_each_day_counts_while_anything_is_left_to_mend(either, harm):
    either.dice.usual = 15
    either.setup(f"/character edit target:Wren {harm}:4", "/downtime days:3")
    either.has("Wren", **{harm: 1})


@rule("downtime-checks")
def test_recovery_goes_on_after_a_fumble_and_each_choice_is_owed(wounds):
    wounds.house_rules(checks="ask")
    wounds.gm("/character edit target:Wren wounds:2")
    said = wounds.gm("/downtime days:30 healer:Nan", 1, 1, 1, 19, 2)
    assert [result for _, result in said.checks] == ["fumbled", "fumbled", "fumbled", "passed"]
    wounds.has("Wren", wounds=0, hp=20, more_choices=2)
    first = wounds.creature("Wren").choice
    wounds.player("/recover choose:scar")
    assert wounds.creature("Wren").choice not in (0, first)
    wounds.player("/recover choose:warwound")
    wounds.player("/recover choose:scar")
    wounds.has("Wren", scars=2, maximum=18, choice=0, more_choices=0)
    wounds.player.refused("/recover choose:scar", "no such choice")


@rule("downtime-checks")
def test_death_cancels_every_choice_that_is_owed(wounds):
    wounds.gm("/character edit target:Wren wounds:2")
    wounds.gm("/downtime days:2", 1, 1)
    wounds.gm("/condition add target:Wren condition:dead")
    wounds.has("Wren", choice=0, more_choices=0)


@rule("downtime", "downtime-checks")
def test_under_injuries_the_healer_takes_a_box_off_the_worst(injuries):
    injuries.house_rules(checks="ask")
    injuries.setup("/injury add target:Wren severity:moderate", "/injury add target:Wren severity:severe")
    injuries.gm("/downtime days:2 healer:Tam", 10, 14, 9, 15)
    assert [injury.boxes for injury in injuries.creature("Wren").injuries] == [2, 3]


@rule("downtime")
def test_only_a_healer_helps_the_mostly_dead(wounds):
    wounds.setup("/damage target:Wren amount:24", "/condition add target:Wren condition:mostly dead")
    wounds.gm.without_dice("/downtime days:2")
    wounds.gm("/downtime days:2 healer:Tam", 14, 1, 13, 1)
    wounds.has("Wren", wounds=2, hp=0, mostly_dead=True)


@rule("downtime")
def test_downtime_ends_what_a_rest_would(either):
    either.setup(
        "/condition add target:Wren condition:dazed until:end of fight", "/temp target:Wren amount:3"
    )
    either.gm("/downtime days:1")
    either.has("Wren", conditions=(), temp=0)


@rule("downtime")
def test_a_healer_is_found_by_the_start_of_their_name(wounds):
    wounds.setup("/character create name:Isolde hp:9 lif:4", "/character edit target:Wren wounds:9")
    wounds.setup("/monster add name:Nanny hp:9", "/character create name:Isaac hp:9")
    for typed, name, lif in (("isol", "Isolde", 4), ("Nan", "Nan", 0), ("Tom", "Tom", 0)):
        tended = wounds.gm(f"/downtime days:1 healer:{typed}", 2, 2).of(CheckRolled)[-1]
        assert (tended.by.name, tended.terms[0].value) == (name, lif)
    wounds.gm.refused("/downtime days:1 healer:Is", "Isolde or Isaac")
    wounds.gm.refused("/downtime days:1 healer:Isodle", "Did you mean Isolde")


def carried(table, rules):
    abroad = bare.Table(rules)
    traveller = character_files.read(character_files.write(table.creature("Wren"), lambda who: who))
    abroad.player.does(characters.bring_in, [traveller])
    return abroad


@rule("travel")
@pytest.mark.parametrize(("rules", "left"), [("wounds", 6), ("injuries", 0)])
def test_wounds_travel_only_to_rules_that_can_mend_them(wounds, rules, left):
    wounds.setup(
        "/ability add target:Wren name:Axe amount:1d8", "/fight start", "/damage target:Wren amount:26"
    )
    wounds.setup("/warwound add target:Wren warwound:left hand", "/warwound add target:Wren warwound:twitch")
    wounds.setup("/condition add target:Wren condition:mostly dead", "/fight end")
    abroad = carried(wounds, rules)
    abroad.has("Wren", wounds=left, mostly_dead=bool(left), abilities=wounds.creature("Wren").abilities)
    abroad.gm("/warwound remove target:Wren warwound:twitch")
    wren = abroad.creature("Wren")
    assert (wren.record.fights, [held.limb for held in wren.warwounds]) == (1, ["left hand"])


@rule("travel")
@pytest.mark.parametrize(("rules", "boxes", "marks"), [("wounds", [], 1), ("injuries", [9, 3], 0)])
def test_injuries_that_heal_on_the_road_leave_their_marks(injuries, rules, boxes, marks):
    injuries.setup("/injury add target:Wren severity:critical", "/injury add target:Wren severity:moderate")
    wren = carried(injuries, rules).creature("Wren")
    assert ([injury.boxes for injury in wren.injuries], len(wren.marks)) == (boxes, marks)


@rule("retirement")
def test_the_retired_leave_the_party_and_its_fights_until_they_return(fight):
    fight.player("/character retire")
    assert fight.acting == ["Tam"]
    fight.setup("/damage target:party amount:1", "/fight end", "/fight start")
    fight.has("Wren", hp=20, order=None)
    fight.player("/character retire target:Wren")
    assert [creature.name for creature in fight.campaign.party] == ["Wren", "Tam"]
