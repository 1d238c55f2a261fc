import pytest

from bot.model.events import AttackRolled, AttacksLeft, DamageRolled, Hit, Scarred

rule = pytest.mark.rule


@rule("attack-roll", "attack-naturals")
@pytest.mark.parametrize(
    ("options", "rolls", "result", "taken"),
    [
        ("to_hit:3", (8,), "miss", 0),
        ("to_hit:3", (9, 4), "hit", 6),
        ("to_hit:3 bonus:-1", (9,), "miss", 0),
        ("to_hit:0 bonus:2", (10, 4), "hit", 6),
        ("to_hit:30", (1,), "miss", 0),
        ("to_hit:30", (2, 4), "hit", 6),
        ("to_hit:30", (19, 4), "hit", 6),
        ("to_hit:-30", (20, 4, 5), "critical", 11),
    ],
)
def test_an_attack_hits_at_the_targets_armour(fight, options, rolls, result, taken):
    assert (
        fight.player(f"/attack target:Ogre amount:1d6+2 {options}", *rolls).one(AttackRolled).result == result
    )
    fight.has("Ogre", hp=50 - taken)


@rule("attack-roll")
def test_armour_is_ten_and_an_attack_with_no_to_hit_just_hits(wounds):
    rolled = wounds.gm("/attack target:party to_hit:0 amount:3", 9, 10).of(AttackRolled)
    assert [(each.natural, each.terms[0].value, each.armour) for each in rolled] == [(9, 0, 10), (10, 0, 10)]
    wounds.gm.without_dice("/attack target:Tam amount:1")
    wounds.has("Wren", hp=20)
    wounds.has("Tam", hp=16)


@rule("attack-naturals")
@pytest.mark.parametrize(
    ("dice", "to_hit", "rolls", "result"),
    [
        ("2d6", 30, (1, 1), "miss"),
        ("2d6", 30, (1, 2), "hit"),
        ("2d6", -30, (6, 6), "critical"),
        ("1d2", 30, (1,), "miss"),
        ("1d1", 9, (1,), "hit"),
        ("1d1", 8, (1,), "miss"),
    ],
)
def test_other_attack_dice(wounds, dice, to_hit, rolls, result):
    wounds.house_rules(attack_dice=dice)
    assert (
        wounds.gm(f"/attack target:Wren amount:1 to_hit:{to_hit}", *rolls).one(AttackRolled).result == result
    )


@rule("edge")
@pytest.mark.parametrize("rolls", [(3, 20), (20, 3)])
@pytest.mark.parametrize(("edge", "result"), [("advantage", "critical"), ("disadvantage", "miss")])
def test_an_edge_rolls_twice(wounds, rolls, edge, result):
    said = wounds.gm(f"/attack target:Wren amount:1 to_hit:0 edge:{edge}", *rolls)
    assert said.one(AttackRolled).result == result


def test_a_real_die_can_be_typed_for_one_attack(wounds):
    wounds.gm.without_dice("/attack target:Wren amount:2 to_hit:1 die:9")
    wounds.has("Wren", hp=18)
    wounds.gm.refused("/attack target:Wren amount:2 to_hit:1 die:21", "1 to 20")


@rule("critical")
@pytest.mark.parametrize(
    ("critical", "rolls", "parts"),
    [("dice", (1, 2, 3, 4), [5, 7]), ("total", (1, 3), [6, 6]), ("max", (), [8, 4])],
)
@pytest.mark.parametrize("command", ["/attack to_hit:0 die:20", "/damage crit:True"])
def test_a_critical_hit_follows_the_setting(wounds, critical, rolls, parts, command):
    if critical != "dice":
        wounds.house_rules(critical=critical)
    said = wounds.gm(f"{command} target:Wren amount:1d6+2 slashing + 1d4 fire", *rolls)
    assert [part.amount for part in said.one(Hit).parts] == parts
    assert said.one(DamageRolled).critical == critical


