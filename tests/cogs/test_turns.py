import pytest

from tests.support.simulator import as_filled


@pytest.mark.rule("initiative")
async def test_turns_follow_initiative_and_skip_the_dead(fight):
    assert await fight.pass_turns(3) == [(1, "Ogre"), (1, "Tam"), (2, "Wren")]
    await fight.gm("/damage target:Ogre amount:30")
    assert await fight.pass_turns(2) == [(2, "Tam"), (3, "Wren")]


async def test_players_end_only_their_own_turn_and_a_stale_click_does_nothing(fight):
    await fight.other.refused((fight.opening, "Next"), "turn of Wren")
    await fight.other.refused("/next", "turn of Wren")
    await fight.player.more(fight.opening, "Next, no strain")
    await fight.has("Wren", strain=0)
    await fight.gm.refused((fight.opening, "Next"), "That turn is over")
    await fight.gm("/undo")
    await fight.player.click(fight.opening, "Next")
    await fight.has("Wren", strain=1)


async def test_a_turn_pings_only_the_player_awaited(fight):
    assert fight.pinged(fight.opening) == [fight.player.id]
    assert not fight.pinged(await fight.gm("/next"))
    await fight.gm("/campaign set setting:pings value:off")
    assert not fight.pinged(await fight.gm("/next"))


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ("/fight order target:Wren initiative:-9", [(1, "Ogre"), (1, "Tam"), (2, "Ogre")]),
        ("/fight order target:Tam initiative:99", [(1, "Ogre"), (1, "Tam"), (2, "Tam")]),
        ("/fight order target:Ogre initiative:-9", [(1, "Ogre"), (1, "Tam"), (2, "Wren")]),
        ("/monster add name:Imp hp:5 initiative:50", [(1, "Ogre"), (1, "Imp"), (1, "Tam")]),
        ("/condition add target:Ogre condition:dead", [(1, "Ogre"), (1, "Tam"), (2, "Wren")]),
        ("/monster remove target:Ogre", [(1, "Tam"), (2, "Wren"), (2, "Tam")]),
        ("/monster reveal target:Ogre level:hidden", [(1, "Tam"), (2, "Wren"), (2, "Tam")]),
        ("/character edit target:Tam away:True", [(1, "Ogre"), (2, "Wren"), (2, "Ogre")]),
    ],
)
async def test_changes_in_mid_turn_skip_nobody_and_repeat_nobody(fight, change, expected):
    await fight.setup("/next", change)
    assert [await fight.acting(), *await fight.pass_turns(2)] == expected


async def test_removing_the_last_actor_ends_the_round_once(fight):
    await fight.setup(
        "/effect add target:Wren kind:bleed amount:2", "/next", "/next", "/fight leave target:Tam"
    )
    assert await fight.acting() == (2, "Wren")
    await fight.has("Wren", hp=18)
    await fight.gm("/fight join target:Tam initiative:15")
    assert await fight.pass_turns(1) == [(2, "Tam")]


async def test_with_nobody_alive_the_fight_waits(fight):
    await fight.gm("/condition add target:all condition:dead")
    assert "Nobody is left alive" in await fight.gm("/next")
    await fight.gm.refused("/next", "Nobody in the fight is alive")
    assert "Tam's turn" in await fight.gm("/condition remove target:Tam condition:dead")


@pytest.mark.rule("initiative")
async def test_turns_by_side(wounds):
    await wounds.setup(
        "/campaign set setting:turns value:sides", "/monster add name:Imp hp:5 count:2 initiative:9"
    )
    opening = await wounds.gm("/fight start")
    assert "party's turn" in opening
    assert wounds.pinged(opening) == [wounds.player.id, wounds.other.id]
    await wounds.other.click(opening, "Next")
    await wounds.other.refused((opening, "Next"), "turn of Wren")
    assert "monsters' turn" in await wounds.player.click(opening, "Next")
    await wounds.gm("/next target:Imp 2")
    assert await wounds.acting() == (1, "Imp 1")
    assert await wounds.pass_turns(1) == [(2, "Wren", "Tam")]
    await wounds.has("Tam", strain=1)


async def test_a_turn_is_played_by_button(fight):
    await fight.setup(
        "/condition add target:Tam condition:prone", "/damage target:Ogre amount:1d8+1 fire by:Tam", "/next"
    )
    turn = await fight.gm("/next")
    await fight.player.refused((turn, "Stand up"), "their player")
    assert "no longer Prone" in await fight.other.click(turn, "Stand up")
    sheet = await fight.other.more(turn, "Sheet")
    assert (sheet.private, sheet.heading) == (True, "Tam")
    form = await fight.other.click(turn, "Attack")
    assert as_filled(form) == {"target": ["Ogre"], "amount": "1d8+1 fire", "to_hit": ""}
    await fight.other.fill(form, 2)
    await fight.has("Ogre", hp=18)


