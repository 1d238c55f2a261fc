"""Rewrites a database's state, undo and redo steps, and log."""

from sqlite3 import Connection
from typing import Any

from bot.storage.older.format2 import files, shapes
from bot.storage.older.plain import decode, encode

_SHEETS = ("creatures ", "templates ")
_ENTRIES_AT_ONCE = 100


def migrate(db: Connection) -> None:
    for (key,) in db.execute("SELECT id FROM campaigns").fetchall():
        _campaign(db, key)
    query, last = "SELECT rowid, json FROM log WHERE rowid > ? ORDER BY rowid LIMIT ?", 0
    while rows := db.execute(query, (last, _ENTRIES_AT_ONCE)).fetchall():
        changed = [(new, rowid) for rowid, old in rows if (new := files.entry(old)) != old]
        db.executemany("UPDATE log SET json = ? WHERE rowid = ?", changed)
        last = rows[-1][0]


def _campaign(db: Connection, key: int) -> None:
    """Converts one campaign's parts and steps.

    A step maps a part's name to [] for no such part, [value] for all of it, or {some of its fields}.
    """
    state = db.execute("SELECT name, json FROM parts WHERE campaign = ?", (key,)).fetchall()
    steps = db.execute("SELECT number, patch FROM steps WHERE campaign = ?", (key,)).fetchall()

    # A creature that has been removed is found whole in the step that would bring it back.
    monsters = {name for name, json in state if _is_monster(name, decode(json))}
    for _, patch in steps:
        whole = {name: held[0] for name, held in decode(patch).items() if held and isinstance(held, list)}
        monsters |= {name for name, part in whole.items() if _is_monster(name, part)}

    for name, json in state:
        part = encode(_part(name, decode(json), monsters))
        db.execute("UPDATE parts SET json = ? WHERE campaign = ? AND name = ?", (part, key, name))
    for number, patch in steps:
        step = {
            name: [_part(name, part, monsters) for part in held]
            if isinstance(held, list)
            else _part(name, held, monsters)
            for name, held in decode(patch).items()
        }
        db.execute(
            "UPDATE steps SET patch = ? WHERE campaign = ? AND number = ?", (encode(step), key, number)
        )


def _is_monster(name: str, part: Any) -> bool:  # noqa: ANN401
    return name.startswith(_SHEETS) and bool(part.get("monster"))


def _part(name: str, old: Any, monsters: set[str]) -> Any:  # noqa: ANN401
    if name.startswith(_SHEETS):
        return shapes.creature_fields(old, monster=name in monsters)
    return [shapes.petition(each) for each in old] if name == "petitions" else old
