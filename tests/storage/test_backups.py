"""Backing up, rotating and restoring. tests/faults/test_backup_kills.py kills them at every step."""

import asyncio
import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.storage import backups, database, schema
from bot.storage.schema import Unusable

FORMAT_1 = Path(__file__).parents[1] / "fixtures" / "format-1" / "warwounds.db"
EARLY, LATE = [1], [1, 2]


def marks(path):
    """What the database file holds by itself, without its journal."""
    with closing(sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        return [guild for (guild,) in db.execute("SELECT guild FROM removals")]


def start(path):
    """Open it as the bot does. Returns the epoch."""

    async def epoch():
        async with database.opened(path) as db:
            return db.epoch

    return asyncio.run(epoch())


@pytest.fixture
def crashed(tmp_path):
    """A database whose latest write is only in its journal, with an earlier backup beside it."""
    live, folder = tmp_path / "live", tmp_path / "crashed"
    live.mkdir()
    start(live / "db")
    with closing(sqlite3.connect(live / "db", isolation_level=None)) as db:
        db.execute("INSERT INTO removals VALUES (1, 0)")
        backups.back_up(live / "db", live / "early")
        db.execute("PRAGMA wal_checkpoint")
        db.execute("INSERT INTO removals VALUES (2, 0)")
        shutil.copytree(live, folder)
    assert marks(folder / "db") == EARLY
    return folder / "db"


def test_each_file_is_synced_before_its_rename_and_its_folder_after(crashed, monkeypatch):
    calls, replace = [], Path.replace
    monkeypatch.setattr(os, "fsync", lambda handle: calls.append(os.fstat(handle).st_ino))
    monkeypatch.setattr(Path, "replace", lambda *paths: (calls.append("rename"), replace(*paths)))
    aside = backups.restore(crashed, crashed.with_name("early"))
    old, new, folder = (each.stat().st_ino for each in (aside, crashed, crashed.parent))
    assert calls == [old, "rename", folder, folder, new, "rename", folder]


def test_a_restore_can_be_taken_back_and_each_has_a_new_epoch(crashed):
    first = backups.restore(crashed, crashed.with_name("early"))
    epochs = {0, start(crashed)}
    second = backups.restore(crashed, first)
    epochs.add(start(crashed))
    assert (marks(first), marks(second), marks(crashed)) == (LATE, EARLY, LATE)
    backups.restore(crashed, crashed.with_name("early"))
    assert len(epochs | {start(crashed)}) == 4
    assert sorted(file.name for file in crashed.parent.glob("db.replaced*")) == [
        "db.replaced",
        "db.replaced-2",
        "db.replaced-3",
    ]


def zero(path, page):
    with path.open("r+b") as file:
        file.seek((page - 1) * 4_096)
        file.write(bytes(4_096))


@pytest.mark.parametrize("page", [1, 2])
def test_a_damaged_database_is_set_aside_with_its_latest_writes(crashed, page):
    lost = crashed.read_bytes()[(page - 1) * 4_096 : page * 4_096]
    zero(crashed, page)
    aside = backups.restore(crashed, crashed.with_name("early"))
    assert (bool(start(crashed)), marks(crashed)) == (True, EARLY)
    with aside.open("r+b") as file:
        file.seek((page - 1) * 4_096)
        file.write(lost)
    assert marks(aside) == LATE


@pytest.mark.parametrize("lose", [Path.unlink, lambda path: path.write_bytes(b"")])
def test_a_lost_files_journal_is_kept_and_not_played_into_the_backup(crashed, lose):
    journal = crashed.with_name("db-wal").read_bytes()
    lose(crashed)
    backups.restore(crashed, crashed.with_name("early"))
    start(crashed)
    assert marks(crashed) == EARLY
    assert crashed.with_name("db.replaced-wal").read_bytes() == journal


def test_a_database_that_another_program_has_open_is_not_replaced(crashed):
    with closing(sqlite3.connect(crashed)) as other:
        other.execute("SELECT * FROM removals").fetchall()
        with pytest.raises(Unusable, match="locked"):
            backups.restore(crashed, crashed.with_name("early"))
    assert (start(crashed), marks(crashed)) == (0, LATE)


def test_an_older_backup_is_upgraded_on_its_way_in(tmp_path):
    before = (backup := Path(shutil.copy(FORMAT_1, tmp_path / "old"))).read_bytes()
    assert backups.restore(tmp_path / "db", backup) is None
    assert schema.version_of(tmp_path / "db") == len(schema.migrations())
    assert backup.read_bytes() == before


@pytest.mark.skipif(os.geteuid() != 0, reason="needs root")
def test_a_restore_by_root_leaves_files_that_the_bots_user_can_open(crashed):
    os.chown(crashed, 4_321, 4_321)
    backups.restore(crashed, crashed.with_name("early"))
    assert {file.stat().st_uid for file in crashed.parent.glob("db*")} == {4_321}


@pytest.fixture
def shelf(crashed):
    (folder := crashed.with_name("backups")).mkdir()
    for name in (
        "db-2001-01-01T000000Z.db",
        "db-2002-01-01T000000Z.db",
        "db-2002-01-01T120000Z.db",
        "db-mine.db",
    ):
        (folder / name).touch()
    return folder


def test_rotation_counts_only_days_that_have_a_backup(crashed, shelf):
    before = set(shelf.iterdir())
    newest = backups.rotate(crashed, shelf, 2)
    assert set(shelf.iterdir()) == before - {shelf / "db-2001-01-01T000000Z.db"} | {newest}


def test_rotation_keeps_the_new_backup_when_the_clock_was_set_back(crashed, shelf):
    (shelf / "db-2999-01-01T000000Z.db").touch()
    assert marks(backups.rotate(crashed, shelf, 1)) == LATE


def test_a_damaged_database_makes_no_backup_and_deletes_none(crashed, shelf):
    before = set(shelf.iterdir())
    zero(crashed, 2)
    with pytest.raises(Unusable, match="db is damaged"):
        backups.rotate(crashed, shelf, 1)
    assert set(shelf.iterdir()) == before
