"""The campaign and log entries of an export, and the creature of a character file."""

import re

from bot.storage.older.format2 import shapes
from bot.storage.older.plain import Json, converting, decode, encode

_CHANGED_EVENT = re.compile(rf'"event"\s*:\s*"(?:{"|".join(shapes.CHANGED_EVENTS)})"'.encode())


def creature(old: Json) -> Json:
    return shapes.creature_fields(old, monster=bool(old.get("monster")))


def campaign(old: Json) -> Json:
    """Petitions are not converted, because an import leaves them behind."""
    for name in ("creatures", "templates"):
        with converting(f"campaign.{name}"):
            for key, sheet in old.get(name, {}).items():
                with converting(f"campaign.{name}.{key}"):
                    old[name][key] = creature(sheet)
    return old


def entry(json: bytes) -> bytes:
    """Most entries have no event that changed, and are given back without being decoded."""
    if not _CHANGED_EVENT.search(json):
        return json
    old = decode(json)
    events = [
        shapes.event(each) if each["event"] in shapes.CHANGED_EVENTS else each for each in old["events"]
    ]
    return encode(old | {"events": events})
