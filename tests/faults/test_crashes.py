import asyncio
import os
import random
import signal
import sqlite3
from contextlib import closing

import pytest

from bot.storage import campaigns, places
from tests.support.process import eventually

KILLS = int(os.environ.get("KILLS", "4"))
FULL_HP = 100_000


async def test_kill_9_under_load_loses_nothing_answered_and_half_applies_nothing(bot):
    channels = [bot.channel() for _ in range(8)]
    for channel in channels:
        for line in (
            "/campaign start",
            *(f"/character create name:{name} hp:{FULL_HP}" for name in ("Wren", "Tam")),
        ):
            await channel(line)
    answered = {channel.id: set() for channel in channels}

    async def strike_forever(channel):
        while True:
            assert not (await channel("/damage target:party amount:1")).private
            answered[channel.id].add(channel.last_event["id"])

    moments = random.Random(9)
    for _ in range(KILLS):
        before = sum(map(len, answered.values()))
        load = [asyncio.create_task(strike_forever(channel)) for channel in channels]
        await eventually(lambda before=before: sum(map(len, answered.values())) > before)
        await asyncio.sleep(moments.uniform(0, 0.1))
        await bot.stop(signal.SIGKILL)
        for task in load:
            task.cancel()
        outcomes = await asyncio.gather(*load, return_exceptions=True)
        assert not [outcome for outcome in outcomes if isinstance(outcome, AssertionError)]
        await bot.start()  # the bot recovers the file, not this test

        with closing(sqlite3.connect(bot.database)) as db:
            assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
            for channel in channels:
                stored = campaigns.load(db, places.campaign_at(db, channel.id))
                logged = {
                    row[0]
                    for row in db.execute("SELECT interaction FROM log WHERE campaign = ?", (stored.id,))
                }
                newest_step = db.execute(
                    "SELECT max(number) FROM steps WHERE campaign = ?", (stored.id,)
                ).fetchone()
                assert answered[channel.id] <= logged
                assert [c.hp for c in stored.campaign.creatures.values()] == [FULL_HP - (len(logged) - 3)] * 2
                assert newest_step == (stored.last_number,)


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
async def test_a_signal_finishes_the_action_under_way_and_closes_the_database(bot, channel, stop):
    with closing(sqlite3.connect(bot.database, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")  # holds the action up
        hit = asyncio.create_task(channel("/damage target:Wren amount:7"))
        await channel("/roll dice:1")  # events arrive in order, so the hit has now begun
        await channel("/roll dice:1")
        bot.running.send_signal(stop)
        await eventually(lambda: "Stopping" in bot.log)
        assert "restarting" in await channel("/damage target:Wren amount:100")
    assert "493/500" in await hit
    assert await bot.running.wait() == 0
    assert not bot.database.with_name("warwounds.db-wal").exists()
    await bot.start()
    assert "HP 493/500" in await channel("/sheet")
    assert bot.server.syncs == 1  # unchanged commands are not registered again


async def test_a_tracker_that_a_crash_left_behind_catches_up(bot, channel):
    await channel("/fight start")
    await eventually(channel.posts)
    await channel("/damage target:Wren amount:7")
    await bot.stop(signal.SIGKILL)
    await bot.start()
    await eventually(lambda: any("493/500" in tracker for tracker in channel.posts()))
