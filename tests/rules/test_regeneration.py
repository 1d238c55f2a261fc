import pytest

rule = pytest.mark.rule


@pytest.fixture
async def troll(injuries):
    await injuries.setup(
        "/monster add name:Troll hp:30",
        "/effect add target:Troll kind:regeneration amount:5 overcome_by:fire",
    )
    return injuries


@rule("regeneration", "round-end")
async def test_example_regeneration_10_heals_at_the_end_of_each_round(injuries):
    await injuries.setup(
        "/effect add target:Wren kind:regeneration amount:10",
        "/damage target:Wren amount:15",
        "/fight start",
        "/next",
    )
    await injuries.has("Wren", hp=5)
    assert "HP 5 → 15 (Regeneration 10)" in await injuries.gm("/next")
    await injuries.setup("/next", "/next")
    await injuries.has("Wren", hp=20)


@rule("triggered")
async def test_example_regeneration_fire_5_heals_on_each_exposure(injuries):
    await injuries.setup(
        "/effect add target:Wren kind:regeneration amount:5 trigger:Fire",
        "/damage target:Wren amount:15 cold",
        "/time amount:3 unit:rounds",
    )
    await injuries.has("Wren", hp=5)
    await injuries.gm("/damage target:Wren amount:2 fire")
    await injuries.has("Wren", hp=8)
    await injuries.gm("/damage target:Wren amount:0 fire hazard:True")
    await injuries.has("Wren", hp=13)


@rule("overcome", "return", "return-state")
async def test_example_regeneration_5_overcome_by_fire(troll):
    await troll.setup("/damage target:Troll amount:12 fire", "/time amount:1 unit:rounds")
    await troll.has("Troll", hp=23)
    await troll.gm("/damage target:Troll amount:23 slashing", 2)
    await troll.gm("/time amount:499 unit:rounds")
    assert await troll.conditions("Troll") == {"dead"}
    assert "Troll has returned from death" in await troll.gm("/time amount:1 unit:rounds")
    await troll.has("Troll", hp=30, death=None)
    await troll.setup("/damage target:Troll amount:30 fire", "/time amount:365 unit:days")
    assert await troll.conditions("Troll") == {"dead"}


@rule("overcome", "destroyed", "unhealable", "return-state")
@pytest.mark.parametrize(
    ("killer", "afterwards"),
    [
        ("slashing", "/damage target:Troll amount:1 fire"),
        ("slashing", "/condition add target:Troll condition:destroyed"),
        ("slashing", "/effect remove target:Troll kind:regeneration"),
        ("vile", "/next"),
        ("annihilation", "/next"),
    ],
)
async def test_each_way_to_keep_a_troll_dead(troll, killer, afterwards):
    await troll.setup(
        "/fight start", f"/damage target:Troll amount:30 {killer}", afterwards, "/time amount:9 unit:hours"
    )
    assert await troll.conditions("Troll") >= {"dead"}
    await troll.gm("/fight end")
    assert "Troll" not in await troll.gm("/monster list")


async def test_a_dead_troll_outlives_its_fight_and_only_the_gm_sees_its_clock(troll):
    await troll.setup("/fight start")
    killed = await troll.player("/damage target:Troll amount:30 psychic", 3)
    await troll.gm("/fight end")
    assert "returns in 1d4 = 3 hours" in await troll.gm.click(killed, "GM view")
    assert "returns in 3 hours" in await troll.gm("/sheet target:Troll")
    seen = [*troll.public(), await troll.player("/sheet target:Troll"), await troll.player("/log")]
    assert not [said for said in seen if "return" in said]


@rule("return", "return-state")
async def test_a_character_returns_only_from_physical_harm_with_regeneration_throughout(injuries):
    await injuries.setup(
        "/injury add target:Wren severity:lethal type:psychic",
        "/injury add target:Tam severity:lethal type:cold",
        "/effect add target:party kind:regeneration amount:1 rounds:999",  # 4 hours are rolled: 1,000 rounds
        "/time amount:1 unit:days",
    )
    assert await injuries.conditions("Tam") == {"dead"}
    await injuries.gm("/effect add target:party kind:regeneration amount:1", 1)
    await injuries.gm("/time amount:1 unit:hours")
    await injuries.has("Tam", hp=20)
    assert await injuries.conditions("Wren") == {"dead"}


