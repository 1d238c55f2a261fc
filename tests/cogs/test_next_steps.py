"""No message is a dead end, and none offers a button that would be refused."""

import pytest


@pytest.fixture
async def armed(fight):
    """In order: Wren, Ogre, Tam. It is Wren's turn."""
    await fight.setup(
        "/ability add target:Wren name:Axe to_hit:4 amount:4",
        "/ability add target:Ogre name:Club to_hit:9 amount:1",
        "/ability add target:Tam name:Mend amount:2 heals:True",
    )
    return fight


async def test_a_refusal_carries_its_readers_own_next_step(armed):
    mistake = "/damage target:Nobody amount:1"
    assert (await armed.other.refused(mistake)).buttons == []
    assert (await armed.gm.refused(mistake)).buttons == ["Next", "More"]
    refusal = await armed.player.refused(mistake)
    assert refusal.buttons == ["Axe", "Next", "More"]
    assert (await armed.player.click(refusal, "Next")).heading == "Ogre's turn"
    assert (await armed.gm.refused(mistake)).buttons == ["Next", "Auto", "More"]


async def test_notes_and_cards_in_a_fight_lead_on(armed):
    turn = await armed.setup("/next", "/next auto:True")
    for note in (await armed.other.click(turn, "Rolls"), await armed.other.more(turn, "Sheet")):
        assert note.buttons[-3:] == ["Mend", "Next", "More"]
    for line in ("/party", "/roll dice:d20", "/log", "/fight show"):
        assert (await armed.gm(line)).buttons[-2:] == ["Next", "More"]
    kill = await armed.other("/damage target:Ogre amount:99")
    assert "End fight" in (await armed.gm.more(kill, "GM view")).buttons
    assert "End fight" in armed.trackers()[0].buttons
    assert "End fight" not in (await armed.other("/fight show")).buttons


async def test_a_check_that_waits_outside_a_fight_is_offered_to_its_player(wounds):
    await wounds.setup("/campaign set setting:checks value:ask", "/damage target:Wren amount:22")
    assert "Roll: Wren" not in (await wounds.other("/log")).buttons
    assert not (await wounds.player.click(await wounds.player("/log"), "Roll: Wren")).private


async def test_someone_who_may_not_press_is_offered_nothing(armed):
    turn = await armed.setup("/next", "/next")
    armed.deny("use_application_commands", to=armed.other)
    assert (await armed.other.refused((turn, "Next"), "permission")).buttons == []


async def test_revive_is_offered_only_while_a_friend_can_try(armed):
    assert "Revive" in (await armed.setup("/condition add target:Wren condition:mostly dead")).buttons
    both = await armed.setup("/condition add target:Tam condition:mostly dead")
    assert not [label for label in both.buttons if "Revive" in label]
    assert "End fight" in both.buttons


async def test_a_healer_is_told_who_must_roll_first(armed):
    turn = await armed.setup(
        "/campaign set setting:checks value:ask", "/next", "/damage target:Wren amount:22", "/next"
    )
    choice = await armed.other.more(turn, "Mend")
    assert choice.buttons == ["Tam"]
    assert "Wren has a check to roll first" in choice


async def test_a_fight_that_leaves_someone_bleeding_says_why_no_rest_is_offered(armed):
    ended = await armed.setup("/effect add target:Tam kind:bleed amount:1", "/fight end")
    assert "Before a rest, stop what still harms Tam" in ended
    assert "Short rest" not in ended.buttons


async def test_a_rest_is_offered_if_regeneration_will_stop_the_bleeding(fight):
    await fight.setup(
        "/effect add target:Tam kind:regeneration amount:1", "/effect add target:Tam kind:bleed amount:1"
    )
    ended = await fight.gm("/fight end")
    assert "Before a rest" not in ended
    assert "rid of Bleed" in await fight.gm.click(ended, "Short rest")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("/use ability:Sneak target:Tam", "adds to a hit"),
        ("/condition add target:Pip condition:prone", "Dead"),
    ],
)
async def test_nobody_is_asked_to_allow_what_would_be_refused(armed, line, cause):
    await armed.other("/character create name:Pip hp:3")
    await armed.setup(
        "/ability add target:Wren name:Sneak amount:2 on:hit", "/condition add target:Pip condition:dead"
    )
    await armed.player.refused(line, cause)


async def test_a_first_attack_is_aimed_at_the_foe_that_a_friend_struck(armed):
    await armed.setup(
        "/monster add name:Imp hp:9 count:2",
        "/ability add target:Tam name:Knife amount:1",
        "/ability add target:Wren name:Blast amount:1 save:sdf 9",
        "/attack target:Imp 2 with:Axe by:Wren",
        "/attack target:Ogre, Imp 1 with:Blast by:Wren",
    )
    while (turn := await armed.gm("/next")).heading != "Tam's turn":
        pass
    assert turn.buttons[0] == "Knife → Imp 2"
    assert "Knife" in turn.buttons


async def test_what_would_wrap_on_a_phone_moves_up_or_behind_more(armed):
    def rows(said):
        parts = said.message.components[0].to_dict()["components"]
        return [[button["label"] for button in part["components"]] for part in parts if "components" in part]

    assert rows(await armed.setup("/next", "/next auto:True")) == [
        ["Mend", "Rolls"],
        ["Next", "Auto", "Undo", "More"],
    ]
    await armed.setup(
        "/ability add target:Tam name:Fireball amount:1", "/ability add target:Tam name:Longbow amount:1"
    )
    crowded = await armed.setup("/next", "/next", "/next auto:True")
    assert rows(crowded) == [["Mend", "Fireball", "Longbow"], ["Next", "Auto", "Undo", "More"]]
    assert "Club: 1d20" in await armed.other.more(crowded, "Rolls")
