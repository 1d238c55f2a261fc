import asyncio
import sqlite3
import threading
from contextlib import closing

import pytest

from bot.service import campaign_store
from bot.storage import schema
from bot.storage.database import opened
from tests.support.simulator import simulated


def columns(path):
    with closing(sqlite3.connect(path)) as db:
        return [row[1] for row in db.execute("PRAGMA table_info(removals)")], schema.version_of(path)


@pytest.fixture
async def path(tmp_path):
    async with opened(tmp_path / "db"):
        return tmp_path / "db"


def with_migration(monkeypatch, script):
    scripts = [*schema.migrations(), script]
    monkeypatch.setattr(schema, "migrations", lambda: scripts)
    return len(scripts)


async def test_a_migration_backs_up_first(path, monkeypatch):
    version = with_migration(monkeypatch, "ALTER TABLE removals ADD why;")
    async with opened(path):
        assert columns(path) == (["guild", "at", "why"], version)
    assert columns(path.with_name(f"db.format-{version - 1}.bak")) == (["guild", "at"], version - 1)


async def test_a_failed_migration_rolls_back(path, monkeypatch):
    version = with_migration(monkeypatch, "ALTER TABLE removals ADD why; SELECT * FROM nowhere;")
    with pytest.raises(schema.Unusable, match="is as it was"):
        async with opened(path):
            pass
    assert columns(path) == (["guild", "at"], version - 1)


async def test_a_python_step_follows_its_sql_in_the_same_transaction(path, monkeypatch):
    version = with_migration(monkeypatch, "ALTER TABLE removals ADD why DEFAULT 'a;b'; -- and; so\n")
    monkeypatch.setitem(schema.PYTHON_STEPS, version, lambda db: 1 / 0)
    with pytest.raises(schema.Unusable, match="is as it was"):
        async with opened(path):
            pass
    assert columns(path) == (["guild", "at"], version - 1)
    schema.PYTHON_STEPS[version] = lambda db: db.execute("INSERT INTO removals (guild, at) VALUES (1, 0)")
    async with opened(path) as database:
        assert await database.execute_fetchall("SELECT why FROM removals") == [("a;b",)]


async def test_every_commit_is_synced(path):
    async with opened(path) as database:
        assert await database.execute_fetchall("PRAGMA synchronous") == [(2,)]


def insert(db, guild):
    db.execute("INSERT INTO removals VALUES (?, 0)", (guild,))
    return 6 // guild


async def test_one_failure_in_a_shared_commit_fails_alone(path):
    async with opened(path) as database:
        statements = []
        await database.set_trace_callback(statements.append)
        first, second, failed, third = await asyncio.gather(
            *(database.write(insert, guild) for guild in (1, 2, 0, 3)), return_exceptions=True
        )
        assert (first, second, type(failed), third) == (6, 3, ZeroDivisionError, 2)
        assert await database.execute_fetchall("SELECT guild FROM removals") == [(1,), (2,), (3,)]
        assert statements.count("COMMIT") == 1


class Gate:
    """A write that holds the database's thread until it is opened."""

    def __init__(self, database):
        self.reached, self.opened = threading.Event(), threading.Event()
        self.write = asyncio.create_task(database.write(self.job))

    def job(self, db):
        self.reached.set()
        assert self.opened.wait(10)

    async def wait_until_reached(self):
        assert await asyncio.to_thread(self.reached.wait, 10)


def guilds(db):
    return [guild for (guild,) in db.execute("SELECT guild FROM removals")]


async def test_neither_an_answer_nor_a_read_waits_for_later_writes(path):
    async with opened(path) as database:
        first = Gate(database)
        await first.wait_until_reached()
        shared = [asyncio.create_task(database.write(insert, guild)) for guild in (1, 2)]
        read = asyncio.create_task(database.call(guilds))
        await asyncio.sleep(0)
        first.opened.set()
        await first.write
        later = Gate(database)
        assert await asyncio.gather(read, *shared) == [[], 6, 3]
        assert not later.write.done()
        later.opened.set()
        await later.write


async def test_a_write_cancelled_during_its_commit_is_read_back_and_holds_up_no_other(path):
    async with opened(path) as database:
        cancelled, kept = (asyncio.create_task(database.write(insert, guild)) for guild in (1, 2))
        gate = Gate(database)
        await gate.wait_until_reached()
        cancelled.cancel()
        read = asyncio.create_task(database.call(guilds))
        gate.opened.set()
        assert await asyncio.gather(kept, read, gate.write) == [3, [1, 2], None]
        assert await database.write(insert, 3) == 2


async def test_writes_that_race_with_closing_are_each_saved_or_refused(path):
    async def write_after(database, ticks):
        await asyncio.sleep(ticks / 10_000)
        return await database.write(insert, ticks)

    async with opened(path) as database:
        writes = [asyncio.create_task(write_after(database, ticks)) for ticks in range(1, 100)]
    results = await asyncio.wait_for(asyncio.gather(*writes, return_exceptions=True), 10)
    async with opened(path) as database:
        saved = [ticks for ticks, result in enumerate(results, 1) if not isinstance(result, Exception)]
        assert await database.call(guilds) == saved


async def test_closing_finishes_waiting_writes_but_not_cancelled_ones(path):
    async with opened(path) as database:
        writes = [asyncio.create_task(database.write(insert, guild)) for guild in (1, 2, 3)]
        await asyncio.sleep(0)
        writes[1].cancel()
    async with opened(path) as database:
        assert await database.execute_fetchall("SELECT guild FROM removals") == [(1,), (3,)]


def test_an_old_sqlite_is_named(monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(schema.Unusable, match=r"needs 3\.35 or later"):
        schema.require_sqlite()


async def test_campaigns_pushed_out_of_memory_play_on(tmp_path, monkeypatch):
    monkeypatch.setattr(campaign_store, "CACHE_BYTES", 3_000)  # room for one
    async with simulated(tmp_path / "db") as first:
        tables = [first, first.elsewhere(), first.elsewhere()]
        for line in (
            "/campaign start",
            "/character create name:Wren hp:9",
            "/damage target:Wren amount:2",
            "/undo",
            "/damage target:Wren amount:3",
        ):
            for table in tables:
                await table.setup(line)
        for table in tables:
            await table.has("Wren", hp=6)
            await table.gm.refused("/redo", "nothing to redo")
