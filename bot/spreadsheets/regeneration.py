"""Cells of Regeneration and Fast Healing, and how they are written."""

import re

from bot.base import limits
from bot.base.errors import Refusal
from bot.base.text import quote
from bot.dice.arithmetic import plain
from bot.dice.damage_types import read_types
from bot.model.effects import Effect, EffectKind
from bot.spreadsheets import cells
from bot.spreadsheets.defences import written_types

_REGENERATION = re.compile(
    r"(?P<trigger>[^\d,(]*?) ?(?P<amount>\d+)(?: ?(?:hp|hit points))?(?: ?(?:/|per|a|each) ?(?:round|turn))?"
    r"(?:[ ,(]+(?:overcome|deactivated|stopped) by (?P<by>[^()]+)\)?| ?\((?P<types>[^()]+)\))?"
)


def read(kind: EffectKind, cell: str) -> Effect:
    """Reads Regeneration as the rule page writes it: "10", "Fire 5", or "5, overcome by Fire"."""
    text = re.sub(r"^(?:regeneration|regen|fast healing):? ?", "", plain(cell).lower()).rstrip(".")
    text = text[1:-1] if text.startswith("(") and text.endswith(")") else text
    found = _REGENERATION.fullmatch(text)
    if not found or (kind != "regeneration" and (found["trigger"] or found["by"] or found["types"])):
        forms = "10, or Fire 5, or 5, overcome by Fire" if kind == "regeneration" else "one number"
        raise Refusal(f"I can't use {quote(cell)}. Write {forms}.")
    trigger, overcome_by = read_types(found["trigger"]), read_types(found["by"] or found["types"] or "")
    if trigger and overcome_by:
        raise Refusal(f"{quote(cell)}: Regeneration has a trigger or is overcome by a type, not both.")
    return Effect(kind, cells.number(found["amount"], 1, limits.HP), trigger, overcome_by)


def written(effect: Effect) -> str:
    overcome = f", overcome by {written_types(effect.overcome_by)}" if effect.overcome_by else ""
    return f"{written_types(effect.trigger)} {effect.amount}{overcome}".strip()