@rule("return-blood-loss", "regeneration-stops-bleeding")
async def test_one_dead_of_blood_loss_returns_below_seven(injuries):
    await injuries.setup(
        "/effect add target:Wren kind:regeneration amount:1", "/character edit target:Wren blood_loss:8"
    )
    await injuries.gm("/time amount:1 unit:phases")
    assert await injuries.conditions("Wren") == {"dead"}
    await injuries.gm("/time amount:1 unit:phases")
    await injuries.has("Wren", death=None, hp=20, blood_loss=6)


@rule("greatest-only", "regeneration-stops-bleeding")
async def test_the_greatest_source_heals_and_regeneration_still_stops_blood_loss(injuries):
    await injuries.setup(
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
    await injuries.has("Wren", hp=5, blood_loss=0)
    await injuries.setup("/effect remove target:Wren kind:fast-healing", "/time amount:1 unit:rounds")
    await injuries.has("Wren", hp=8, blood_loss=0)


@rule("fast-healing")
async def test_fast_healing_ends_bleed_and_nothing_more(injuries):
    await injuries.setup(
        "/damage target:Wren amount:10",
        "/injury add target:Wren severity:moderate",
        "/effect add target:Wren kind:fast-healing amount:2",
        "/effect add target:Wren kind:bleed amount:5",
        "/effect add target:Wren kind:blood-loss amount:1 rounds:2",
        "/time amount:2 unit:rounds",
    )
    await injuries.has("Wren", hp=14, blood_loss=2)
    await injuries.gm("/time amount:1 unit:days")
    await injuries.has("Wren", blood_loss=2)
    assert (await injuries.creature("Wren")).injuries[0].boxes == 3


@rule("regeneration-mends", "unhealable")
async def test_physical_injuries_mend_by_the_phase_and_marks_fade_in_an_hour(injuries):
    await injuries.setup(
        "/campaign set setting:unhealable_types value:Acid",
        *(
            f"/injury add target:Wren severity:critical type:{kind}"
            for kind in ("slashing", "psychic", "acid")
        ),
        "/effect add target:Wren kind:regeneration amount:1",
        "/time amount:2 unit:phases",
    )
    assert [injury.boxes for injury in (await injuries.creature("Wren")).injuries] == [7, 9, 9]
    await injuries.gm("/time amount:11 unit:phases")
    assert len((await injuries.creature("Wren")).marks) == 1
    await injuries.gm("/time amount:1 unit:phases")
    await injuries.has("Wren", marks=())


@rule("triggered-phase")
async def test_triggered_regeneration_restores_blood_only_in_a_phase_when_it_ran(injuries):
    await injuries.setup(
        "/character edit target:Wren blood_loss:3",
        "/effect add target:Wren kind:regeneration amount:1 trigger:cold",
        "/time amount:1 unit:phases",
        "/effect add target:Wren kind:blood-loss amount:1",
        "/damage target:Wren amount:0 cold",
        "/time amount:3 unit:phases",
    )
    await injuries.has("Wren", blood_loss=2)


@rule("regeneration-wounds", "fast-healing-mostly-dead")
async def test_under_wounds(wounds):
    await wounds.setup(
        "/damage target:party amount:25",
        "/condition add target:party condition:mostly dead",
        "/effect add target:Wren kind:regeneration amount:2",
        "/effect add target:Tam kind:fast-healing amount:2",
        "/time amount:1 unit:rounds",
    )
    await wounds.has("Wren", mostly_dead=False, hp=2)
    await wounds.has("Tam", mostly_dead=True, hp=0)
    await wounds.gm("/time amount:2 unit:phases")
    await wounds.has("Wren", wounds=3, hp=17)
    await wounds.setup("/damage target:Wren amount:90", "/time amount:4 unit:hours")
    await wounds.has("Wren", wounds=0, hp=20, death=None)
