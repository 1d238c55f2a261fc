"""Discord fails, refuses or rate-limits."""

import asyncio
import itertools

import pytest

from tests.support.loopback import TOKEN, Fault
from tests.support.process import eventually

TRACKER = r"/messages/\d+$"


async def counted_once(channel):
    assert "HP 493/500" in await channel("/sheet")
    assert (await channel("/log")).text.count("takes 7") == 1


@pytest.mark.parametrize("status", [429, 502])
async def test_a_reply_that_fails_once_is_sent_again(bot, channel, status):
    bot.server.faults.append(Fault("POST", "/callback", status))
    assert "493/500" in await channel("/damage target:Wren amount:7")
    await counted_once(channel)


async def test_a_reply_that_discord_will_not_take_goes_to_the_channel(bot, channel):
    bot.server.faults.append(Fault("POST", "/callback", 404, 10062))
    lost = asyncio.create_task(channel("/damage target:Wren amount:7"))
    (post,) = await eventually(channel.posts)
    lost.cancel()
    assert "493/500" in post
    await counted_once(channel)


async def test_a_private_reply_that_fails_is_not_made_public(bot, channel):
    bot.server.faults.append(Fault("POST", "/callback", 404, 10062))
    lost = asyncio.create_task(channel("/monster add name:Lurker hp:9 hidden:True"))
    await eventually(lambda: "did not take a reply" in bot.log)
    lost.cancel()
    assert "Lurker" in await channel("/log")
    assert not channel.posts()


async def test_a_gm_is_told_when_the_table_could_not_be(bot, channel):
    bot.server.faults.append(Fault("POST", r"^/channels/\d+/messages$", 403, 50013))
    await channel("/monster add name:Ogre hp:9")
    (warning,) = await eventually(lambda: list(bot.server.posts.values()))
    assert warning.private
    assert "Send Messages" in warning
    assert "Injected, for Bot [token]" in bot.log
    assert TOKEN not in bot.log


async def test_the_tracker_works_unpinned_and_is_edited_about_once_a_second(bot, channel):
    bot.server.faults.append(Fault("PUT", "/pins/", 403, 50013))
    await channel("/fight start")
    (tracker,) = await eventually(channel.posts)
    for _ in range(25):
        await channel("/damage target:Wren amount:1")
        await asyncio.sleep(0.05)
    await eventually(lambda: "475/500" in tracker)
    assert len(tracker.edited_at) >= 2
    assert all(later - earlier > 0.9 for earlier, later in itertools.pairwise(tracker.edited_at))


@pytest.mark.parametrize(
    ("status", "code"), [(429, 0), (503, 0), (404, 10008), (400, 50083), (400, 30046)],
    ids=["rate-limited", "unavailable", "deleted", "archived", "edited too often"],
)  # fmt: skip
async def test_the_tracker_ends_up_current_after_a_failed_edit(bot, channel, status, code):
    await channel("/fight start")
    await eventually(channel.posts)
    bot.server.faults.append(fault := Fault("PATCH", TRACKER, status, code))
    await channel("/damage target:Wren amount:7")
    await eventually(lambda: ["493/500" in post for post in channel.posts()] == [True])
    assert not fault.times
    await counted_once(channel)


async def test_a_forbidden_tracker_is_tried_again_at_the_next_action(bot, channel):
    bot.server.faults.append(fault := Fault("POST", r"^/channels/\d+/messages$", 403, 50013))
    await channel("/fight start")
    await eventually(lambda: not fault.times)
    await channel("/damage target:Wren amount:7")
    await eventually(lambda: any("493/500" in post for post in channel.posts()))
