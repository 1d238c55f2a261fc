"""The connection to Discord: compression, outages, and what a resume replays."""

import pytest

from tests.support.loopback import Fault
from tests.support.process import eventually

HIT = "/damage target:Wren amount:7"
UNKNOWN_INTERACTION = 10062


async def test_a_compressed_gateway_plays_and_resumes(idle):
    idle.server.compressing = True
    await idle.start()
    channel = idle.channel()
    await channel("/campaign start")
    await channel("/character create name:Éowyn🗡 hp:500")
    await idle.server.ask_to_resume()
    assert "Éowyn🗡" in await channel("/sheet")
    assert (idle.server.compressed_connections, idle.server.logins) == (2, 1)


@pytest.mark.constants({"bot.app.gateway.LONGEST_PAUSE": 0.01})
async def test_the_pause_between_reconnections_stops_growing(idle):
    """Without a cap, twenty failures would take about two hours."""
    await idle.start()
    idle.server.faults.append(outage := Fault("GET", "/socket", 503, times=20))
    await idle.server.ask_to_resume()
    assert not outage.times
    reply = await idle.channel()("/party")
    assert ("no campaign" in reply, reply.deferred) == (True, False)


async def test_replayed_commands_count_only_if_discord_still_waits_for_them(bot, channel):
    """Nothing newer has arrived, so their ids can't show their age."""
    for _ in range(3):
        expired, _ = channel.missed(HIT)
        bot.server.faults.append(Fault("POST", f"/{expired}/callback", 404, UNKNOWN_INTERACTION))
    _, retyped = channel.missed(HIT)
    await bot.server.ask_to_resume()
    assert "493/500" in await retyped
    await eventually(lambda: channel.posts() and not any(fault.times for fault in bot.server.faults))
    assert ["493/500" in post for post in channel.posts()] == [True]
    later = await channel(HIT)
    assert ("486/500" in later, later.deferred) == (True, False)


async def test_a_command_much_older_than_another_changes_nothing(bot, channel):
    late, _ = channel.missed(HIT)
    bot.server.pass_time(10)
    await channel(HIT)
    await bot.server.emit("INTERACTION_CREATE", bot.server.missed.pop())
    assert "492/500" in await channel("/damage target:Wren amount:1")
    assert not bot.server.responses[late]


async def test_the_hosts_clock_may_be_years_behind_or_ahead(bot, channel):
    """The loopback's ids begin in 2015."""
    assert "493/500" in await channel(HIT)
    bot.server.pass_time(40 * 365 * 86_400)
    assert "486/500" in await channel(HIT)
