"""The campaign and log entries of an export, and the creature of a character file."""

import re

from bot.storage.older.format2 import shapes
from bot.storage.older.plain import Json, converting, decode, encode

_CHANGED_EVENT = re.compile(rf'"event"\s*:\s*"(?:{"|".join(shapes.CHANGED_EVENTS)})"'.encode())


def creature(old: Json) -> Json:
    return shapes.creature_fields(old, monster=bool(old.get("monster")))


def character(old: Json) -> Json:
    """The creature of a character file."""
    _mark_foreigners(old, "")
    return creature(old)


def _mark_foreigners(value: object, field: str) -> None:
    """Marks rescuers and monsters as creatures of another campaign.

    These files stored them like free text.
    """
    if isinstance(value, list):
        for item in value:
            _mark_foreigners(item, field)
    elif isinstance(value, dict):
        is_creature = field in ("who", "saviour") or (field in ("by", "foe") and value.get("monster"))
        if is_creature and value.get("name") != "Something":  # that name stood for a hidden creature
            value["foreign"] = True
        for name, item in value.items():
            _mark_foreigners(item, name)


def campaign(old: Json) -> Json:
    """Petitions are not converted, because an import leaves them behind."""
    for name in ("creatures", "templates"):
        with converting(f"campaign.{name}"):
            for key, sheet in old.get(name, {}).items():
                with converting(f"campaign.{name}.{key}"):
                    old[name][key] = creature(sheet)
    return old


def entry(json: bytes) -> bytes:
    """Converts a log entry. Most have no event that changed, and are returned without being decoded."""
    if not _CHANGED_EVENT.search(json):
        return json
    old = decode(json)
    events = [
        shapes.event(each) if each["event"] in shapes.CHANGED_EVENTS else each for each in old["events"]
    ]
    return encode(old | {"events": events})
