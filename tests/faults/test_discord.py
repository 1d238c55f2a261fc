"""Discord fails, refuses or rate-limits."""

import asyncio
import itertools
import json
import signal
import sqlite3
from contextlib import closing

import pytest

from tests.support.forked import TRACKER_INTERVAL
from tests.support.loopback import BOT, TOKEN, Fault
from tests.support.process import eventually

TRACKER = r"/messages/\d+$"


async def counted_once(channel):
    assert "HP 493/500" in await channel("/sheet")
    assert (await channel("/log")).text.count("takes 7") == 1


@pytest.mark.parametrize("status", [429, 502, 0])
async def test_a_reply_that_fails_once_is_sent_again(bot, channel, status):
    bot.server.faults.append(Fault("POST", "/callback", status))
    assert "493/500" in await channel("/damage target:Wren amount:7")
    await counted_once(channel)


async def test_a_reply_pings_only_whose_turn_it_is(channel):
    hit = await channel("/damage target:Wren amount:7 by:@everyone")
    assert (hit.data["allowed_mentions"], hit.private) == ({"parse": []}, False)
    turn = await channel("/fight start")
    (pinged,) = turn.data["allowed_mentions"]["users"]
    assert f"<@{pinged}>" in json.dumps(turn.data["components"])
    assert turn.data["allowed_mentions"]["parse"] == []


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


async def test_a_post_that_is_refused_despite_the_permissions_goes_as_a_follow_up(bot, channel):
    bot.server.faults.append(Fault("POST", r"^/channels/\d+/messages$", 403, 50001))
    await channel("/monster add name:Ogre hp:9")
    await eventually(lambda: len(bot.server.posts) == 2)
    share, notice = bot.server.posts.values()
    assert ("Ogre" in share, share.private) == (True, False)
    assert ("private thread" in notice, notice.private) == (True, True)
    assert "Injected, for Bot [token]" in bot.log
    assert TOKEN not in bot.log


async def test_the_tracker_works_unpinned_and_is_edited_at_most_once_an_interval(bot, channel):
    bot.server.faults.append(Fault("PUT", "/pins/", 403, 50013))
    await channel("/character edit hp:100000")
    await channel("/fight start")
    (tracker,) = await eventually(channel.posts)
    hp = 100_000
    while len(tracker.edited_at) < 3:
        await channel("/damage target:Wren amount:1")
        hp -= 1
    await eventually(lambda: f"{hp}/100000" in tracker.text.replace(",", ""))
    gaps = [later - earlier for earlier, later in itertools.pairwise(tracker.edited_at)]
    assert min(gaps) > 0.9 * TRACKER_INTERVAL


@pytest.mark.parametrize(
    ("status", "code"), [(429, 0), (503, 0), (404, 10008), (400, 50083), (429, 30046)],
    ids=["rate-limited", "unavailable", "deleted", "archived", "edited too often"],
)  # fmt: skip
async def test_the_tracker_ends_up_current_after_a_failed_edit(bot, channel, status, code):
    await channel("/fight start")
    before = await eventually(channel.posts)
    bot.server.faults.append(fault := Fault("PATCH", TRACKER, status, code))
    await channel("/damage target:Wren amount:7")
    await eventually(lambda: ["493/500" in post for post in channel.posts()] == [True])
    assert not fault.times
    assert (channel.posts() == before) == (not code)
    await counted_once(channel)


@pytest.mark.parametrize("lands", [False, True], ids=["lost", "only its answer lost"])
async def test_a_post_and_a_tracker_that_fail_are_sent_again_and_appear_once(bot, channel, lands):
    fault = Fault("POST", r"^/channels/\d+/messages$", 503, lands=lands)
    bot.server.faults.append(fault)
    await channel("/monster add name:Ogre hp:9")
    await eventually(lambda: not fault.times)
    fault.times = 1
    await channel("/fight start")
    await eventually(lambda: not fault.times)
    await channel("/damage target:Wren amount:7")
    await eventually(lambda: len(channel.posts()) > 1 and any("493/500" in post for post in channel.posts()))
    assert [(post.channel, "Ogre" in post) for post in bot.server.posts.values()] == [(channel.id, True)] * 2


async def test_a_reply_whose_answer_is_lost_is_not_posted_again(bot, channel):
    bot.server.faults.append(Fault("POST", "/callback", 0, lands=True))
    await channel("/damage target:Wren amount:7")
    await bot.stop(signal.SIGTERM)
    assert (bot.server.responses[channel.last_event["id"]], channel.posts()) == (2, [])


async def test_a_reply_with_a_file_is_deferred_first_and_a_failed_upload_is_said(bot, channel):
    export = await channel("/campaign export")
    assert (export.deferred, export.private, len(export.files)) == (True, True, 1)
    bot.server.faults.append(Fault("PATCH", "@original", 413, 40005))
    assert "would not take the file" in await channel("/campaign export")


async def test_a_signal_cuts_a_long_import_short_with_an_answer_and_no_litter(bot, channel):
    document = json.loads(*(await channel("/campaign export")).files.values())
    document["log"] = [document["log"][-1] | {"number": number} for number in range(1, 20_000)]
    file = "long.json", json.dumps(document).encode()
    importing = asyncio.create_task(bot.channel()("/campaign import", file=file))
    with closing(sqlite3.connect(bot.database)) as db:
        await eventually(lambda: db.execute("SELECT 1 FROM log WHERE campaign = 2").fetchone(), 30)
        assert await bot.stop(signal.SIGTERM) == 0
        assert "restarting, and nothing changed" in await importing
        assert db.execute("SELECT id FROM campaigns UNION SELECT campaign FROM log").fetchall() == [(1,)]


async def test_a_server_that_the_bot_has_not_joined_takes_no_campaign(bot, channel):
    (file,) = (await channel("/campaign export")).files.items()
    outside = bot.channel()
    outside.differently = {"guild_id": 404}
    for reply in await outside("/campaign start"), await outside("/campaign import", file=file):
        assert reply.private
        assert f" https://discord.com/oauth2/authorize?client_id={BOT}&" in json.dumps(reply.data)
    assert "no campaign here" in await outside("/party")
