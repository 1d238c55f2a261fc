import pytest

from bot.model.events import Changed, DamageRolled, Hit

rule = pytest.mark.rule


@rule("hit-points", "bloodied")
def test_bloodied_begins_at_half(wounds):
    wounds.gm("/damage target:Wren amount:9")
    assert wounds.conditions("Wren") == set()
    said = wounds.gm("/damage target:Wren amount:1")
    wounds.has("Wren", hp=10)
    assert said.one(Changed).after.conditions == ("bloodied",)


@rule("bloodied")
def test_bloodied_follows_the_current_maximum(wounds):
    wounds.setup("/character edit target:Wren wounds:9 current_hp:6")
    assert wounds.conditions("Wren") == set()  # 12 is over 11
    wounds.gm("/damage target:Wren amount:1")
    assert wounds.conditions("Wren") == {"bloodied"}


@rule("hit-order", "defences", "rounding")
def test_half_then_reduction_then_resistance_then_temp(wounds):
    wounds.setup(
        "/defence add target:Wren kind:reduction type:fire amount:3",
        "/defence add target:Wren kind:resistance type:Fire",
        "/temp target:Wren amount:2",
    )
    said = wounds.gm("/damage target:Wren, Tam amount:29 type:FIRE half:Wren")
    wounds.has("Wren", hp=17, temp=0)  # 29, 14, 11, 5, 3
    wounds.has("Tam", hp=0, wounds=9)
    steps = [(step.kind, step.left) for step in said.of(Hit)[0].steps]
    assert steps == [("half", 14), ("reduction", 11), ("resistance", 5), ("temp", 3)]


@rule("defences", "damage-types")
def test_immunity_is_to_its_type_alone(wounds):
    wounds.setup("/defence add target:Wren kind:immunity type:Sorrow, cold")
    wounds.gm("/damage target:Wren amount:9 sorrow")
    wounds.gm("/damage target:Wren amount:4 fire")
    wounds.has("Wren", hp=16)
    wounds.setup("/defence remove target:Wren type:sorrow", "/damage target:Wren amount:1 sorrow")
    wounds.has("Wren", hp=15)


@rule("rounding")
def test_a_roll_below_zero_does_not_heal(wounds):
    wounds.gm("/damage target:Wren amount:5")
    wounds.gm("/damage target:Wren amount:1d4-3", 1)
    wounds.has("Wren", hp=15)


def test_one_roll_serves_every_target(wounds):
    wounds.gm("/damage target:party amount:2d6 half:all", 3, 4)
    wounds.has("Wren", hp=17)
    wounds.has("Tam", hp=17)


@rule("simple-monsters", "monsters-default")
def test_monsters_die_at_zero_unless_the_gm_says_otherwise(wounds):
    wounds.setup("/monster add name:Rat hp:4", "/monster add name:Duke hp:4 simple:False")
    wounds.gm("/damage target:monsters amount:1d6 cold", 6, 3)  # only the Duke checks
    assert wounds.creature("Rat").death.injury.type == "cold"
    wounds.has("Duke", death=None, wounds=2, strain=1)
    assert "prone" in wounds.conditions("Duke")


@rule("hit-parts")
def test_the_parts_meet_their_own_defences_and_call_for_one_set_of_checks(wounds):
    wounds.setup(
        "/character edit target:Wren current_hp:0", "/defence add target:Wren kind:resistance type:fire"
    )
    said = wounds.gm("/damage target:Wren amount:1d8 slashing + 2d6 fire", 2, 5, 4, 10, 10)
    assert said.checks == [("prone", "passed"), ("life", "passed")]  # 2 + 4 is one Hit Die
    wounds.has("Wren", wounds=6, strain=1)


@rule("hit-parts", "hit-order")
def test_each_part_is_halved_alone_and_concentration_meets_their_sum(either):
    either.setup("/condition add target:party condition:concentrating")
    either.gm("/damage target:party amount:3 slashing + 3 fire half:Wren")
    either.has("Wren", hp=18)
    assert (either.conditions("Wren"), either.conditions("Tam")) == ({"concentrating"}, set())


@rule("hit-parts")
@pytest.mark.parametrize(
    ("amount", "kind"),
    [("1 fire + 3 psychic", "psychic"), ("3 fire + 1 psychic", "fire"), ("9 cold + 1 fire", "fire")],
)
def test_an_injury_has_the_type_of_the_greatest_part_that_got_through(injuries, amount, kind):
    injuries.setup("/damage target:Wren amount:20", "/defence add target:Wren kind:immunity type:cold")
    injuries.gm(f"/damage target:Wren amount:{amount}", 15)
    assert [injury.type for injury in injuries.creature("Wren").injuries] == [kind]


