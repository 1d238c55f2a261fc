"""Cells of defences, and how they are written."""

import re
from collections.abc import Callable

from bot.base import limits
from bot.base.errors import Refusal
from bot.base.text import quote
from bot.dice.arithmetic import plain
from bot.dice.damage_types import PHYSICAL, read_defences, read_qualities, written_type
from bot.model.defences import ANY_TYPE, Defence, DefenceKind
from bot.spreadsheets import cells

# Books list these among the immunities, and they are no damage types.
_CONDITION = re.compile(
    r"(?:and )?(?:blind|charm|confus|daze|deaf|disease|doom|drain|exhaust|fatigue|fear|fright|grappl"
    r"|incapac|mind-|nause|paraly|petrif|poisoned|polymorph|prone|restrain|sick|sleep|stun|unconscious"
    r"|critical|death)\w*(?: effects?| hits?| magic)?|.* (?:traits|effects|immunities)",
    re.I,
)
_QUALIFIED = re.compile(
    r"\b(?:from|by|while|when|in|unless|except|non\w*|that|not|against|with|if)\b|\(", re.I
)
_AMOUNT = re.compile(r"(?<![\w.,\"+-])\d+(?![\w.%\"+-])")


def read(kind: DefenceKind, cell: str, note: Callable[[str], None]) -> list[Defence]:
    found: list[Defence] = []
    for clause in cells.entries(_unwrapped(cell)):
        items = [plain(item).rstrip(".") for item in cells.entries(clause, ",")]
        if conditions := [item for item in items if _CONDITION.fullmatch(item)]:
            note(f"{quote(', '.join(conditions))}: only damage types have defences.")
        items = [item for item in items if item not in conditions]
        # A qualifier speaks of the whole list, so its items can't be taken one by one.
        whole = _QUALIFIED.search(clause) and sum(bool(_AMOUNT.search(item)) for item in items) < 2
        for text in [", ".join(items)] if whole and items else items:
            try:
                found += _defences(kind, text)
            except Refusal as refusal:
                note(str(refusal))
    return found


def _unwrapped(cell: str) -> str:
    """A line break separates, unless the sentence plainly goes on."""
    return re.sub(
        r"(,|\b(?:and|or|from|nonmagical|with))\s*\n|\n(?=(?:from|and|attacks|that|not)\b)", r"\1 ", cell
    )


def _defences(kind: DefenceKind, text: str) -> list[Defence]:
    text = re.sub(r"^(?:vulnerab\w+|immun\w+|resist\w*)(?: to)? ", "", text, flags=re.I)
    text = re.sub(r"\bphysical\b(?![\w ]*[\]\"])", " and ".join(PHYSICAL), text, flags=re.I)
    amounts = _AMOUNT.findall(text)
    if not amounts:
        if kind == "reduction":
            raise Refusal(f"{quote(text)} needs an amount, as in fire 5.")
        return [Defence(kind, name, 0, unless) for name, unless in read_defences(text)]
    types = _AMOUNT.sub(" ", text).strip()
    if len(amounts) > 1 or kind in ("immunity", "vulnerability") or (kind == "resistance" and not types):
        raise Refusal(f"I can't use the number in {quote(text)}. Only a reduction has one, as in fire 5.")
    amount = cells.number(amounts[0], 1, limits.HP)
    if types.startswith("/"):  # 5/magic guards against weapons
        if re.search(r"\band\b", types, re.I):
            raise Refusal(f"{quote(text)} needs two qualities at once, and here any one bypasses a defence.")
        unless = () if cells.is_blank(types[1:]) else read_qualities(types[1:])
        return [Defence("reduction", name, amount, unless) for name in PHYSICAL]
    if not types or re.match(r"\(?(?:unless|except)\b", types, re.I):
        types = f"{ANY_TYPE} {types}"
    return [Defence("reduction", name, amount, unless) for name, unless in read_defences(types)]


def written(defence: Defence) -> str:
    amount = f" {defence.amount}" if defence.kind == "reduction" else ""
    unless = f" unless {written_types(defence.unless)}" if defence.unless else ""
    return f"{written_types((defence.type,))}{amount}{unless}"


def written_types(names: tuple[str, ...]) -> str:
    return " or ".join(written_type(name, in_list=True) for name in names)