@rule("unconscious", "unconscious-play")
def test_an_attack_on_the_unconscious_is_critical_without_a_roll(either):
    either.gm("/condition add target:Wren condition:unconscious")
    assert either.gm("/attack target:Wren to_hit:-30 amount:1d6", 2, 3).remarks == ["helpless"]
    assert either.gm("/damage target:Wren amount:1d6", 2).remarks == ["helpless"]
    either.has("Wren", hp=13)


def test_an_attack_on_a_body_needs_no_roll_and_is_not_critical(fight):
    fight.gm("/damage target:Ogre amount:50")
    hit = fight.player("/attack target:Ogre to_hit:0 amount:1d6 fire", 3).one(Hit)
    assert (hit.body, hit.critical) == (True, False)


@rule("abilities")
def test_abilities_attack_and_heal(fight):
    fight.player("/ability add target:Wren name:Salve amount:hv+1d4 heals:True")
    fight.player("/ability add target:Wren name:Knives to_hit:2 amount:1d4 piercing times:2")
    fight.player("/ability add target:Wren name:Kick to_hit:0 amount:1")
    assert fight.player("/attack target:Ogre", 10, 3, 9).one(Hit).ability == "Knives"
    fight.player("/attack target:Ogre with:kick, kni", 12, 2, 2)
    fight.has("Ogre", hp=46)
    fight.gm("/damage target:Tam amount:10")
    fight.player("/heal target:Tam with:Salve", 2)
    fight.has("Tam", hp=16)


@rule("series")
def test_each_attack_is_its_own_hit_and_a_series_stops_for_one_who_falls(wounds):
    wounds.setup("/monster add name:Troll hp:50", "/ability add target:Troll name:Claw amount:2 times:5")
    wounds.gm("/character edit target:Wren current_hp:1")
    said = wounds.gm("/attack target:party by:Troll", 10, 10, 10, 10, 9)
    assert [purpose for purpose, _ in said.checks] == ["prone", "prone", "life", "prone", "life"]
    assert (said.one(AttacksLeft).who.name, said.one(AttacksLeft).count) == ("Wren", 2)
    wounds.has("Wren", wounds=5, strain=3, mostly_dead=True)
    wounds.has("Tam", hp=10)


@rule("series")
def test_a_series_on_one_already_unconscious_goes_on_until_they_die(fight):
    fight.setup(
        "/ability add target:Wren name:Stab amount:20 times:5",
        "/condition add target:Ogre condition:unconscious",
    )
    assert fight.player("/attack target:Ogre").one(AttacksLeft).count == 2
    assert len(fight.player("/attack target:Ogre").of(Hit)) == 5


@rule("series", "check-queue")
def test_under_ask_a_series_goes_on_while_its_checks_wait(wounds):
    wounds.house_rules(checks="ask")
    wounds.setup("/monster add name:Troll hp:50", "/ability add target:Troll name:Claw amount:2 times:3")
    wounds.gm("/character edit target:Wren current_hp:1")
    wounds.gm.without_dice("/attack target:Wren by:Troll")
    assert wounds.waiting("Wren") == ["prone", "prone", "life", "prone", "life"]


@rule("series", "until-concentration")
def test_what_one_attack_breaks_does_not_shield_against_the_next(fight):
    fight.player("/temp target:party amount:20 until:Wren's concentration")
    fight.player("/summon name:Wolf hp:30 until:Wren's concentration")
    fight.gm("/ability add target:Ogre name:Club amount:5 times:2")
    assert fight.gm("/attack target:party, Wolf by:Ogre").one(AttacksLeft).who.name == "Wolf"
    fight.has("Wren", hp=15, temp=0)
    fight.has("Tam", hp=15, temp=0)


