import pytest

rule = pytest.mark.rule


@rule("hp-formula", "new-level")
async def test_hit_points_by_formula(injuries):
    said = await injuries.player(
        "/character build name:Ione race_attributes:14 12 class_attributes:15, 9 race_per_level:3"
        " class_per_level:5 base_bonus:2 level_bonus:1 level:2"
    )
    assert "(14 + 12 + 15 + 9) ÷ 3 + 2 + level 2 × (3 + 5 + 1) = 36" in said
    await injuries.gm("/damage target:Ione amount:10")
    said = await injuries.player("/character edit target:Ione level:3")
    await injuries.has("Ione", full_hp=45, hp=35)
    assert "Full HP 36 → 45" in said
    await injuries.player("/character edit target:Ione class_attributes:16 9")
    await injuries.has("Ione", full_hp=46, hp=36)


@rule("healing-value", "hv-bonus", "healing")
async def test_healing_uses_each_targets_value_and_stops_at_the_maximum(injuries):
    await injuries.setup(
        "/character edit target:Wren hp:44 current_hp:1",
        "/character edit target:Tam hv_bonus:2 current_hp:15",
    )
    said = await injuries.other("/heal target:party amount:2hv+1d6", 3)
    await injuries.has("Wren", hv=8, hp=20)
    await injuries.has("Tam", hv=6, hp=20)
    assert "2 × HV 6 + 1d6 (3); 5 reach the maximum" in said


@rule("stamina")
async def test_stamina_is_burned_where_it_is_tracked(injuries):
    await injuries.setup("/character edit target:Wren stamina:3", "/damage target:party amount:10")
    await injuries.gm("/heal target:party amount:1 stamina:2")
    await injuries.has("Wren", hp=11, stamina=1)
    await injuries.has("Tam", hp=11)
    await injuries.gm.refused("/heal target:party amount:1 stamina:2", "Wren has 1 Stamina")


@rule("healing-ends-bleed")
async def test_healing_ends_bleed_but_not_blood_loss(injuries):
    await injuries.setup(
        "/effect add target:Wren kind:bleed amount:2", "/effect add target:Wren kind:blood-loss amount:1"
    )
    await injuries.gm("/heal target:Wren amount:1")
    assert [effect.kind for effect in (await injuries.creature("Wren")).effects] == ["blood-loss"]


@rule("no-healing-the-dead")
async def test_the_dead_and_mostly_dead_are_not_healed(wounds):
    await wounds.setup(
        "/condition add target:Wren condition:Mostly Dead", "/condition add target:Tam condition:dead"
    )
    await wounds.gm.refused("/heal target:Wren amount:5", "/revive")
    await wounds.gm.refused("/heal target:Tam amount:5", "/condition remove")


@rule("concentration", "concentration-temp")
async def test_a_hit_over_the_healing_value_breaks_concentration(injuries):
    await injuries.setup("/condition add target:Wren condition:concentrating", "/temp target:Wren amount:20")
    await injuries.gm("/damage target:Wren amount:4")
    assert await injuries.conditions("Wren") == {"concentrating"}
    assert "5 damage is over HV 4" in await injuries.gm("/damage target:Wren amount:5")
    assert await injuries.conditions("Wren") == set()
    await injuries.has("Wren", hp=20)


@rule("concentration-unconscious")
async def test_falling_unconscious_ends_concentration(injuries):
    await injuries.setup(
        "/condition add target:Wren condition:concentrating",
        "/condition add target:Wren condition:unconscious",
    )
    assert await injuries.conditions("Wren") == {"unconscious"}


@rule("temp-pool", "temp-no-stack")
async def test_temporary_hp_go_first_and_never_add_up(injuries):
    await injuries.setup("/temp target:Wren amount:6", "/temp target:Wren amount:4")
    await injuries.has("Wren", temp=6)
    await injuries.setup("/temp target:Wren amount:7", "/damage target:Wren amount:9")
    await injuries.has("Wren", temp=0, hp=18)


@rule("temp-expiry")
async def test_temporary_hp_end_with_a_rest_or_their_rounds(injuries):
    await injuries.setup(
        "/temp target:Wren amount:6", "/temp target:Tam amount:6 lasting:True", "/rest kind:short"
    )
    await injuries.has("Wren", temp=0)
    await injuries.has("Tam", temp=6)
    await injuries.setup("/temp target:Wren amount:6 rounds:2", "/time amount:1 unit:rounds")
    await injuries.has("Wren", temp=6)
    await injuries.gm("/time amount:1 unit:rounds")
    await injuries.has("Wren", temp=0)


@rule("temp-at-zero")
async def test_temporary_hp_at_zero_shield_but_do_not_lift(wounds):
    await wounds.setup("/damage target:Wren amount:20", "/temp target:Wren amount:5")
    assert "impaired" in await wounds.conditions("Wren")
    assert "🎲" not in await wounds.gm("/damage target:Wren amount:5")
    await wounds.has("Wren", wounds=0, temp=0)
