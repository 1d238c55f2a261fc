"""Wren, Tam and the Ogre have no modifiers of their own. The Ogre has armour 12, and the others 10."""

import pytest
from msgspec.structs import replace

from bot.model import modifiers as phrase
from bot.model.events import (
    AttackRolled,
    CheckRolled,
    ConditionChanged,
    Happened,
    Joined,
    Moved,
    Petitioned,
    Unaffected,
)
from bot.rules.rolls import modifiers
from tests.support.bare import terms

rule = pytest.mark.rule
SWING = "/attack target:Ogre by:Wren to_hit:4 amount:5 slashing"


def give(table, name, modifies, condition="aura"):
    return table.gm(f"/condition add target:{name} condition:{condition} modifies:{modifies}")


def number(table, name, stat):
    return modifiers.number(table.campaign, table.creature(name), stat)


def does(table, name):
    sources = modifiers.sources(table.campaign, table.creature(name))
    return ", ".join(phrase.written(source.modifiers) for source in sources)


@rule("modifiers")
@pytest.mark.parametrize(("holder", "to"), [("Wren", "attacks"), ("Ogre", "attacked")])
@pytest.mark.parametrize(
    ("value", "miss", "hit"),
    [
        ("+2", [5], [6]),
        ("-1d4", [10, 3], [10, 2]),
        ("advantage", [7, 2], [2, 8]),
        ("disadvantage", [19, 7], [8, 9]),
    ],
)
def test_attack_rolls(fight, holder, to, value, miss, hit):
    give(fight, holder, f"{to} {value}")
    assert fight.gm(SWING, *miss).one(AttackRolled).result == "miss"
    assert fight.gm(SWING, *hit).one(AttackRolled).result == "hit"
    back = fight.gm("/attack target:Wren by:Ogre to_hit:0 amount:1", 10)
    assert terms(back.one(AttackRolled)) == {"": 0}