@rule("several-attackers")
def test_several_attackers_are_dealt_out_over_the_targets(either):
    either.setup("/monster add name:Goblin hp:5 count:3", "/ability add target:monsters name:Spear amount:2")
    said = either.gm("/attack target:Tam, Wren by:Goblin 1-3")
    pairs = [(hit.by.name, hit.who.name) for hit in said.of(Hit)]
    assert pairs == [("Goblin 1", "Tam"), ("Goblin 2", "Wren"), ("Goblin 3", "Tam")]


def test_a_hidden_attacker_leaves_nothing_of_itself_in_the_hit(wounds):
    wounds.gm("/monster add name:Lurker hp:5 hidden:True")
    wounds.gm("/ability add target:Lurker name:Sting amount:1 # lurker venom rider:1 poison times:3")
    wounds.gm("/character edit target:Wren current_hp:0")
    said = wounds.gm("/attack target:Wren by:Lurker", 10, 9)
    assert (said.one(Hit).by, said.one(Hit).ability, said.one(DamageRolled).note) == (None, "", "")
    assert not said.of(AttacksLeft)
    assert [(effect.by, effect.witnessed) for effect in wounds.creature("Wren").effects] == [(None, False)]


@rule("dealer")
def test_who_deals_a_blow(fight):
    def dealer(person, options):
        by = person(f"/damage amount:1 {options}").one(Hit).by
        return by and (by.name, bool(by.id))

    assert dealer(fight.gm, "target:Ogre") == ("Wren", True)
    assert dealer(fight.other, "target:Ogre") == ("Tam", True)
    assert dealer(fight.gm, "target:Tam") is None
    assert dealer(fight.player, "target:Ogre hazard:True") is None
    fight.turns(2)
    assert dealer(fight.gm, "target:Tam") == ("Ogre", True)
    assert dealer(fight.gm, "target:Tam by:wren") == ("Wren", True)
    assert dealer(fight.gm, "target:Tam by:Og") == ("Og", False)


def maul(table, hp, *rolls):
    table.setup("/monster add name:Bear hp:50", "/ability add target:Bear name:Maul amount:7 maims:True")
    table.gm(f"/character edit target:Wren current_hp:{hp}")
    return table.gm("/attack target:Wren by:Bear", *rolls)


@rule("maims", "maims-when")
@pytest.mark.parametrize(
    ("hp", "rolls", "warwounds"),
    [
        (8, (), 0),
        (7, (10,), 0),
        (6, (50, 1, 10), 1),
        (0, (10, 10, 10, 50, 1), 1),
        (0, (10, 10, 9, 50, 1), 1),
        (0, (10, 9, 9), 0),
        (0, (10, 10, 1), 0),
    ],
)
def test_a_powerful_attack_maims_one_who_survives_its_wounds(wounds, hp, rolls, warwounds):
    scarred = maul(wounds, hp, *rolls).of(Scarred)
    assert len(scarred) == warwounds
    assert all(each.warwound.fresh and each.warwound.telling.blow.ability == "Maul" for each in scarred)


@rule("maims", "maims-when")
@pytest.mark.parametrize(
    ("hp", "resilience", "rolls", "warwounds"),
    [(1, 1, (), 0), (0, 1, (20,), 0), (0, 1, (19, 50, 1), 1), (0, -5, (1,), 0)],
)
def test_a_powerful_attack_maims_one_who_survives_its_injury(injuries, hp, resilience, rolls, warwounds):
    injuries.gm(f"/character edit target:Wren resilience:{resilience}")
    assert len(maul(injuries, hp, *rolls).of(Scarred)) == warwounds


@rule("maims-when", "check-queue")
def test_under_ask_the_warwound_waits_for_the_last_check(wounds):
    wounds.house_rules(checks="ask")
    maul(wounds, 0)
    wounds.setup("/check die:10", "/check die:10")
    wounds.has("Wren", warwounds=())
    assert wounds.player("/check die:10", 10, 1).one(Scarred).warwound.limb == "left hand"
