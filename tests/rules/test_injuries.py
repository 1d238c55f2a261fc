import pytest

rule = pytest.mark.rule


@pytest.fixture
async def disabled(injuries):
    await injuries.setup("/damage target:Wren amount:20")
    return injuries


async def held(table):
    return [(injury.severity, injury.boxes) for injury in (await table.creature("Wren")).injuries]


@rule("disabled", "massive-damage")
async def test_the_excess_is_dropped_until_it_is_twice_the_maximum(injuries):
    assert "🎲" not in await injuries.gm("/damage target:Wren amount:39")
    await injuries.has("Wren", hp=0, wounds=0, maximum=20)
    assert await injuries.conditions("Wren") == {"disabled", "bloodied"}
    await injuries.gm("/damage target:Tam amount:40 piercing")
    assert (await injuries.creature("Tam")).death.injury.severity == "lethal"


@rule("check-on-drop")
async def test_the_drop_can_call_for_a_check_with_no_penalty_for_its_size(injuries):
    await injuries.setup("/campaign set setting:check_on_drop value:on")
    await injuries.gm("/damage target:Wren amount:25", 10)
    assert await held(injuries) == [("moderate", 3)]


@rule("resilience-check", "injury-ladder")
@pytest.mark.parametrize(
    ("resilience", "damage", "natural", "expected"),
    [
        (1, 4, 19, []),
        (0, 4, 19, [("moderate", 3)]),
        (0, 4, 10, [("moderate", 3)]),
        (0, 4, 9, [("severe", 6)]),
        (0, 5, 10, [("severe", 6)]),  # 5 is over HV 4
        (0, 5, 9, [("critical", 9)]),
        (-1, 5, 1, [("critical", 9)]),
        (-30, 5, 20, []),
    ],
)
async def test_the_ladder(disabled, resilience, damage, natural, expected):
    await disabled.gm(f"/character edit target:Wren resilience:{resilience}")
    await disabled.gm(f"/damage target:Wren amount:{damage}", natural)
    assert await held(disabled) == expected
    await disabled.has("Wren", death=None)


@rule("injury-ladder")
async def test_injuries_make_the_next_one_worse(disabled):
    await disabled.gm("/damage target:Wren amount:1", 15)
    said = await disabled.gm("/damage target:Wren amount:5 fire", 9)
    assert "9 +0 −10 injuries −10 hit over HV = −11 vs 20: Lethal" in said
    assert await disabled.conditions("Wren") == {"dead"}
    await disabled.gm("/condition remove target:Wren condition:dead")
    assert "Lethal" not in await disabled.player("/sheet")


@rule("injury-keywords")
@pytest.mark.parametrize(
    ("damage_type", "keyword"),
    [("psychic", "Mental"), ("fire", "Physical"), ("custard", "Physical")]
    + [(name, "Spiritual") for name in ("holy", "vile", "entropic", "entaxic")],
)
async def test_keywords(injuries, damage_type, keyword):
    said = await injuries.gm(f"/injury add target:Wren severity:severe type:{damage_type}")
    assert f"(6 boxes, {keyword}, {damage_type})" in said


@rule("injury-boxes")
async def test_severity_follows_the_boxes_and_a_critical_injury_marks(injuries):
    await injuries.setup(
        "/injury add target:Wren severity:critical", "/injury add target:Tam severity:severe"
    )
    for boxes, left in ((2, ("critical", 7)), (1, ("severe", 6)), (3, ("moderate", 3))):
        await injuries.other(f"/injury treat target:Wren boxes:{boxes}")
        assert await held(injuries) == [left]
    assert "lasting mark" in await injuries.other("/injury treat target:Wren boxes:5")
    assert "lasting mark" not in await injuries.other("/injury treat target:Tam boxes:6")
    assert "Lasting marks" in await injuries.player("/sheet")
    await injuries.player.refused("/injury remove target:Wren", "Only a GM")
    await injuries.gm("/injury remove target:Wren")
    await injuries.has("Wren", marks=(), injuries=())


@rule("finish-injuries")
async def test_finishing_is_lethal(injuries):
    await injuries.setup("/condition add target:Wren condition:unconscious")
    assert "Lethal injury" in await injuries.gm("/finish target:Wren type:piercing")
    assert await injuries.conditions("Wren") == {"dead"}


@rule("bleed-check", "bleed-check-only")
async def test_bleeding_out_risks_blood_loss_and_nothing_else(injuries):
    await injuries.setup(
        "/character edit target:Wren current_hp:3 resilience:2",
        "/injury add target:Wren severity:moderate",
        "/effect add target:Wren kind:bleed amount:6",
    )
    await injuries.gm("/time amount:3 unit:rounds", 17, 18, 17)
    await injuries.has("Wren", blood_loss=2)
    assert len(await held(injuries)) == 1


@rule("bleed", "blood-loss", "first-aid")
async def test_blood_loss_brings_unconsciousness_then_death(wounds):
    await wounds.setup(
        "/effect add target:party kind:blood-loss amount:1",
        "/effect add target:party kind:bleed amount:1",
        "/effect add target:party kind:bleed amount:2",
        "/time amount:4 unit:rounds",
    )
    await wounds.has("Wren", hp=12, blood_loss=4, unconscious=False)
    await wounds.gm("/time amount:1 unit:rounds")
    await wounds.player("/effect remove target:Tam kind:blood-loss")
    await wounds.gm("/time amount:2 unit:rounds")
    await wounds.has("Tam", blood_loss=5, unconscious=True, death=None)
    await wounds.has("Wren", blood_loss=7, effects=())
    assert await wounds.conditions("Wren") == {"dead"}


@rule("blood-loss-rest")
async def test_a_long_rest_may_restore_blood(wounds):
    await wounds.setup("/character edit target:Wren blood_loss:3")
    await wounds.gm("/rest kind:long", 14)
    await wounds.gm("/rest kind:long", 15)
    await wounds.has("Wren", blood_loss=2)


@pytest.mark.parametrize(
    ("command", "instead"),
    [
        ("/recover", "/injury treat"),
        ("/revive target:Tam", "/heal"),
        ("/check stat:lif", "resilience"),
    ],
)
async def test_the_other_rules_commands_say_what_to_use(injuries, command, instead):
    await injuries.player.refused(command, instead)


async def test_sheets_and_settings_keep_to_their_rules(wounds):
    await wounds.gm.refused("/injury add target:Wren severity:severe", "/recover")
    await wounds.gm.refused("/campaign set setting:check_on_drop value:on", "no effect")
    assert "Resilience" not in await wounds.player("/sheet")
    await wounds.setup("/campaign set setting:rules value:injuries")
    assert "LIF" not in await wounds.player("/sheet")
    assert "death_limit" not in await wounds.player("/campaign settings")


@pytest.mark.parametrize(
    "harm",
    [
        "/damage target:Tam amount:20",
        "/injury add target:Tam severity:moderate",
        "/condition add target:Tam condition:dead",
    ],
)
async def test_rules_change_only_while_nobody_is_harmed(injuries, harm):
    await injuries.setup("/damage target:Wren amount:19", harm)
    said = await injuries.gm.refused("/campaign set setting:rules value:wounds", "Tam")
    assert "Wren" not in said