@rule("defences", "vulnerability", "reduction-once", "two-types", "unless")
@pytest.mark.parametrize(
    ("defences", "amount", "taken"),
    [
        (["vulnerability type:fire"], "4 fire + 3 cold", 11),
        (["vulnerability type:fire", "resistance type:fire", "reduction type:fire amount:2"], "9 fire", 6),
        (["vulnerability type:fire", "immunity type:fire"], "9 fire", 0),
        (["resistance type:fire", "resistance type:all"], "9 fire", 4),
        (["resistance type:all"], "9", 4),
        (["reduction type:fire amount:3", "reduction type:all amount:2"], "10 fire", 7),
        (["reduction type:fire amount:2", "reduction type:all amount:3"], "10 fire", 7),
        (["reduction type:fire amount:3"], "2 fire + 5 cold", 5),
        (["reduction type:all amount:3"], "5 slashing + 5 fire", 7),
        (["reduction type:all amount:3"], "1 slashing + 5 fire", 3),
        (["reduction type:all amount:3", "immunity type:cold"], "5 cold + 5 fire", 2),
        (["reduction type:all amount:3", "reduction type:fire amount:3"], "5 fire + 5 cold", 4),
        (["immunity type:acid", "resistance type:lightning"], "10 acid and lightning", 5),
        (["immunity type:lightning"], "10 acid and lightning", 10),
        (["immunity type:acid, lightning"], "10 acid and lightning", 0),
        (["immunity type:fire"], "10 magical fire", 0),
        (["resistance type:slashing unless:magical, silvered"], "10 slashing", 5),
        (["resistance type:slashing unless:magical, silvered"], "10 silvered slashing", 10),
        (["reduction type:all amount:4 unless:magical"], "10 magical slashing", 10),
        (["resistance type:piercing and slashing from nonmagical attacks"], "10 magical piercing", 10),
    ],
)
def test_what_gets_past_defences(wounds, defences, amount, taken):
    wounds.setup(*(f"/defence add target:Wren kind:{defence}" for defence in defences))
    wounds.gm(f"/damage target:Wren amount:{amount}")
    wounds.has("Wren", hp=20 - taken)


@rule("subdual")
def test_subdual_damage_leaves_a_simple_monster_senseless(either):
    either.setup("/monster add name:Rat hp:4 count:2", "/condition add target:Rat 1 condition:concentrating")
    either.setup("/damage target:Rat 1 amount:3", "/damage target:monsters amount:9 subdual")
    either.has("Rat 2", hp=0, death=None, unconscious=True, wounds=0)
    assert not either.creature("Rat 1").has("concentrating")
    either.setup("/heal target:Rat 1 amount:1", "/damage target:Rat 2 amount:1")
    either.has("Rat 1", can_act=True)
    assert either.conditions("Rat 2") == {"dead"}


@rule("subdual", "finish")
def test_a_hit_subdues_if_its_greatest_part_does_and_finishing_then_kills(either):
    either.setup("/monster add name:Rat hp:4 count:2", "/damage target:Rat 1 amount:1 fire + 3 subdual")
    either.gm("/damage target:Rat 2 amount:1 subdual + 3 fire")
    either.has("Rat 1", death=None)
    either.gm("/finish target:Rat 1")
    assert either.conditions("Rat 1") == either.conditions("Rat 2") == {"dead"}


@rule("amount-parts", "amount-printed", "amount-words", "amount-notes")
@pytest.mark.parametrize(
    ("amount", "rolls", "taken"),
    [
        ("1d8+3 slashing plus 2d6 fire", (2, 3, 4), 8),
        ("1d8[slashing]+2d6[fire]+3", (2, 3, 4), 7),
        ("7 (1d8 + 3) slashing damage", (1,), 4),
        ("2d6 crit", (1, 2, 3, 4), 10),
        ("2d6 half", (3, 4), 3),
        ("4d6 drop lowest", (1, 2, 3, 4), 9),
        ("2d6!", (6, 1, 2), 9),
        ("2d6min2", (1, 3), 5),
        ("1d6ro<3", (2, 1), 1),
        ("1d8+4/19-20", (3,), 7),
        ("10 fire to the face", (), 5),
        ("1d6+2 plus poison # a rusty blade", (1,), 3),
    ],
)
def test_amounts_as_people_write_them(wounds, amount, rolls, taken):
    wounds.gm("/defence add target:Wren kind:resistance type:fire")
    wounds.gm(f"/damage target:Wren amount:{amount}", *rolls)
    wounds.has("Wren", hp=20 - taken)


@rule("amount-printed")
def test_printed_hit_points_are_taken_as_printed(wounds):
    wounds.gm.without_dice("/monster add name:Troll hp:84 (8d10+40)")
    wounds.has("Troll", hp=84)


@rule("amount-refusals")
def test_an_amount_is_never_guessed(wounds):
    for amount, cause in (("2-8", "range"), ("10 fire or cold", "Choose one"), ("10 fier", "fire")):
        wounds.gm.refused(f"/damage target:Wren amount:{amount}", cause)
    assert wounds.gm("/damage target:Wren amount:10 [fier]").one(Hit).parts[0].types == ("fier",)


def test_a_roll_for_several_is_told_of_one_whom_the_players_see(wounds):
    wounds.gm("/monster add name:Lurker hp:9 hidden:True")
    assert wounds.gm("/damage target:Lurker, Wren amount:1d6").one(DamageRolled).who.name == "Wren"
