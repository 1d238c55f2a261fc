"""Recognising our database file, and bringing it up to date."""

import sqlite3
from collections.abc import Sequence
from contextlib import closing
from importlib.resources import files
from pathlib import Path

APPLICATION_ID = int.from_bytes(b"WarW")


class Unusable(Exception):
    """A database that cannot be used. The message is one line for the operator."""


def migrations() -> list[str]:
    scripts = files(__package__).joinpath("migrations").iterdir()
    return [script.read_text("utf-8") for script in sorted(scripts, key=lambda script: script.name)]


def read_only(path: Path) -> "closing[sqlite3.Connection]":
    return closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True))


def version_of(path: Path) -> int:
    """The format version, 0 for an empty file. Anything else is refused without being written to."""
    try:
        with read_only(path) as connection:
            (owner,), (version,), (tables,) = (
                connection.execute(query).fetchone()
                for query in (
                    "PRAGMA application_id",
                    "PRAGMA user_version",
                    "SELECT count(*) FROM sqlite_master",
                )
            )
    except sqlite3.DatabaseError as error:
        raise Unusable(f"{path} can't be read as a Warwounds database: {error}.") from None
    if owner != APPLICATION_ID and (owner or version or tables):
        raise Unusable(f"{path} is another program's database. Choose a different file.")
    if version > len(migrations()):
        raise Unusable(f"{path} was written by a newer Warwounds (format {version}). Upgrade the bot.")
    return int(version)


def copy(source: Path, target: Path) -> None:
    """A consistent copy, even while the source is in use. It appears whole or not at all."""
    partial = target.with_name(f"{target.name}.partial")
    partial.unlink(missing_ok=True)
    partial.touch(0o600, exist_ok=False)
    try:
        with read_only(source) as original, closing(sqlite3.connect(partial)) as duplicate:
            original.backup(duplicate)
            duplicate.execute("PRAGMA journal_mode = DELETE")  # one file, with nothing beside it
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def migrate(connection: sqlite3.Connection, path: Path, scripts: Sequence[str]) -> None:
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    if version >= len(scripts):
        return
    if version:
        copy(path, path.with_name(f"{path.name}.format-{version}.bak"))
    stamp = f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {len(scripts)};"
    try:
        connection.executescript("\n".join(["BEGIN IMMEDIATE;", *scripts[version:], stamp, "COMMIT;"]))
    except sqlite3.Error as error:
        connection.rollback()
        raise Unusable(f"{path} could not be upgraded, and is as it was: {error}.") from None