@rule("modifier-damage")
def test_damage_goes_with_hits_in_the_first_parts_type_and_is_doubled_by_a_critical(fight):
    fight.gm("/defence add target:Ogre kind:resistance type:slashing")
    give(fight, "Wren", "damage +3, damage +1d6 fire")
    fight.gm(SWING, 10, 5)
    fight.has("Ogre", hp=50 - (5 + 3) // 2 - 5)
    fight.gm(SWING, 20, 1, 2)
    fight.has("Ogre", hp=41 - 4 - 3)
    fight.gm(SWING, 2)
    fight.gm.without_dice("/damage target:Ogre amount:4 by:Wren")
    fight.has("Ogre", hp=30)


@rule("modifier-damage")
def test_less_damage_never_heals_and_an_area_gets_none(fight):
    give(fight, "Wren", "damage -9")
    fight.gm(SWING, 10)
    fight.has("Ogre", hp=50)
    fight.gm("/ability add target:Wren name:Blast amount:6 save:sdf 30")
    fight.gm("/attack target:Ogre by:Wren")
    fight.has("Ogre", hp=44)


@rule("modifiers")
@pytest.mark.parametrize(
    ("to", "expected"),
    [("checks", [1, 1, 1, 1]), ("saves", [0, 0, 1, 1]), ("con", [1, 0, 1, 0]), ("con saves", [0, 0, 1, 0])],
)
def test_which_checks_and_saves_a_modifier_reaches(fight, to, expected):
    give(fight, "Wren", f"{to} +1")
    fight.gm("/condition add target:Wren condition:dazed until:save dex 12")
    lines = (
        "/check target:Wren stat:con",
        "/check target:Wren stat:resilience",
        "/damage target:Wren amount:1 save:con 9",
    )
    rolled = [fight.gm(line).one(CheckRolled) for line in (*lines, "/next")]
    assert [terms(each).get("Aura", 0) for each in rolled] == expected


@rule("modifiers")
def test_a_stat_counts_in_death_checks(wounds):
    give(wounds, "Wren", "lif +1d4")
    wounds.setup("/character edit target:Wren current_hp:0", "/condition add target:Wren condition:prone")
    assert wounds.gm("/damage target:Wren amount:1", 7, 3).checks == [("life", "passed")]
    assert wounds.gm("/damage target:Wren amount:1", 7, 2).checks == [("life", "failed")]


@rule("modifiers")
def test_initiative(wounds):
    give(wounds, "Wren", "initiative advantage, initiative +1d4")
    give(wounds, "Tam", "checks +5")
    assert [each.total for each in wounds.gm("/fight start", 3, 9, 4, 12).of(Joined)] == [13, 12]


@rule("modifiers")
@pytest.mark.parametrize(
    ("modifies", "armour", "speed"),
    [
        ("armour +2, speed -1", 12, 5),
        ("armour -11, speed -7", 0, 0),
        ("speed +1, speed half", 10, 3),
        ("speed 0, speed +3", 10, 0),
    ],
)
def test_armour_and_speed(fight, modifies, armour, speed):
    give(fight, "Wren", modifies)
    assert fight.gm("/attack target:Wren by:Ogre to_hit:0 amount:1").one(AttackRolled).armour == armour
    if speed:
        assert fight.gm("/move target:Wren pace:sprint").one(Moved).squares == 2 * speed
    assert number(fight, "Wren", "speed") == speed


@rule("modifiers")
@pytest.mark.parametrize(
    ("modifies", "taken"),
    [("resistance fire", 4), ("immunity fire", 0), ("vulnerability fire", 18), ("reduction all 3", 6)],
)
def test_a_defence_counts_while_it_is_held(fight, modifies, taken):
    give(fight, "Ogre", modifies)
    fight.gm("/damage target:Ogre amount:9 fire")
    fight.has("Ogre", hp=50 - taken)
    fight.setup("/condition remove target:Ogre condition:aura", "/damage target:Ogre amount:9 fire")
    fight.has("Ogre", hp=41 - taken)


@rule("modifiers-add")
def test_different_names_add_up_and_the_same_name_counts_once(fight):
    for name in ("blessed", "blessed", "inspired"):
        give(fight, "Wren", "attacks +2", name)
    assert terms(fight.gm(SWING).one(AttackRolled)) == {"": 4, "Blessed": 2, "Inspired": 2}


@rule("modifiers-add")
def test_any_advantage_with_any_disadvantage_is_one_plain_roll(fight):
    fight.setup("/condition add target:Wren condition:prone", "/condition add target:Wren condition:poisoned")
    assert fight.gm(f"{SWING} edge:advantage", 8).one(AttackRolled).result == "hit"
    assert fight.gm(f"{SWING} edge:disadvantage", 8, 7).one(AttackRolled).result == "miss"


@rule("modifier-dice")
def test_modifier_dice_are_rolled_once_and_are_no_part_of_the_natural_roll(fight):
    give(fight, "Wren", "attacks +1d20, attacks advantage")
    assert fight.gm(SWING, 1, 1, 20).one(AttackRolled).result == "miss"
    rolled = fight.gm(f"{SWING} bonus:1d4", 19, 3, 4, 1).one(AttackRolled)
    assert (rolled.natural, rolled.result, sum(term.value for term in rolled.terms)) == (19, "hit", 9)


@rule("modifier-dice")
def test_they_count_as_they_stand_when_the_die_is_rolled(fight):
    fight.house_rules(checks="ask")
    fight.gm("/damage target:Wren amount:6 save:sdf 12")
    give(fight, "Wren", "saves +2, resistance all")
    fight.gm("/check target:Wren", 10)
    fight.has("Wren", hp=20 - 6 // 2 // 2)


@rule("no-actions")
@pytest.mark.parametrize(
    "line",
    [
        "/attack target:Ogre to_hit:0 amount:1",
        "/damage target:Ogre amount:1",
        "/use ability:Mend target:Wren",
        "/heal target:Tam amount:1",
        "/heal target:Tam with:Mend",
        "/temp target:Tam amount:1",
        "/effect remove target:Tam kind:bleed",
        "/move pace:hustle",
        "/condition remove target:Wren condition:prone",
        "/summon name:Wolf hp:3",
    ],
)
def test_no_actions(fight, line):
    fight.setup(
        "/ability add target:Wren name:Mend amount:1 heals:True",
        "/effect add target:Tam kind:bleed amount:1",
        "/condition add target:Wren condition:prone",
        "/condition add target:Wren condition:stunned",
    )
    fight.player.refused(line, "Stunned")
    fight.gm("/condition remove target:Wren condition:stunned")
    assert fight.player(line)


@rule("no-actions")
def test_no_actions_stops_reviving_and_treating(wounds, injuries):
    wounds.setup("/damage target:Tam amount:22", "/condition add target:Tam condition:mostly dead")
    injuries.setup("/injury add target:Tam severity:severe")
    for table in (wounds, injuries):
        table.gm("/condition add target:Wren condition:stunned")
    wounds.player.refused("/revive target:Tam", "Stunned")
    wounds.player.refused("/recover target:Tam healer:Wren", "Stunned")
    injuries.player.refused("/injury treat target:Tam", "Stunned")


@rule("no-actions")
def test_the_stunned_get_their_turn_and_its_saves_but_no_strain(fight):
    fight.campaign.settings = replace(fight.campaign.settings, strain=True)
    fight.setup("/condition add target:Tam condition:stunned until:save con 12", "/next")
    assert fight.acting == ["Tam"]
    assert fight.other("/next", 12).checks == [("shake", "passed")]
    fight.has("Tam", strain=0, conditions=())
    fight.has("Wren", strain=1)


@rule("no-actions")
def test_a_player_may_stun_a_monster_and_its_mob_attacks_without_it(wounds):
    wounds.gm("/monster add name:Imp hp:5 count:3 mob:True")
    wounds.player("/condition add target:Imp 2 condition:stunned")
    told = wounds.gm("/attack target:Wren by:Imp 1-3 amount:2")
    assert [(each.who.name, each.what) for each in told.of(Happened)] == [("Imp 2", "held back")]
    wounds.has("Wren", hp=16)
    wounds.gm.refused("/attack target:Wren by:Imp 2 amount:2", "Imp 2 is Stunned")


BUILT_IN = {
    "prone poisoned frightened": "attacks disadvantage",
    "blinded": "attacks disadvantage, attacked advantage",
    "restrained": "attacks disadvantage, attacked advantage, speed 0",
    "grappled": "speed 0",
    "invisible": "attacks advantage, attacked disadvantage",
    "incapacitated": "no actions",
    "stunned paralysed Paralyzed petrified": "no actions, attacked advantage",
    "charmed": "",
}


@rule("built-in-hindering", "built-in-stopping")
@pytest.mark.parametrize("names", BUILT_IN)
def test_built_in_conditions(wounds, names):
    for name in names.split():
        told = wounds.gm(f"/condition add target:Wren condition:{name}")
        assert does(wounds, "Wren") == BUILT_IN[names]
        assert phrase.written(told.one(ConditionChanged).modifies) == (BUILT_IN[names] or "none")
        wounds.gm(f"/condition remove target:Wren condition:{name}")


@rule("impaired", "built-in-hindering")
def test_the_impaired_attack_with_disadvantage_until_a_gm_says_otherwise(wounds):
    wounds.setup("/monster add name:Ogre hp:50 armour:12", "/character edit target:Wren current_hp:0")
    assert terms(wounds.gm(SWING, 19, 7).one(AttackRolled)) == {"": 4, "Impaired": "disadvantage"}
    wounds.gm("/condition define name:Impaired modifies:none")
    assert terms(wounds.gm(SWING, 19).one(AttackRolled)) == {"": 4}


@rule("built-in-limbs", "major-warwounds")
@pytest.mark.parametrize(
    ("limb", "modifies"),
    [("hand", "attacks -1"), ("arm", "attacks -2"), ("foot", "speed -1"), ("leg", "speed -2")],
)
def test_a_lost_limb_hinders_until_it_is_replaced(either, limb, modifies):
    either.gm(f"/warwound add target:Wren warwound:left {limb}")
    assert does(either, "Wren") == modifies
    either.gm("/warwound limb target:Wren replacement:iron")
    assert does(either, "Wren") == ""
    either.gm("/warwound limb target:Wren replacement:clockwork modifies:armour +1")
    assert does(either, "Wren") == "armour +1"


@rule("built-in-limbs")
def test_a_hand_goes_with_its_arm_and_a_warwound_may_have_modifiers_of_its_own(wounds):
    wounds.setup(
        *(f"/warwound add target:Wren warwound:{limb}" for limb in ("left hand", "right hand", "left arm"))
    )
    assert does(wounds, "Wren") == "attacks -1, attacks -2"
    wounds.gm("/warwound add target:Tam warwound:left leg modifies:dex -1")
    assert does(wounds, "Tam") == "dex -1"
    wounds.gm("/warwound note target:Tam modifies:none")
    assert does(wounds, "Tam") == ""


@rule("built-in-numbers")
def test_what_follows_from_numbers_does_nothing_until_it_is_defined(fight):
    fight.campaign.settings = replace(fight.campaign.settings, strain=True)
    fight.setup("/character edit target:Wren current_hp:10 fatigue:3", "/strain target:Wren change:6")
    assert terms(fight.gm(SWING).one(AttackRolled)) == {"": 4}
    for name, value in (("bloodied", "+2"), ("strained", "-4"), ("fatigue", "-1")):
        fight.gm(f"/condition define name:{name} modifies:attacks {value}")
    assert terms(fight.gm(SWING).one(AttackRolled)) == {"": 4, "Bloodied": 2, "Strained": -4, "Fatigue": -3}


@rule("definitions")
def test_a_definition_reaches_those_who_hold_it_and_one_use_may_differ(wounds):
    wounds.gm("/condition add target:Wren condition:prone")
    wounds.player.refused("/condition define name:prone modifies:none", "Only a GM")
    wounds.gm("/condition define name:Prone modifies:armour -2")
    give(wounds, "Tam", "armour +1", "prone")
    assert [does(wounds, name) for name in ("Wren", "Tam")] == ["armour -2", "armour +1"]
    wounds.gm("/condition define name:prone modifies:default")
    assert (does(wounds, "Wren"), wounds.campaign.definitions) == ("attacks disadvantage", {})


@rule("definitions")
@pytest.mark.parametrize(
    "name",
    ["blessed +1d4", "+2 armour", "stunned 2 rounds", "hexed until dawn", "attacks disadvantage", "luck d4"],
)
def test_a_rule_is_never_kept_as_a_label(wounds, name):
    wounds.gm.refused(f"/condition add target:Wren condition:{name}", "modifies")
    wounds.gm.refused(f"/condition define name:{name} modifies:none", "modifies")
    wounds.gm.refused(f"/ability add target:Wren name:Hex rider:{name}")


@rule("condition-immunity")
@pytest.mark.parametrize(
    "immunity",
    [
        "/defence add target:Ogre kind:immunity type:Paralyzed",
        "/condition add target:Ogre condition:free modifies:immunity paralysed",
    ],
)
def test_an_immunity_stops_a_condition_however_it_is_given(fight, immunity):
    fight.setup(immunity, "/ability add target:Wren name:Sting amount:2 rider:paralysed; prone")
    for line in ("/condition add target:Ogre condition:paralyzed", "/attack target:Ogre"):
        assert fight.player(line).one(Unaffected).immune
    assert fight.conditions("Ogre") - {"free"} == {"prone"}
    fight.has("Ogre", hp=48)


@rule("allow")
@pytest.mark.parametrize(
    ("modifies", "asked"),
    [
        ("attacks +1d4, attacked disadvantage, resistance fire", False),
        ("attacks +1, armour -1", True),
        ("attacked +1", True),
        ("no actions", True),
        ("speed half", True),
        ("vulnerability fire", True),
    ],
)
def test_a_friend_is_asked_only_about_what_hinders(wounds, modifies, asked):
    told = wounds.player(f"/condition add target:Tam condition:aura modifies:{modifies}")
    assert bool(told.of(Petitioned)) == asked
    assert bool(wounds.conditions("Tam")) != asked
