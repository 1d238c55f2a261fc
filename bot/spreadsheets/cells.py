"""Cells that hold one thing: a name, a number, HP, yes or no."""

import re
from collections.abc import Mapping
from typing import TypeVar, get_args

from bot.base import limits
from bot.base.errors import Refusal
from bot.base.text import COLLECTIVES, clean, fold, items, listed, quote
from bot.dice.amounts import read_hp
from bot.dice.arithmetic import plain
from bot.dice.expressions import Node, Number, bounds, pools
from bot.model.creature import Flees, Picks
from bot.model.stats import stat_named
from bot.readers.phrases import read_stat

T = TypeVar("T")

DISTANCE = re.compile(r"\d\s*(?:ft|feet|foot|m\b|met[er]|yards?|['’′])", re.I)
DESCENDING = 19  # Old-school armour and THAC0 count down. Subtracting them from this makes them count up.
DIE = r"(?<![a-z])\d*d[\d%]"

_BLANK = re.compile(
    r"[\s\-‐–—−?_.\u200b\ufeff]*|#?n/?a|none|null|nil|nan|no[_ ](?:resist|immun|vulner)\w*", re.I
)
_NUMBER = re.compile(
    r"""(?P<sign>[-+]?)\ ?
        (?P<digits>[1-9]\d{0,2}(?P<groups>(?:[,.\ '’]\d{3}(?!\d))+)|\d{1,9}(?!\d))
        (?:\.?|\*+|\ ?\(.*|[,;]\ ?[^\d\s].*
          |\ (?:hp|hit\ points?|squares?|each|(?:with|in|from|natural)\b\D*
          |in\ [a-z ]+\ form\b.*|\D*armou?r))""",
    re.X | re.I,
)
_DATE = re.compile(  # what a spreadsheet makes of 1-6 or 3/4
    r"the date .*|\d+([-/.])\d+\1\d+.*|\d+/\d+"
    r"|\d+[- ](?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\b.*",
    re.I,
)
_ANSWERS = dict.fromkeys(("yes", "y", "true", "1", "x", "✓", "✔"), True)
_ANSWERS |= dict.fromkeys(("no", "n", "false", "0"), False)
_SIDES = dict.fromkeys(("ally", "allies", "friend", "friendly"), True)
_SIDES |= dict.fromkeys(("foe", "foes", "enemy", "hostile"), False)
_PICKS: dict[str, Picks] = {each: each for each in get_args(Picks)}
_FLEES: dict[str, Flees] = {"never": "never", "no": "never", "bloodied": "bloodied", "yes": "bloodied"}


def is_blank(cell: str) -> bool:
    return not cell or bool(_BLANK.fullmatch(cell.strip()))


def refuse_date(cell: str) -> None:
    if _DATE.fullmatch(cell):
        raise Refusal(f"{quote(cell)} looks like a date. Write a number or dice.")


def name(cell: str, what: str = "name") -> str:
    """The cell as a name. "Hag, Green" becomes "Green Hag", since a comma would separate targets."""
    text = clean(cell, what, limits.TEXT_LENGTH)
    if (parts := items(text)) != [text]:
        stem, bracket, remark = text.partition("(")
        parts = items(stem)
        in_order = any(part.lower().startswith(("the ", "of ")) or " of " in part for part in parts[1:])
        text = " ".join([*(parts if in_order else reversed(parts)), *items(bracket + remark)])
    if fold(text) in COLLECTIVES:
        raise Refusal(f"{quote(text)} already means several creatures. Choose another {what}.")
    return clean(text, what, limits.NAME_LENGTH)


def number(cell: str, low: int, high: int) -> int:
    """The number that a cell starts with, if the rest is only a remark: 18, touch 12."""
    found = _NUMBER.fullmatch(plain(cell))
    if not found:
        raise Refusal(f"{quote(cell)} is not one whole number.")
    value = int(found["sign"] + re.sub(r"\D", "", found["digits"]))
    if found["groups"] in (",000", ".000"):
        raise Refusal(f"{quote(cell)} could be {value // 1000} or {value}. Write digits alone.")
    if not low <= value <= high:
        raise Refusal(f"{quote(cell)} is not from {low:,} to {high:,}.")
    return value


