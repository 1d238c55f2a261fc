"""Backing up and restoring the database."""

import secrets
import sqlite3
from contextlib import closing
from pathlib import Path

from bot.storage import schema
from bot.storage.database import explained, lock_of
from bot.storage.schema import Unusable


def back_up(path: Path, target: Path) -> None:
    if not path.is_file() or not schema.version_of(path):
        raise Unusable(f"There is no database at {path} to back up.")
    if target.exists():
        raise Unusable(f"{target} exists already. Choose a new name.")
    with explained(target):
        schema.copy(path, target)


def restore(path: Path, backup: Path) -> Path | None:
    """Put a backup in the database's place. Returns where the replaced database was moved."""
    if not backup.is_file() or not schema.version_of(backup):
        raise Unusable(f"There is no backup at {backup}.")
    try:
        with schema.read_only(backup) as connection:
            (verdict,) = connection.execute("PRAGMA integrity_check(1)").fetchone()
    except sqlite3.DatabaseError as error:
        verdict = str(error)
    if verdict != "ok":
        raise Unusable(f"{backup} is damaged: {' '.join(verdict.split())}.")
    path = path.resolve()
    aside, incoming = (path.with_name(f"{path.name}.{suffix}") for suffix in ("replaced", "incoming"))
    if aside.exists():
        raise Unusable(f"{aside} is left from an earlier restore. Move or delete it first.")
    with explained(path), lock_of(path):
        schema.copy(backup, incoming)
        with closing(sqlite3.connect(incoming, isolation_level=None)) as connection:
            schema.migrate(connection, backup)
            # Random, not counted: the epochs since the backup may be lost with the database.
            connection.execute("UPDATE epoch SET value = ?", (1 + secrets.randbits(48),))
        # Moved, not opened: a restore is most needed when the database is damaged.
        for suffix in ("-wal", "-shm", ""):
            if (file := Path(f"{path}{suffix}")).exists():
                file.replace(f"{aside}{suffix}")
        incoming.replace(path)
    return aside if aside.exists() else None
