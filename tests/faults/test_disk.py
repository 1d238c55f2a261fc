"""The database is full, read-only, locked or slow."""

import asyncio
import resource
import sqlite3
from contextlib import closing

import pytest

from bot.storage import campaigns
from tests.support.process import eventually


@pytest.mark.parametrize(
    ("fault", "cure", "cause"),
    [
        ("max_page_count = 1", "max_page_count = 99999", "disk is full"),
        ("query_only = ON", "query_only = OFF", "read-only"),
    ],
)
async def test_play_goes_on_once_the_database_takes_writes_again(wounds, fault, cure, cause):
    await wounds.database.executescript(f"PRAGMA {fault}")
    await wounds.gm.refused("/monster add name:Imp hp:5 count:50", cause, "Nothing changed")
    assert "HP 20/20" in await wounds.player("/sheet")
    await wounds.database.executescript(f"PRAGMA {cure}")
    await wounds.setup("/monster add name:Imp hp:5")
    on_disk = await wounds.database.call(campaigns.load, (await wounds.stored()).id)
    assert on_disk.campaign == (await wounds.stored()).campaign
    assert [creature.name for creature in on_disk.campaign.creatures.values()] == ["Wren", "Tam", "Imp"]


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
async def test_a_disk_that_stops_taking_bytes_in_mid_commit(bot, channel):
    journal = bot.database.with_name("warwounds.db-wal").stat().st_size
    resource.prlimit(bot.running.pid, resource.RLIMIT_FSIZE, (journal + 5_000, resource.RLIM_INFINITY))
    failed = await channel("/damage target:Wren amount:7")
    assert failed.private
    assert "can't save" in failed
    resource.prlimit(bot.running.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY, resource.RLIM_INFINITY))
    assert "499/500" in await channel("/damage target:Wren amount:1")
    await bot.stop(9)
    await bot.start()
    assert "HP 499/500" in await channel("/sheet")


@pytest.mark.constants({"bot.chat.delivery.DEFER_AFTER": 0.4, "bot.storage.database.BUSY_SECONDS": 0.6})
async def test_a_locked_database_defers_then_refuses_privately(bot, channel):
    with closing(sqlite3.connect(bot.database, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        failed = await channel("/damage target:Wren amount:7")
    assert (failed.deferred, failed.private) == (True, True)
    assert "locked by another program" in failed
    assert not channel.posts()
    assert "499/500" in await channel("/damage target:Wren amount:1")


@pytest.mark.constants({"bot.chat.delivery.DEFER_AFTER": 0.4})
async def test_a_slow_action_defers_privately_and_posts_only_what_is_public(bot, channel):
    with closing(sqlite3.connect(bot.database, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        lines = (
            "/damage target:Wren amount:7",
            "/monster add name:Lurker hp:9 hidden:True",
            "/damage target:Nobody amount:1",
        )
        slow = [asyncio.create_task(channel(line)) for line in lines]
        await eventually(
            lambda: sum(post.deferred for post, _ in bot.server.replies.values()) == 3, seconds=3
        )
    assert all(reply.private for reply in await asyncio.gather(*slow))
    await channel("/roll dice:1")
    (post,) = await eventually(channel.posts)
    assert "493/500" in post