def stat(stat_name: str, cell: str) -> int:
    text, rule = plain(cell), stat_named(stat_name)
    if stat_name == "speed" and DISTANCE.search(text):
        raise Refusal(f"{quote(cell)} is not in squares.")
    inner = (
        (rule.is_modifier and re.fullmatch(r"\d+ ?\(([-+] ?\d+|0)\)", text))  # a score, then its modifier
        # Descending armour, then ascending.
        or (stat_name == "armour" and re.fullmatch(r"-?\d+ ?\[(\d+)\](?: \(.*\))?", text))
        or (stat_name == "hit_die" and re.fullmatch(r"1?[dD](\d+)", text))
    )
    return number(inner[1] if inner else cell, rule.low, rule.high)


def attack_bonus(thac0: str) -> int:
    """The attack bonus for a THAC0: 15 is +4. Some books print both, as 15 [+4]."""
    both = re.fullmatch(r"\d+ ?[\[(]([-+]?\d+)[\])]", plain(thac0))
    return number(both[1], -limits.MODIFIER, limits.MODIFIER) if both else DESCENDING - number(thac0, 1, 30)


def modifier(item: str) -> tuple[str, int]:
    """Reads a named modifier such as "Dex +5"."""
    found = re.fullmatch(r"(.+?):? ?([-+] ?\d+(?: ?\(.*\))?)", plain(item))
    if not found:
        raise Refusal(f"{quote(item)} is not a name with a signed number, such as dex +2.")
    key = read_stat(found[1])
    return key, stat(key, found[2])


def hit_points(cell: str) -> tuple[Node, int | None]:
    """The full HP, as a number or dice, and the current HP if both are given."""
    text = plain(cell)
    if stated := re.fullmatch(r"[-+*/⁄\dd ]+(?:plus [-+\dd ]+)?\((\d+) ?hp\)", text, re.I):  # 6d8+36 (63 hp)
        text = stated[1]
    if re.match(r"\d+ ?\([^)]*\bper\b", text, re.I):
        raise Refusal(f"{quote(cell)} depends on something that I don't know.")
    if re.match(r"\d+ ?[(,;]", text) or not re.search(rf"{DIE}|\d ?(?:/|of) ?\d", text, re.I):
        return Number(number(text, 1, limits.HP)), None
    full, current = read_hp(text)
    if not (isinstance(full, Number) or pools(full)):
        raise Refusal(f"{quote(cell)} is neither one number nor dice.")
    if not 1 <= bounds(full)[1] <= limits.HP:
        raise Refusal(f"{quote(cell)} is not from 1 to {limits.HP:,}.")
    return full, current


def flag(cell: str) -> bool:
    return _one_of(cell, _ANSWERS, "yes or no")


def is_ally(cell: str) -> bool:
    return _one_of(cell, _SIDES, "foe or ally")


def picks(cell: str) -> Picks:
    return _one_of(cell, _PICKS, listed(_PICKS, "or"))


def flees(cell: str) -> Flees:
    return _one_of(cell.lower().removeprefix("when "), _FLEES, "never or bloodied")


def _one_of(cell: str, answers: Mapping[str, T], wanted: str) -> T:
    if (key := fold(cell).rstrip(".")) not in answers:
        raise Refusal(f"{quote(cell)} is not {wanted}.")
    return answers[key]


def split(text: str, separator: str) -> list[str]:
    """Splits at each separator outside brackets. The separators are kept, at the odd indexes."""
    pieces, start, depth = [], 0, 0
    for found in re.finditer(rf"(?P<open>[(\[])|(?P<close>[)\]])|{separator}", text):
        if found["open"] or found["close"]:
            depth = depth + 1 if found["open"] else max(0, depth - 1)
        elif not depth:
            pieces += [text[start : found.start()], found[0]]
            start = found.end()
    return [*pieces, text[start:]]


def entries(text: str, separator: str = r"[;\n]") -> list[str]:
    return [piece.strip() for piece in split(text, separator)[::2] if not is_blank(piece)]
