"""The log of actions."""

from collections.abc import Iterable
from sqlite3 import Connection, IntegrityError
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from bot.rules.events import Entry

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


def append(db: Connection, campaign: int, rows: Iterable[Row]) -> None:
    for row in rows:
        try:
            db.execute(
                "INSERT INTO log VALUES (?, ?, ?, ?, ?, ?)",
                (campaign, row.number, row.interaction, row.public, row.undone, row.json),
            )
        except IntegrityError as error:
            raise Repeat if "log.interaction" in str(error) else error from None
        db.executemany(
            "INSERT INTO mentions VALUES (?, ?, ?, ?)",
            [(campaign, creature, row.number, public) for creature, public in row.mentions.items()],
        )


def span(db: Connection, campaign: int, first: int, last: int) -> list[Entry]:
    query = "SELECT json, undone FROM log WHERE campaign = ? AND number BETWEEN ? AND ? ORDER BY number"
    return [entry_of(*row) for row in db.execute(query, (campaign, first, last))]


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
