import asyncio
import signal

from tests.support.flood import flooded
from tests.support.loopback import Fault


async def test_a_repeated_event_counts_once_even_after_a_restart(bot, channel):
    await channel("/damage target:Wren amount:5")
    event = channel.last_event
    await bot.server.emit("INTERACTION_CREATE", event)
    assert "HP 495/500" in await channel("/sheet")
    await bot.stop(signal.SIGKILL)
    await bot.start()
    await bot.server.emit("INTERACTION_CREATE", event)
    assert "494/500" in await channel("/damage target:Wren amount:1")
    assert bot.server.responses[event["id"]] == 1


async def test_a_hundred_hits_at_once_all_land(channel):
    replies = await asyncio.gather(*(channel("/damage target:Wren amount:2") for _ in range(100)))
    assert len({reply.text for reply in replies}) == 100
    assert "HP 300/500" in await channel("/sheet")


async def test_double_clicks_act_once(channel):
    await channel("/campaign set setting:checks value:ask")
    turn = await channel("/fight start")
    for post, label in (
        (turn, "Next"),
        (await channel("/move pace:sprint"), "Roll"),
    ):
        clicks = await asyncio.gather(channel.press(post, label), channel.press(post, label))
        assert sorted(click.private for click in clicks) == [False, True]
    await channel("/damage target:Wren amount:1")
    hit = await channel("/damage target:Wren amount:10")
    await asyncio.gather(channel.press(hit, "Undo"), channel.press(hit, "Undo"))
    assert "HP 499/500" in await channel("/sheet")


async def test_a_gateway_resume_replays_events_harmlessly(bot, channel):
    await channel("/damage target:Wren amount:5")
    event = channel.last_event
    await bot.server.ask_to_resume()
    await bot.server.emit("INTERACTION_CREATE", event)
    assert "494/500" in await channel("/damage target:Wren amount:1")
    assert bot.server.logins == 1


async def test_values_that_discord_should_not_have_sent_are_refused(channel):
    for line, cause in (
        ("/character create name:Tam hp:0", "hp must be from 1 to 100,000"),
        ("/monster add name:Imp hp:1 count:9999999", "count must be from 1 to 50"),
        ("/rest kind:eternal", "kind must be short or long"),
    ):
        reply = await channel(line)
        assert reply.private
        assert cause in reply


async def test_one_users_flood_is_refused_while_other_tables_play_on(bot, channel):
    async with flooded(bot) as flood:
        while not flood.is_throttled:
            assert not (await channel("/damage target:Wren amount:0")).refused
    assert any("still working" in reply for reply in flood.replies)
    assert "499/500" in await channel("/damage target:Wren amount:1")


async def test_a_command_or_button_from_another_version_gets_a_private_answer(bot, channel):
    bot.server.commands.append({"name": "dance"})
    hit = await channel("/damage target:Wren amount:1")
    for reply, advice in (
        (await channel("/dance"), "Reload"),
        (await channel.press_id(hit, "ww:1:dance:0:0"), "slash command"),
    ):
        assert reply.private
        assert advice in reply


async def test_a_file_is_not_fetched_for_someone_who_may_not_use_it(bot, channel):
    bot.server.faults.append(download := Fault("GET", "/uploads/", 404))
    for command, cause in (
        ("/monster import", "Only a GM"),
        ("/warwound table", "Only a GM"),
        ("/campaign import", "played here already"),
    ):
        assert cause in await channel(command, user=66, file=("any.csv", b"Name,HP"))
    assert "no campaign" in await bot.channel()("/character import", file=("any.csv", b"Name,HP"))
    assert download.times == 1
    assert "Attach it again" in await channel("/monster import", file=("any.csv", b"Name,HP"))
