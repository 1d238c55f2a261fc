import pytest

from bot.base import limits
from bot.model.events import ChecksCalled, ConditionChanged, EffectChanged, Hit, Saved

rule = pytest.mark.rule


@rule("saves", "save-damage")
@pytest.mark.parametrize(("save", "if_passed"), [("sdf 14", 3), ("sdf 14 negates", 0), ("sdf 14 rider", 7)])
def test_damage_is_rolled_once_and_everyone_saves(fight, save, if_passed):
    fight.gm("/character edit target:Wren sdf:2")
    said = fight.gm(f"/damage target:Wren, Tam, Ogre amount:2d6 fire save:{save}", 3, 4, 12, 13, 14)
    assert [saved.passed for saved in said.of(Saved)] == [True, False, True]
    fight.has("Wren", hp=20 - if_passed)
    fight.has("Tam", hp=13)
    fight.has("Ogre", hp=50 - if_passed)


@rule("saves")
def test_a_save_goes_by_its_total_alone_with_any_stat(wounds):
    wounds.gm("/stat target:Wren stat:grit value:20")
    said = wounds.gm("/damage target:party amount:4 save:grit 21", 1, 20)
    assert said.checks == [("save", "passed"), ("save", "failed")]


@rule("saves")
def test_a_save_uses_the_check_dice(injuries):
    injuries.house_rules(check_dice="2d6")
    assert injuries.gm("/damage target:Wren amount:4 save:con 7", 3, 4).checks == [("save", "passed")]


@rule("save-waits")
def test_under_ask_a_characters_damage_waits_with_the_save(fight):
    fight.house_rules(checks="ask")
    said = fight.gm("/damage target:Wren, Ogre amount:1d20+10 save:sdf 14", 15, 2)
    assert [called.who.name for called in said.of(ChecksCalled)] == ["Wren", "Ogre"]
    fight.has("Ogre", hp=25)
    fight.has("Wren", hp=20)
    fight.player("/check die:14")
    fight.has("Wren", hp=8, checks=())


@rule("save-waits", "check-queue")
def test_the_checks_that_a_failed_save_leads_to_wait_too(wounds):
    wounds.house_rules(checks="ask")
    wounds.setup("/damage target:Wren amount:23 save:sdf 14", "/damage target:Wren amount:7 save:sdf 14")
    wounds.setup("/check die:2", "/check die:2")
    assert wounds.waiting("Wren") == ["prone", "prone", "life", "life"]
    wounds.has("Wren", wounds=10)


@rule("abilities", "save-damage")
def test_an_area_ability_is_rolled_once_and_is_never_critical(fight):
    fight.setup("/ability add target:Ogre name:Roar amount:1d8 sonic save:con 12")
    fight.gm("/condition add target:Tam condition:unconscious")
    assert not fight.gm("/attack target:party by:Ogre", 7, 12, 11).remarks
    fight.has("Wren", hp=17)
    fight.has("Tam", hp=13)


def test_a_body_makes_no_save(fight):
    fight.gm("/damage target:Ogre amount:50")
    assert fight.gm.without_dice("/damage target:Ogre amount:4 fire save:sdf 14").one(Hit).body


@rule("riders")
@pytest.mark.parametrize(
    ("rolls", "hp", "conditions"), [((9,), 20, set()), ((10, 12), 16, set()), ((10, 11), 16, {"stunned"})]
)
def test_a_rider_needs_a_hit_and_a_failed_save(fight, rolls, hp, conditions):
    fight.gm("/ability add target:Ogre name:Slam to_hit:0 amount:4 save:con 12 rider rider:stunned")
    fight.gm("/attack target:Wren by:Ogre", *rolls)
    fight.has("Wren", hp=hp)
    assert fight.conditions("Wren") == conditions


@rule("riders", "ongoing-damage")
def test_a_rider_may_burn_and_is_the_attackers_doing(fight):
    fight.player("/ability add target:Wren name:Torch rider:1d6 fire until:2 rounds")
    fight.player.without_dice("/attack target:Ogre")
    (burning,) = fight.creature("Ogre").effects
    assert (burning.by.name, burning.witnessed) == ("Wren", True)
    fight.turns(9)
    fight.has("Ogre", hp=38, effects=())


@rule("riders")
def test_a_rider_is_not_put_on_one_whom_the_hit_kills(fight):
    fight.player("/ability add target:Wren name:Axe amount:50 rider:bleed 2")
    fight.player("/attack target:Ogre")
    fight.has("Ogre", effects=())


@rule("riders")
@pytest.mark.parametrize(("held", "rounds"), [("", 9), (" rounds:3", 3), (" rounds:1", 2)])
def test_a_rider_does_not_cut_a_condition_short(fight, held, rounds):
    fight.gm(f"/condition add target:Ogre condition:stunned{held}")
    fight.player("/ability add target:Wren name:Slap amount:1 rider:stunned until:2 rounds")
    fight.player("/attack target:Ogre")
    stunned = 0
    for _ in range(9):
        stunned += "stunned" in fight.conditions("Ogre")
        fight.turns(3)
    assert stunned == rounds


@rule("riders")
def test_a_rider_is_told_and_spares_one_with_no_room_for_it(fight):
    fight.player("/ability add target:Wren name:Hex amount:1 rider:cursed")
    fight.player("/ability add target:Wren name:Torch amount:1 rider:1 fire")
    assert fight.player("/attack target:Ogre").one(ConditionChanged).held
    fight.gm("/condition remove target:Ogre condition:cursed")
    fight.setup(*(f"/condition add target:Ogre condition:mark {n}" for n in range(limits.CONDITIONS)))
    fight.setup(*(f"/effect add target:Ogre kind:bleed amount:{n + 1}" for n in range(limits.EFFECTS)))
    assert not fight.player("/attack target:Ogre with:Hex, Torch").of(ConditionChanged | EffectChanged)
    fight.has("Ogre", hp=47)
