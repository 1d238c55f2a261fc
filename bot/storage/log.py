"""The log of actions."""

from collections.abc import Sequence
from sqlite3 import Connection, IntegrityError
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from bot.model.events import Entry
from bot.storage.rows import insert

ENTRIES = msgspec.json.Decoder(Entry)


class Repeat(Exception):
    """Discord sent an interaction again, and it has been carried out."""


class Row(NamedTuple):
    number: int
    json: bytes
    public: bool  # whether the table saw any of it
    mentions: dict[int, bool]  # each creature in it, and whether the table saw its part
    undone: bool = False
    interaction: int | None = None


def entry_of(json: bytes, undone: object) -> Entry:
    return replace(ENTRIES.decode(json), undone=bool(undone))


def append(db: Connection, campaign: int, rows: Sequence[Row]) -> None:
    try:
        insert(
            db,
            "INSERT INTO log",
            [(campaign, r.number, r.interaction, r.public, r.undone, r.json) for r in rows],
        )
    except IntegrityError as error:
        raise Repeat if "log.interaction" in str(error) else error from None
    mentions = [(campaign, key, row.number, public) for row in rows for key, public in row.mentions.items()]
    insert(db, "INSERT INTO mentions", mentions)


def entry(db: Connection, campaign: int, number: int) -> Entry | None:
    row = db.execute(
        "SELECT json, undone FROM log WHERE campaign = ? AND number = ?", (campaign, number)
    ).fetchone()
    return entry_of(*row) if row else None


def lines(db: Connection, campaign: int, first: int, last: int) -> bytes:
    """Entries as the items of a JSON array, one a line."""
    (text,) = db.execute(
        """SELECT CAST(group_concat(line, ',' || char(10)) AS BLOB) FROM (
               SELECT iif(undone, json_set(CAST(json AS TEXT), '$.undone', json('true')), json) AS line
               FROM log WHERE campaign = ? AND number BETWEEN ? AND ? ORDER BY number
           )""",
        (campaign, first, last),
    ).fetchone()
    return bytes(text)


def newest(
    db: Connection, campaign: int, creature: int | None, *, gm: bool, skip: int, count: int
) -> list[Entry]:
    index = "log WHERE" if creature is None else "mentions WHERE creature = :creature AND"
    rows = db.execute(
        f"""SELECT json, undone FROM log WHERE campaign = :campaign AND number IN (
                SELECT number FROM {index} campaign = :campaign AND (:gm OR public)
                ORDER BY number DESC LIMIT :count OFFSET :skip
            ) ORDER BY number DESC""",
        {"campaign": campaign, "creature": creature, "gm": gm, "skip": skip, "count": count},
    )
    return [entry_of(*row) for row in rows]
