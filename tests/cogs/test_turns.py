import pytest


@pytest.fixture
async def fight(wounds):
    """In order: Wren, Ogre, Tam."""
    await wounds.gm("/monster add name:Ogre hp:30 initiative:4")
    wounds.opening = await wounds.gm("/fight start", 18, 3, 8)
    return wounds


async def acting(table):
    campaign = (await table.stored()).campaign
    return campaign.fight.round, *(campaign.creatures[key].name for key in campaign.fight.acting)


async def turns(table, count):
    order = []
    for _ in range(count):
        await table.gm("/next")
        order.append(await acting(table))
    return order


@pytest.mark.rule("initiative")
async def test_turns_follow_initiative_and_skip_the_dead(fight):
    assert await turns(fight, 3) == [(1, "Ogre"), (1, "Tam"), (2, "Wren")]
    await fight.gm("/damage target:Ogre amount:30")
    assert await turns(fight, 2) == [(2, "Tam"), (3, "Wren")]


async def test_players_end_only_their_own_turn_and_a_stale_click_does_nothing(fight):
    await fight.other.refused((fight.opening, "Next"), "turn of Wren")
    await fight.other.refused("/next", "turn of Wren")
    await fight.player.click(fight.opening, "Next, no strain")
    await fight.has("Wren", strain=0)
    await fight.gm.refused((fight.opening, "Next"), "That turn is over")
    await fight.gm("/undo")
    await fight.player.click(fight.opening, "Next")
    await fight.has("Wren", strain=1)


async def test_a_turn_pings_only_the_player_awaited(fight):
    assert [user.id for user in fight.opening.message.mentions] == [fight.player.id]
    assert not (await fight.gm("/next")).message.content
    await fight.gm("/campaign set setting:pings value:off")
    assert not (await fight.gm("/next")).message.content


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
    assert [await acting(fight), *await turns(fight, 2)] == expected


async def test_removing_the_last_actor_ends_the_round_once(fight):
    await fight.setup(
        "/effect add target:Wren kind:bleed amount:2", "/next", "/next", "/fight leave target:Tam"
    )
    assert await acting(fight) == (2, "Wren")
    await fight.has("Wren", hp=18)
    await fight.gm("/fight join target:Tam initiative:15")
    assert await turns(fight, 1) == [(2, "Tam")]


async def test_with_nobody_alive_the_fight_waits(fight):
    await fight.gm("/condition add target:all condition:dead")
    assert "nobody is left alive" in await fight.gm("/next")
    await fight.gm.refused("/next", "Nobody in the fight is alive")
    assert "Tam's turn" in await fight.gm("/condition remove target:Tam condition:dead")


@pytest.mark.rule("initiative")
async def test_turns_by_side(wounds):
    await wounds.setup(
        "/campaign set setting:turns value:sides", "/monster add name:Imp hp:5 count:2 initiative:9"
    )
    opening = await wounds.gm("/fight start")
    assert "the party's turn" in opening
    assert len(opening.message.mentions) == 2
    await wounds.other.click(opening, "Next")
    await wounds.other.refused((opening, "Next"), "turn of Wren")
    assert "the monsters' turn" in await wounds.player.click(opening, "Next")
    await wounds.gm("/next target:Imp 2")
    assert await acting(wounds) == (1, "Imp 1")
    assert await turns(wounds, 1) == [(2, "Wren", "Tam")]
    await wounds.has("Tam", strain=1)


async def test_a_turn_is_played_by_button(fight):
    await fight.setup(
        "/condition add target:Tam condition:prone", "/damage target:Ogre amount:1d8+1 fire by:Tam", "/next"
    )
    turn = await fight.gm("/next")
    await fight.player.refused((turn, "Stand up"), "their player")
    assert "no longer Prone" in await fight.other.click(turn, "Stand up")
    assert (await fight.other.click(turn, "Sheet")).private
    targets, amount = (
        label["component"] for label in (await fight.other.click(turn, "Attack")).modal["components"]
    )
    assert ([option["label"] for option in targets["options"]], amount["value"]) == (["Ogre"], "1d8+1 fire")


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