async def test_too_many_foes_for_a_menu_are_typed(fight):
    await fight.gm("/monster add name:Imp hp:5 count:30")
    form = await fight.player.click(fight.opening, "Attack")
    await fight.player.submit(form, target="imp 30, ogre", amount="2")
    await fight.has("Imp 30", hp=3)


async def test_the_absent_are_left_out(wounds):
    await wounds.other("/character edit away:True")
    await wounds.setup("/fight start", "/damage target:party amount:1")
    await wounds.has("Tam", hp=20, order=None)
    assert "away" in await wounds.gm("/party")


async def test_ending_a_fight_can_be_undone(fight):
    await fight.setup("/damage target:Ogre amount:30", "/next")
    before = (await fight.stored()).campaign
    await fight.gm.click(await fight.gm("/fight end"), "Undo")
    assert (await fight.stored()).campaign == before
    (tracker,) = fight.trackers()
    assert "Tam's turn" in tracker


async def test_delaying_and_stepping_in_by_command(fight):
    await fight.other.refused("/delay", "turn of Wren")
    await fight.other.refused("/delay target:Wren", "their player")
    await fight.gm.refused("/delay target:Tam", "Only whoever is acting")
    await fight.player("/delay")
    await fight.gm("/next")
    await fight.restart()
    await fight.player("/delay")
    assert await fight.acting() == (1, "Wren")
    assert await fight.pass_turns(4) == [(1, "Tam"), (2, "Ogre"), (2, "Wren"), (2, "Tam")]
    await fight.other.refused("/delay", "nothing to wait for")
    await fight.has("Wren", strain=2)


async def test_delaying_by_button_and_one_who_never_steps_in_acts_last(fight):
    more = await fight.player.click(fight.opening, "More")
    turn = await fight.player.click(more, "Delay")
    await fight.player.refused((more, "Delay"), "That turn is over")
    await fight.other.refused((turn, "Step in: Wren"), "their player")
    await fight.player.click(turn, "Step in: Wren")
    await fight.player.refused((turn, "Step in: Wren"), "no longer waiting")
    assert await fight.acting() == (1, "Wren")
    await fight.gm("/undo")
    assert await fight.pass_turns(3) == [(1, "Tam"), (1, "Wren"), (2, "Ogre")]


async def test_by_side_a_second_tap_on_delay_does_not_step_back_in(wounds):
    opening = await wounds.setup(
        "/campaign set setting:turns value:sides", "/monster add name:Imp hp:5", "/fight start"
    )
    more = await wounds.player.click(opening, "More")
    await wounds.player.click(more, "Delay")
    await wounds.player.refused((more, "Delay"), "turn of Tam")


async def test_a_fight_is_named_by_the_gm_or_after_its_chief_foe(wounds):
    await wounds.setup("/monster add name:Imp hp:3", "/monster add name:Ogre hp:30")
    assert "the ogre" in await wounds.gm("/fight start")
    await wounds.gm.refused("/fight start", "under way")
    await wounds.setup("/undo", "/monster edit target:Ogre group:Toll Bridge")
    assert "The fight with the ogre begins" in await wounds.gm("/fight start group:toll")
    await wounds.setup("/undo", "/fight start name:The Long Night")
    assert "The Long Night" in await wounds.gm("/fight end")


async def test_end_fight_and_the_rests_after_it_count_once_and_are_the_gms(fight):
    await fight.setup("/damage target:Wren amount:9")
    won = await fight.player("/damage target:Ogre amount:30")
    await fight.player.refused((won, "End fight"), "Only a GM")
    recap = await fight.gm.click(won, "End fight")
    await fight.gm.refused((won, "End fight"), "No fight")
    await fight.player.refused((recap, "Short rest"), "Only a GM")
    await fight.gm.click(recap, "Short rest", 3)
    await fight.has("Wren", hp=14)
    await fight.gm.refused((recap, "Short rest"), "moved on")
    await fight.gm("/undo")
    await fight.gm.click(recap, "Long rest")
    await fight.has("Wren", hp=20)
    await fight.gm("/fight start")
    await fight.gm.refused((won, "End fight"), "That fight is over")


async def test_by_side_what_was_given_after_the_foes_lasts_until_the_next_round_ends(wounds):
    await wounds.setup(
        "/campaign set setting:turns value:sides", "/monster add name:Ogre hp:50", "/fight start"
    )
    await wounds.setup("/delay target:Wren", "/next", "/next")
    assert "for 1 round" in await wounds.gm("/condition add target:Ogre condition:dazed rounds:1")
    await wounds.gm("/next")
    assert "Dazed until the round ends" in await wounds.gm("/sheet target:Ogre")
