"""The push notification for a Components V2 message has no text, so an idle player gets a plain ping."""


def wait(table, minutes):
    table.env.backend.advance_clock(60 * minutes)


async def test_a_player_who_is_at_the_table_is_pinged_by_the_turn_itself(fight):
    await fight.gm("/next")
    wait(fight, 2)
    turn = await fight.gm("/next")
    assert (list(fight.pinged(turn)), fight.pings()) == ([fight.other.id], [])


async def test_an_idle_player_is_pinged_once_and_told_whose_turn_it_is(fight):
    await fight.gm("/next")
    wait(fight, 4)
    turn = await fight.gm("/next")
    assert not fight.pinged(turn)
    assert fight.pings() == [(f"<@{fight.other.id}> Tam's turn", [fight.other.id])]


async def test_the_ping_names_the_turn_when_a_death_heads_the_message(fight):
    await fight.gm("/effect add target:Ogre kind:bleed amount:99")
    await fight.pass_turns(2)
    wait(fight, 4)
    turn = await fight.gm("/next")
    assert "Ogre" in turn.heading
    assert fight.pings() == [(f"<@{fight.player.id}> Wren's turn", [fight.player.id])]


async def test_an_idle_player_is_told_of_a_request(wounds):
    wait(wounds, 4)
    request = await wounds.player.asks("/damage target:Tam amount:3")
    ((text, notified),) = wounds.pings()
    assert (request.heading in text, notified) == (True, [wounds.other.id])


async def test_where_the_bot_cannot_post_the_turn_keeps_its_own_ping(fight):
    fight.deny("send_messages")
    await fight.gm("/next")
    wait(fight, 4)
    turn = await fight.gm("/next")
    assert (list(fight.pinged(turn)), fight.pings()) == ([fight.other.id], [])


async def test_nobody_is_pinged_when_pings_are_off(fight):
    await fight.gm("/campaign set setting:pings value:off")
    wait(fight, 4)
    await fight.pass_turns(3)
    assert not fight.pings()
