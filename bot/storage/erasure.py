"""Erasing people, campaigns and servers, from the file as well as from its tables."""

from sqlite3 import Connection

from bot.storage.rows import insert

_KEYS = {
    "log": "number",
    "mentions": "creature, number",
    "steps": "number",
    "parts": "name",
    "people": "user",
}
_ROWS_AT_ONCE = 500


def _owe_vacuum(db: Connection) -> None:
    db.execute("INSERT OR IGNORE INTO chores VALUES ('vacuum')")


def campaigns_with(db: Connection, user: int) -> list[int]:
    return [key for (key,) in db.execute("SELECT campaign FROM people WHERE user = ?", (user,))]


def unseat(db: Connection, campaign: int, user: int) -> None:
    db.execute("DELETE FROM people WHERE campaign = ? AND user = ?", (campaign, user))
    _owe_vacuum(db)


def detach(db: Connection, campaign: int) -> None:
    """The row of its tracker stays until the message is closed."""
    db.execute("UPDATE campaigns SET channel = NULL, tracker_channel = NULL WHERE id = ?", (campaign,))
    db.execute("DELETE FROM links WHERE campaign = ?", (campaign,))


def detached(db: Connection) -> list[int]:
    return [key for (key,) in db.execute("SELECT id FROM campaigns WHERE channel ISNULL")]


def erase_some(db: Connection, campaign: int) -> bool:
    """Erase a little of a detached campaign, so that other tables play on. True while more is left."""
    for table, key in _KEYS.items():
        some = f"SELECT {key} FROM {table} WHERE campaign = :campaign LIMIT {_ROWS_AT_ONCE}"
        gone = db.execute(
            f"DELETE FROM {table} WHERE campaign = :campaign AND ({key}) IN ({some})", {"campaign": campaign}
        )
        if gone.rowcount == _ROWS_AT_ONCE:
            return True
    db.execute("DELETE FROM campaigns WHERE id = ?", (campaign,))
    _owe_vacuum(db)
    return False


def empty_journal(db: Connection) -> bool:
    """Deleting zeroes rows in place, but the write-ahead log still has the old pages."""
    busy, _, _ = db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    return not busy


def file_size(db: Connection) -> int:
    (size,) = db.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size").fetchone()
    return int(size)


def vacuum_if_owed(db: Connection) -> bool:
    """Rewrite the file, without the stale copies that moving rows between pages leaves behind."""
    if not db.execute("SELECT 1 FROM chores WHERE name = 'vacuum'").fetchone():
        return False
    db.execute("VACUUM")
    if empty_journal(db):
        db.execute("DELETE FROM chores WHERE name = 'vacuum'")
    return True


def forget_removal(db: Connection, guild: int) -> None:
    db.execute("DELETE FROM removals WHERE guild = ?", (guild,))


def reconcile(db: Connection, present: set[int], now: int) -> None:
    """Start the clock for each server that the bot has left, and stop it for each that it is back in."""
    known, removed = (
        {guild for (guild,) in db.execute(f"SELECT guild FROM {table}")}
        for table in ("campaigns", "removals")
    )
    insert(db, "INSERT INTO removals", [(guild, now) for guild in known - present - removed])
    for guild in removed & present:
        forget_removal(db, guild)


def removed_before(db: Connection, cutoff: int) -> list[int]:
    return [guild for (guild,) in db.execute("SELECT guild FROM removals WHERE at <= ?", (cutoff,))]


def campaigns_in(db: Connection, guild: int) -> list[int]:
    return [key for (key,) in db.execute("SELECT id FROM campaigns WHERE guild = ?", (guild,))]
