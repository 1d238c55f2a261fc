import pytest

rule = pytest.mark.rule


@rule("hit-points", "bloodied")
async def test_bloodied_begins_at_half(wounds):
    await wounds.gm("/damage target:Wren amount:9")
    assert await wounds.conditions("Wren") == set()
    said = await wounds.gm("/damage target:Wren amount:1")
    await wounds.has("Wren", hp=10)
    assert "Now Bloodied" in said


@rule("bloodied")
async def test_bloodied_follows_the_current_maximum(wounds):
    await wounds.setup("/character edit target:Wren wounds:9 current_hp:6")
    assert await wounds.conditions("Wren") == set()  # 12 is over 11
    await wounds.gm("/damage target:Wren amount:1")
    assert await wounds.conditions("Wren") == {"bloodied"}


@rule("hit-order", "defences", "rounding")
async def test_half_then_reduction_then_resistance_then_temp(wounds):
    await wounds.setup(
        "/defence add target:Wren kind:reduction type:fire amount:3",
        "/defence add target:Wren kind:resistance type:Fire",
        "/temp target:Wren amount:2",
    )
    said = await wounds.gm("/damage target:Wren, Tam amount:29 type:FIRE half:Wren")
    await wounds.has("Wren", hp=17, temp=0)  # 29, 14, 11, 5, 3
    await wounds.has("Tam", hp=0, wounds=9)
    assert "(29, halved: 14, reduced: 11, resisted: 5, past Temp: 3)" in said


@rule("defences", "damage-types")
async def test_immunity_is_to_its_type_alone(wounds):
    await wounds.setup("/defence add target:Wren kind:immunity type:Sorrow, cold")
    await wounds.gm("/damage target:Wren amount:9 sorrow")
    await wounds.gm("/damage target:Wren amount:4 fire")
    await wounds.has("Wren", hp=16)
    await wounds.setup("/defence remove target:Wren type:sorrow", "/damage target:Wren amount:1 sorrow")
    await wounds.has("Wren", hp=15)
    assert "nethercold" in await wounds.gm.suggestions("/damage", "type", "cold")


@rule("rounding")
async def test_a_roll_below_zero_does_not_heal(wounds):
    await wounds.gm("/damage target:Wren amount:5")
    await wounds.gm("/damage target:Wren amount:1d4-3", 1)
    await wounds.has("Wren", hp=15)


async def test_one_roll_serves_every_target(wounds):
    await wounds.gm("/damage target:party amount:2d6 half:all", 3, 4)
    await wounds.has("Wren", hp=17)
    await wounds.has("Tam", hp=17)


@rule("simple-monsters", "monsters-default")
async def test_monsters_die_at_zero_unless_the_gm_says_otherwise(wounds):
    await wounds.setup("/monster add name:Rat hp:4", "/monster add name:Duke hp:4 simple:False")
    await wounds.gm("/damage target:monsters amount:1d6 cold", 6, 3)  # only the Duke checks
    assert (await wounds.creature("Rat")).death.injury.type == "cold"
    await wounds.has("Duke", death=None, wounds=2, strain=1)
    assert "prone" in await wounds.conditions("Duke")
