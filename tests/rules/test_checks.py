import pytest

rule = pytest.mark.rule


@rule("check-roll")
@pytest.mark.parametrize(
    ("lif", "natural", "result"),
    [
        (2, 8, "passed"),
        (2, 7, "failed"),
        (30, 1, "critical failure"),
        (-30, 20, "passed on the highest roll"),
    ],
)
async def test_a_check_passes_at_ten(wounds, lif, natural, result):
    await wounds.setup(f"/character edit target:Wren lif:{lif}")
    assert (await wounds.player("/check stat:lif", natural)).text.endswith(f"vs 10: {result}")


@rule("check-roll")
async def test_house_rules_change_the_check(wounds):
    await wounds.setup(
        "/campaign set setting:check_dice value:2D6", "/campaign set setting:check_target value:7"
    )
    assert "2 (1, 1) +0 = 2 vs 7: critical failure" in await wounds.player("/check stat:sdf", 1, 1)
    assert "vs 7: failed" in await wounds.player("/check stat:sdf", 1, 2)
    await wounds.setup("/campaign set setting:fumble_at value:3")
    assert "critical failure" in await wounds.player("/check stat:sdf", 1, 2)
    assert "+2 bonus = 7 vs 7: passed" in await wounds.player("/check stat:sdf bonus:2", 2, 3)
    await wounds.gm.refused("/check target:Wren stat:sdf die:13", "2 to 12")


@pytest.fixture
async def asking(wounds):
    await wounds.setup("/campaign set setting:checks value:ask", "/character edit target:Wren current_hp:0")
    return wounds


@rule("check-queue")
async def test_checks_wait_in_order_and_hits_add_to_them(asking):
    said = await asking.gm("/damage target:Wren amount:7")
    assert "55% to pass, 5% to fumble" in said
    await asking.gm("/damage target:Wren amount:1")
    await asking.has("Wren", checks_waiting=5)
    assert "SDF 15" in await asking.player.click(said, "Roll", 15)
    await asking.player.refused((said, "Roll"), "settled already")
    said = await asking.player("/check die:12")
    assert "LIF 12 (typed)" in said
    await asking.player.click(said, "Roll all", 10, 10, 10)
    await asking.has("Wren", checks_waiting=0)


@rule("check-queue")
async def test_a_monsters_checks_never_wait(asking):
    await asking.setup("/monster add name:Duke hp:4 simple:False")
    await asking.gm("/damage target:Duke amount:4", 12)
    await asking.has("Duke", checks=())


async def test_players_type_dice_only_when_asked(wounds):
    await wounds.player.refused("/check stat:con die:20", "The bot rolls")
    assert "20 (typed)" in await wounds.gm("/check target:Wren stat:con die:20")


@rule("check-flush")
@pytest.mark.parametrize(
    "command", ["/heal target:Wren amount:3", "/rest kind:long", "/time amount:1 unit:rounds", "/fight end"]
)
async def test_waiting_checks_are_rolled_before_anything_could_dodge_them(asking, command):
    await asking.setup("/fight start", "/damage target:Wren amount:1")
    await asking.gm(command, 10, 2)
    await asking.has("Wren", mostly_dead=True, hp=0)


@rule("check-flush")
async def test_a_rounds_end_rolls_them_only_for_those_it_touches(asking):
    await asking.setup("/fight start", "/damage target:Wren amount:1", "/next", "/next")
    await asking.has("Wren", checks_waiting=2)
    await asking.setup("/effect add target:Wren kind:fast-healing amount:2", "/next")
    await asking.gm("/next", 10, 10)
    await asking.has("Wren", checks_waiting=0, hp=2)


@rule("check-dropped")
async def test_prone_and_death_drop_waiting_checks(asking):
    await asking.setup("/damage target:Wren amount:1", "/damage target:Wren amount:1", "/check die:2")
    assert [check.kind for check in (await asking.creature("Wren")).checks] == ["life", "life"]
    await asking.gm("/check die:1")
    await asking.has("Wren", checks=())


@rule("check-dropped")
async def test_penalties_are_counted_at_the_roll(injuries):
    await injuries.setup(
        "/campaign set setting:checks value:ask",
        "/damage target:Wren amount:20",
        "/damage target:Wren amount:1",
        "/injury add target:Wren severity:moderate",
    )
    assert "15 (typed) +0 −10 injuries = 5 vs 20: Severe" in await injuries.player("/check die:15")


async def test_switching_to_auto_rolls_what_waits(asking):
    await asking.gm("/damage target:Wren amount:1")
    await asking.gm("/campaign set setting:checks value:auto", 10, 10)
    await asking.has("Wren", checks=())
