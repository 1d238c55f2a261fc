"""Where each fight's tracker was posted."""

from sqlite3 import Connection
from typing import NamedTuple


class Posted(NamedTuple):
    fight: int
    channel: int
    message: int


def find(db: Connection, campaign: int) -> Posted | None:
    row = db.execute(
        "SELECT fight, channel, message FROM trackers WHERE campaign = ?", (campaign,)
    ).fetchone()
    return Posted(*row) if row else None


def keep(db: Connection, campaign: int, posted: Posted) -> None:
    db.execute(
        "INSERT OR REPLACE INTO trackers SELECT id, ?, ?, ? FROM campaigns WHERE id = ? AND channel NOTNULL",
        (*posted, campaign),
    )


def forget(db: Connection, campaign: int) -> None:
    db.execute("DELETE FROM trackers WHERE campaign = ?", (campaign,))


def last_played(db: Connection, actions: int) -> list[int]:
    """The channels of the latest actions: those whose trackers a crash may have left behind."""
    rows = db.execute(
        """SELECT DISTINCT channel FROM campaigns JOIN (
               SELECT campaign FROM log WHERE interaction NOTNULL ORDER BY interaction DESC LIMIT ?
           ) ON campaign = id WHERE channel NOTNULL""",
        (actions,),
    )
    return [channel for (channel,) in rows]
