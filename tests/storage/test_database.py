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
        assert statements.count("COMMIT") == 2  # the first began at once, and the rest shared the next


async def test_neither_an_answer_nor_a_read_waits_for_later_writes(path):
    gates = [threading.Event(), threading.Event()]
    async with opened(path) as database:
        try:
            first = asyncio.create_task(database.write(lambda db: gates[0].wait()))
            shared = [asyncio.create_task(database.write(insert, guild)) for guild in (1, 2)]
            read = asyncio.create_task(
                database.call(lambda db: db.execute("SELECT * FROM removals").fetchall())
            )
            await asyncio.sleep(0)
            gates[0].set()
            await first
            later = asyncio.create_task(database.write(lambda db: gates[1].wait()))
            assert await asyncio.wait_for(asyncio.gather(read, *shared), 10) == [[], 6, 3]
            assert not later.done()
        finally:
            for gate in gates:
                gate.set()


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
