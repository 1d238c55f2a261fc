"""Recovers facts from what format 1 stored as English."""

import re

from bot.storage.older.format1.rolls import roll, total_of
from bot.storage.older.plain import Json

_REASONS = {
    "wounded": "wounded",
    "rest": "rest",
    "ended by the rest": "rest",
    "treated": "treated",
    "ran out": "expired",
    "off the full maximum for good": "scar",
    "Regeneration": "regeneration",
}
_RATE = re.compile(r"(Regeneration|Fast Healing) (\d{1,7})")
_HIT_DIE = re.compile(r"Hit Die (d\d+) rolled (\d{1,4})")
_WARWOUND_ROLLS = re.compile(r"(d100 \((\d{1,3})\)), major at (\d{1,3}) or less; (d\d+ \((\d{1,4})\))")
_WHOLE = re.compile(r"-?\d{1,8}")
_SWITCHES = {"True": True, "on": True, "False": False, "off": False}
_WORDS = ("name", "class", "group", "check_dice", "initiative_dice")

MODIFIERS = {"": "stat", "wounds": "wounds", "injuries": "injuries", "hit over HV": "heavy"}


def _totalled(working: str, at_least: int) -> Json:
    """A recovery's roll. Format 1 stored only the wounds removed, and the roll may have come to more."""
    total = total_of(working)
    return roll(at_least if total is None else total, working)


def reason(counted: Json) -> Json:
    words = counted.get("reason", "")
    if words.endswith(" past 0 HP"):
        return {"reason": "past zero"}
    if words.startswith("recovered "):
        rolled = _totalled(words.removeprefix("recovered "), counted["old"] - counted["new"])
        return {"reason": "recovered", "roll": rolled}
    if words.startswith("Regeneration, from "):
        return {"reason": "triggered", "subject": words.removeprefix("Regeneration, from ")[:80]}
    if found := _RATE.fullmatch(words):
        return {"reason": found[1].lower().replace(" ", "-"), "roll": {"total": int(found[2])}}
    if found := _HIT_DIE.fullmatch(words):
        return {"reason": "hit die", "roll": roll(int(found[2]), f"1{found[1]} ({found[2]})")}
    return {"reason": _REASONS.get(words, "")}


def warwound_rolls(working: str) -> Json:
    found = _WARWOUND_ROLLS.fullmatch(working)
    if not found:
        return {}
    rolls = [roll(int(found[2]), f"1{found[1]}"), roll(int(found[5]), f"1{found[4]}")]
    return {"rolls": rolls, "major_at": int(found[3])}


def value(name: str, shown: str) -> object:
    """The value of an option or a setting, from the words that showed it."""
    if name == "unhealable_types":
        return [] if shown == "none" else shown.split(", ")
    if shown in ("none", "None") and name != "name":
        return None
    if name in _WORDS:
        return shown
    if name.endswith("_attributes"):
        return [value("score", score) for score in shown.split()]
    digits = shown.removeprefix("d") if name == "hit_die" else shown
    return int(digits) if _WHOLE.fullmatch(digits) else _SWITCHES.get(shown, shown)
