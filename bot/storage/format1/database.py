"""Rewrites a database's campaigns, one at a time."""

from sqlite3 import Connection

import msgspec
from msgspec.structs import replace

from bot.model.campaign import Campaign
from bot.model.creature import Creature
from bot.model.events import Entry
from bot.storage import parts
from bot.storage.exports.validation import checked
from bot.storage.format1 import campaigns, creatures, entries
from bot.storage.format1.cast import NEVER, Cast, Json
from bot.storage.rows import insert

_CREATURE = "creature "
_ENTRIES_AT_ONCE = 100
_TYPES = {field.name: field.type for field in msgspec.structs.fields(Campaign)}
_decode = msgspec.json.Decoder().decode
_encode = msgspec.json.Encoder().encode


def migrate(db: Connection) -> None:
    for (key,) in db.execute("SELECT id FROM campaigns").fetchall():
        _campaign(db, key)
    db.execute("DROP TABLE log_1")


def _campaign(db: Connection, key: int) -> None:
    rows = db.execute("SELECT name, json FROM parts WHERE campaign = ?", (key,))
    pieces = {name: _decode(json) for name, json in rows}
    present = [piece for name, piece in pieces.items() if name.startswith(_CREATURE)]
    stacks = db.execute(
        "SELECT number, undone_by FROM steps WHERE campaign = ? ORDER BY 1", (key,)
    ).fetchall()
    redo = [number for number, undone_by in stacks if undone_by is not None]
    undo = [number for number, undone_by in reversed(stacks) if undone_by is None]

    cast = Cast()
    for creature in present:
        cast.expect(creature)
    _log(db, key, cast, set(redo))
    for creature in present:
        campaigns.meet(cast, creature)
    now = _patched(cast, parts.BLANK, pieces, min(redo, default=NEVER))
    if pieces:  # one that was being imported or erased may have none
        db.execute("DELETE FROM parts WHERE campaign = ?", (key,))
        insert(db, "INSERT INTO parts", [(key, *part) for part in parts.whole(now).items()])
    _stack(db, key, cast, now, undo, redo=False)
    _stack(db, key, cast, now, redo, redo=True)


def _log(db: Connection, key: int, cast: Cast, redo: set[int]) -> None:
    query = "SELECT number, interaction, undone, json FROM log_1 WHERE campaign = ? ORDER BY number LIMIT ?"
    while rows := db.execute(query, (key, _ENTRIES_AT_ONCE)).fetchall():
        converted = []
        for number, interaction, undone, json in rows:
            entry = entries.entry(cast, _decode(json), number, stands=not undone or number in redo)
            facts = _encode(checked(entry, Entry, f"campaign {key}, log"))
            converted.append((key, number, interaction, undone, facts))
        # As it goes, so that the new table takes over the old one's pages.
        db.execute("DELETE FROM log_1 WHERE campaign = ? AND number <= ?", (key, number))
        insert(db, "INSERT INTO log", converted)


def _stack(db: Connection, key: int, cast: Cast, state: Campaign, numbers: list[int], *, redo: bool) -> None:
    """Walks from the present through each state on a stack, and stores the differences."""
    place = "WHERE campaign = ? AND number = ?"
    for number in numbers:
        patch = _decode(db.execute(f"SELECT patch FROM steps {place}", (key, number)).fetchone()[0])
        if patch.pop("gms", None) is not None and not patch:
            db.execute(f"DELETE FROM steps {place}", (key, number))
            continue
        beyond = _patched(cast, state, patch, number + 1 if redo else number)
        db.execute(f"UPDATE steps SET patch = ? {place}", (parts.between(beyond, state).step, key, number))
        state = beyond


def _patched(cast: Cast, campaign: Campaign, patch: Json, before: int) -> Campaign:
    def creature(old: Json, place: str) -> Creature:
        return checked(creatures.creature(cast, old, before), Creature, place)

    roster = dict(campaign.creatures)
    fields: dict[str, object] = {"creatures": roster}
    for name, old in patch.items():
        if name == "templates":
            fields[name] = {label: creature(template, label) for label, template in old.items()}
        elif not name.startswith(_CREATURE):
            fields[name] = checked(campaigns.field(cast, name, old), _TYPES[name], name)
        elif old is None:
            roster.pop(int(name.removeprefix(_CREATURE)), None)
        else:
            roster[old["id"]] = creature(old, name)
    return campaigns.complete(cast, replace(campaign, **fields), before)
