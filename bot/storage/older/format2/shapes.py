"""The values whose shape differs between formats 2 and 3.

Each function takes plain JSON and returns plain JSON, and may change its argument. A field at its default
may be left out or written, even as null.
"""

from bot.storage.older.plain import Json

CHANGED_EVENTS = frozenset({"ability", "attack", "check", "petitioned"})


def creature_fields(fields: Json, *, monster: bool) -> Json:
    """Converts a creature, a template, or the few fields of one that an undo step holds.

    In an undo step, a field that is left out is unchanged and not at its default. So add a field to the
    result only when the field that it comes from is there.
    """
    return fields


def petition(old: Json) -> Json:
    return old


def event(old: Json) -> Json:
    """Called only for an event whose tag is in CHANGED_EVENTS."""
    if old["event"] == "petitioned":
        old["petition"] = petition(old["petition"])
    return old
