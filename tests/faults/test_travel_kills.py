"""A bring changes two campaigns, and a crash must never leave it half done."""

import asyncio
import os
import random
import signal
import sqlite3
from contextlib import closing

from bot.storage import campaigns, places
from tests.support.process import eventually

KILLS = int(os.environ.get("KILLS", "4"))


def _sheets(bot, channels):
    with closing(sqlite3.connect(bot.database)) as db:
        tables = [campaigns.load(db, places.campaign_at(db, channel.id)).campaign for channel in channels]
    return [creature for table in tables for creature in table.creatures.values()]


async def test_kill_9_during_brings_and_their_undos_leaves_the_character_whole_at_one_table(bot):
    channels = [bot.channel() for _ in range(3)]
    for channel in channels:
        await channel("/campaign start")
    for line in ("/character create name:Wren hp:50", "/damage target:Wren amount:7"):
        await channels[0](line)
    await channels[0]("/warwound add target:Wren warwound:left hand")
    arrivals = []

    async def pull_forever(channel):
        while True:
            if not (said := await channel("/character bring name:Wren")).private:
                arrivals.append(said)
                if len(arrivals) % 3 == 0:
                    await channel.press(said, "Undo")

    moments = random.Random(9)
    for _ in range(KILLS):
        before = len(arrivals)
        load = [asyncio.create_task(pull_forever(channel)) for channel in channels]
        await eventually(lambda before=before: len(arrivals) > before + 3)
        await asyncio.sleep(moments.uniform(0, 0.05))
        await bot.stop(signal.SIGKILL)
        for task in load:
            task.cancel()
        await asyncio.gather(*load, return_exceptions=True)
        await bot.start()
        (wren,) = [sheet for sheet in _sheets(bot, channels) if not sheet.gone_to]
        assert (wren.hp, [held.limb for held in wren.warwounds]) == (43, ["left hand"])


async def test_a_write_that_fails_at_the_new_table_does_not_take_them_from_the_old(idle):
    bot = idle  # which may log the error
    await bot.start()
    channel, there = bot.channel(), bot.channel()
    for line in ("/campaign start", "/character create name:Wren hp:50"):
        await channel(line)
    await there("/campaign start")
    with closing(sqlite3.connect(bot.database, isolation_level=None)) as db:
        # The undo step is written last, after the old table's part.
        db.execute("CREATE TRIGGER fault BEFORE INSERT ON steps BEGIN SELECT RAISE(ABORT, 'fault'); END")
    assert "nothing changed" in await there("/character bring name:Wren")
    assert [sheet.gone_to for sheet in _sheets(bot, [channel, there])] == [""]
    assert "away" not in await channel("/sheet target:Wren")
