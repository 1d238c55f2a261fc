"""Trackers that can't be edited for a while, and links to threads that have gone."""

import asyncio
import signal

import pytest

from tests.support.forked import TRACKER_INTERVAL
from tests.support.loopback import Fault, text_channel, thread
from tests.support.process import eventually

HIT = "/damage target:Wren amount:7"
ARCHIVED, LOCKED = (400, 50083), (403, 160005)


async def tracker_in(place):
    await place("/fight start")
    (tracker,) = await eventually(lambda: [post for post in place.posts() if post.pinned])
    return tracker


def shut(bot, place, refusal):
    """Discord refuses every edit there, until the fault that this returns is removed."""
    bot.server.faults.append(fault := Fault("PATCH", f"^/channels/{place.id}/", *refusal, times=99))
    return fault


async def closed(tracker):
    await eventually(lambda: not tracker.pinned)
    assert (tracker.text, tracker.buttons) == ("This fight is over.", {})


async def test_a_tracker_that_takes_no_last_edit_is_deleted(bot, channel):
    await tracker_in(channel)
    shut(bot, channel, (429, 30046))
    await channel("/fight end")
    await eventually(lambda: not channel.posts())


@pytest.mark.parametrize("refusal", [ARCHIVED, LOCKED], ids=["archived", "locked"])
@pytest.mark.parametrize("then", ["reopened", "used", "restarted", "another fight"])
async def test_a_tracker_in_a_shut_thread_is_closed_once_it_can_be(bot, channel, refusal, then):
    tracker = await tracker_in(aside := channel.thread())
    fault = shut(bot, aside, refusal)
    await channel("/fight end")
    await eventually(lambda: fault.times == 98)
    if then == "another fight":
        later = await tracker_in(channel)
    await asyncio.sleep(3 * TRACKER_INTERVAL)
    assert (fault.times, tracker.pinned) == (98, True)
    bot.server.faults.remove(fault)
    if then == "used":
        await aside("/party")
    elif then == "restarted":
        await bot.stop(signal.SIGTERM)
        await bot.start()
    else:
        await bot.server.emit("THREAD_UPDATE", thread(aside.id, channel.id))
    await closed(tracker)
    assert then != "another fight" or "Next" in later.buttons


async def test_a_locked_thread_is_asked_once_and_catches_up_when_it_opens(bot, channel):
    tracker = await tracker_in(aside := channel.thread())
    fault, earlier = shut(bot, aside, LOCKED), len(bot.server.requests)
    for _ in range(3):
        await channel(HIT)
        await eventually(lambda: "could not be updated" in bot.log)
        await bot.server.emit("THREAD_UPDATE", thread(aside.id, channel.id, locked=True))
        await asyncio.sleep(2 * TRACKER_INTERVAL)
    assert [method for method, path in bot.server.requests[earlier:] if "/channels/" in path] == ["PATCH"]
    bot.server.faults.remove(fault)
    await bot.server.emit("THREAD_UPDATE", thread(aside.id, channel.id))
    await eventually(lambda: "479/500" in tracker)


async def test_a_deleted_channel_takes_the_links_of_its_threads_with_it(bot):
    older, doomed = bot.channel(), bot.channel()
    unseen, kept, inside = bot.channel(), bot.channel(), doomed.thread()
    await (home := bot.channel())("/campaign start name:Road")
    for place in (older, unseen, kept, inside):
        assert not (await place("/campaign link", campaign="Road")).refused
    bot.server.faults += [
        Fault("GET", f"^/channels/{unseen.id}$", 403, 50001),
        gone := Fault("GET", f"^/channels/{inside.id}$", 404, 10003),
    ]
    await bot.server.emit("CHANNEL_DELETE", text_channel(doomed.id))
    await eventually(lambda: not gone.times)
    async with asyncio.timeout(10):
        while str(inside.id) in (listing := await home("/campaign list")):
            await asyncio.sleep(0.01)
    assert all(str(place.id) in listing for place in (older, unseen, kept))
    assert ("GET", f"/channels/{older.id}") not in bot.server.requests
