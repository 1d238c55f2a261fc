import pytest

from bot.model.events import ConcentrationBroken, Healed, TempGranted

rule = pytest.mark.rule


@rule("hp-formula", "new-level")
def test_hit_points_by_formula(injuries):
    injuries.player(
        "/character build name:Ione race_attributes:14 12 class_attributes:15, 9 race_per_level:3"
        " class_per_level:5 base_bonus:2 level_bonus:1 level:2"
    )
    injuries.has("Ione", full_hp=36)  # 50 ÷ 3 + 2 + 2 × 9
    injuries.gm("/damage target:Ione amount:10")
    injuries.player("/character edit target:Ione level:3")
    injuries.has("Ione", full_hp=45, hp=35)
    injuries.player("/character edit target:Ione class_attributes:16 9")
    injuries.has("Ione", full_hp=46, hp=36)


@rule("healing-value", "hv-bonus", "healing")
def test_healing_uses_each_targets_value_and_stops_at_the_maximum(injuries):
    injuries.setup(
        "/character edit target:Wren hp:44 current_hp:1",
        "/character edit target:Tam hv_bonus:2 current_hp:15",
    )
    said = injuries.other("/heal target:party amount:2hv+1d6", 3)
    injuries.has("Wren", hv=8, hp=20)
    injuries.has("Tam", hv=6, hp=20)
    assert [(healed.roll.total, healed.gained) for healed in said.of(Healed)] == [(19, 19), (15, 5)]


@rule("stamina")
def test_stamina_is_burned_where_it_is_tracked(injuries):
    injuries.setup("/character edit target:Wren stamina:3", "/damage target:party amount:10")
    injuries.gm("/heal target:party amount:1 stamina:2")
    injuries.has("Wren", hp=11, stamina=1)
    injuries.has("Tam", hp=11)
    injuries.gm.refused("/heal target:party amount:1 stamina:2", "Wren has 1 Stamina")


@rule("healing-ends-bleed")
def test_healing_ends_bleed_but_not_blood_loss(injuries):
    injuries.setup(
        "/effect add target:Wren kind:bleed amount:2", "/effect add target:Wren kind:blood-loss amount:1"
    )
    injuries.gm("/heal target:Wren amount:1")
    assert [effect.kind for effect in injuries.creature("Wren").effects] == ["blood-loss"]


@rule("no-healing-the-dead")
def test_the_dead_and_mostly_dead_are_not_healed(wounds):
    wounds.setup(
        "/condition add target:Wren condition:Mostly Dead", "/condition add target:Tam condition:dead"
    )
    wounds.gm.refused("/heal target:Wren amount:5", "/revive")
    wounds.gm.refused("/heal target:Tam amount:5", "/condition remove")


@rule("concentration", "concentration-temp")
def test_a_hit_over_the_healing_value_breaks_concentration(injuries):
    injuries.setup("/condition add target:Wren condition:concentrating", "/temp target:Wren amount:20")
    injuries.gm("/damage target:Wren amount:4")
    assert injuries.conditions("Wren") == {"concentrating"}
    broken = injuries.gm("/damage target:Wren amount:5").one(ConcentrationBroken)
    assert (broken.damage, broken.hv) == (5, 4)
    assert injuries.conditions("Wren") == set()
    injuries.has("Wren", hp=20)


@rule("concentration-unconscious")
def test_falling_unconscious_ends_concentration(injuries):
    injuries.setup(
        "/condition add target:Wren condition:concentrating",
        "/condition add target:Wren condition:unconscious",
    )
    assert injuries.conditions("Wren") == {"unconscious"}


@rule("temp-pool", "temp-no-stack")
def test_temporary_hp_go_first_and_never_add_up(injuries):
    said = injuries.setup("/temp target:Wren amount:6", "/temp target:Wren amount:4")
    assert said.one(TempGranted).kept == 6
    injuries.has("Wren", temp=6)
    injuries.setup("/temp target:Wren amount:7", "/damage target:Wren amount:9")
    injuries.has("Wren", temp=0, hp=18)


@rule("temp-expiry")
def test_temporary_hp_end_with_a_rest_or_their_rounds(injuries):
    injuries.setup("/temp target:Wren amount:6", "/temp target:Tam amount:6 lasting:True", "/rest kind:short")
    injuries.has("Wren", temp=0)
    injuries.has("Tam", temp=6)
    injuries.setup("/temp target:Wren amount:6 rounds:2", "/time amount:1 unit:rounds")
    injuries.has("Wren", temp=6)
    injuries.gm("/time amount:1 unit:rounds")
    injuries.has("Wren", temp=0)


@rule("temp-at-zero")
def test_temporary_hp_at_zero_shield_but_do_not_lift(wounds):
    wounds.setup("/damage target:Wren amount:20", "/temp target:Wren amount:5")
    assert "impaired" in wounds.conditions("Wren")
    wounds.gm.without_dice("/damage target:Wren amount:5")
    wounds.has("Wren", wounds=0, temp=0)


@rule("new-level")
def test_a_mistyped_level_neither_heals_nor_kills(wounds):
    wounds.player(
        "/character build name:Ione race_attributes:3 3 class_attributes:0 race_per_level:3"
        " class_per_level:4 level:4"
    )
    wounds.setup("/damage target:Ione amount:25", "/character edit target:Ione level:1")
    wounds.gm("/character edit target:Ione level:4")
    wounds.has("Ione", hp=5, full_hp=30)
    wounds.gm("/damage target:Ione amount:15")
    wounds.gm.refused("/character edit target:Ione level:1", "would kill")


@rule("temp-no-stack", "temp-expiry")
def test_a_pool_keeps_its_own_duration(either):
    either.setup("/temp target:Wren amount:6 lasting:True", "/temp target:Wren amount:5 rounds:1")
    either.setup("/rest kind:short")
    either.has("Wren", temp=6)
    either.setup("/temp target:Wren amount:7 rounds:2", "/damage target:Wren amount:7")
    either.has("Wren", temp=0, temp_until=None, temp_lasting=False)


@rule("healing", "rounding")
def test_healing_that_rolls_below_zero_does_no_harm(either):
    either.gm("/damage target:Wren amount:5")
    either.gm("/heal target:Wren amount:1d4-3", 1)
    either.gm("/temp target:Wren amount:1d4-3", 1)
    either.has("Wren", hp=15, temp=0)


@rule("concentration-unconscious")
@pytest.mark.parametrize(
    "harm",
    [
        "/condition add target:Wren condition:mostly dead",
        "/condition add target:Wren condition:dead",
        "/character edit target:Wren blood_loss:5",
    ],
)
def test_every_way_of_passing_out_ends_concentration(wounds, harm):
    wounds.setup("/condition add target:Wren condition:concentrating", harm)
    assert not wounds.creature("Wren").has("concentrating")
