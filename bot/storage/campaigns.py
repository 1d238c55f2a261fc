"""Loading and saving campaigns."""

from sqlite3 import Connection
from typing import NamedTuple

from msgspec.structs import replace

from bot.model.campaign import Campaign
from bot.storage import log, parts, steps
from bot.storage.rows import insert


class Stored(NamedTuple):
    """A campaign as it is on disk. Nothing in it is ever changed in place."""

    id: int
    channel: int
    campaign: Campaign
    last_number: int = 0  # of its log
    may_have_redo: bool = False
    size: int = 0  # roughly, in bytes of JSON


class Change(NamedTuple):
    after: Campaign
    patch: parts.Patch
    row: log.Row
    replaced: parts.Patch | None = None  # what the patch overwrites; nothing, in a new campaign
    flipped: tuple[tuple[int, bytes], ...] = ()  # the steps that were undone or redone, and their ways back
    undone_by: int | None = None


def load(db: Connection, channel: int) -> Stored | None:
    found = db.execute(
        """SELECT id, next_id, (SELECT max(number) FROM log WHERE campaign = id),
               EXISTS (SELECT 1 FROM steps WHERE campaign = id AND undone_by NOTNULL)
           FROM campaigns WHERE channel = ?""",
        (channel,),
    ).fetchone()
    if not found:
        return None
    key, next_id, last_number, has_redo = found
    pieces = dict(db.execute("SELECT name, json FROM parts WHERE campaign = ?", (key,)))
    seats = dict(db.execute("SELECT user, seat FROM people WHERE campaign = ?", (key,)))
    campaign = parts.apply(replace(parts.BLANK, next_id=next_id, seats=seats), pieces)
    return Stored(key, channel, campaign, last_number, bool(has_redo), parts.size_of(pieces))


def reserve(db: Connection, guild: int) -> int:
    """A campaign that no channel can reach yet."""
    (key,) = db.execute("INSERT INTO campaigns (guild) VALUES (?) RETURNING id", (guild,)).fetchall()[0]
    return int(key)


def attach(db: Connection, key: int, channel: int, change: Change) -> None:
    db.execute("UPDATE campaigns SET channel = ? WHERE id = ?", (channel, key))
    save(db, Stored(key, channel, parts.BLANK), change)


def save(db: Connection, stored: Stored, change: Change) -> None:
    key, before, after = stored.id, stored.campaign, change.after
    log.append(db, key, [change.row])
    insert(db, "REPLACE INTO parts", [(key, name, json) for name, json in change.patch.items() if json])
    for name in (name for name, json in change.patch.items() if json is None):
        db.execute("DELETE FROM parts WHERE campaign = ? AND name = ?", (key, name))
    if after.next_id != before.next_id:
        db.execute("UPDATE campaigns SET next_id = ? WHERE id = ?", (after.next_id, key))
        newcomers = after.seats.keys() - before.seats.keys()
        insert(db, "INSERT INTO people", [(key, user, after.seats[user]) for user in newcomers])
    if change.replaced is not None and not change.flipped:
        steps.push(db, key, change.row.number, parts.pack(change.replaced), clear_redo=stored.may_have_redo)
    for number, way_back in change.flipped:
        steps.flip(db, key, number, way_back, change.undone_by)
