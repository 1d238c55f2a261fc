"""Format 1 stored a roll's working as text, such as "2d6 (3, 4) + 3". Format 2 stores dice and faces."""

import ast
import operator
import re
from functools import lru_cache

from bot.storage.older.plain import Json

_POOL = re.compile(r"(\d{1,3})(d\d{1,4}(?:k[hl]\d{1,3})?) \(([\d, ]+)(?:; dropped ([\d, ]+))?\)")
_HV = re.compile(r"HV (-?\d{1,6})")
_SIGNS = str.maketrans({"−": "-", "×": "*", "÷": "//"})
_OPERATORS = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: operator.floordiv,
}
_LONGEST_DICE = 500
_MOST_SIDES = 1_000
_USUAL_WORKING = 60


def roll(total: int, working: str) -> Json:
    """A roll of format 2. If the text is not a working, the roll has only its total."""
    return {"total": total} | (_usual_dice if len(working) <= _USUAL_WORKING else _dice)(working)


def total_of(working: str) -> int | None:
    """What a working comes to, or None if the text is not one."""
    kept = _POOL.sub(lambda pool: str(sum(_numbers(pool[3]))), working)
    arithmetic = _HV.sub(r"(\1)", kept).translate(_SIGNS)
    if len(arithmetic) > 3 * _LONGEST_DICE or not re.fullmatch(r"[-+*/()\d ]+", arithmetic):
        return None
    try:
        return _value(ast.parse(arithmetic, mode="eval").body)
    except (SyntaxError, ValueError, ZeroDivisionError, RecursionError):
        return None


def _value(node: ast.expr) -> int:
    match node:
        case ast.Constant(value=int(number)):
            return number
        case ast.UnaryOp(op=ast.USub(), operand=inner):
            return -_value(inner)
        case ast.BinOp(left=left, op=sign, right=right) if type(sign) in _OPERATORS:
            return int(_OPERATORS[type(sign)](_value(left), _value(right)))
    raise ValueError


def _numbers(text: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d{1,9}", text)]


def _dice(working: str) -> Json:
    pools = _POOL.findall(working)
    faces = [face for *_, kept, dropped in pools for face in _numbers(f"{kept} {dropped}")]
    dice = _HV.sub("hv", _POOL.sub(r"\1\2", working)).replace(" ", "").replace("−", "-")
    if (
        dice.isdecimal()
        or len(dice) > _LONGEST_DICE
        or len(faces) != sum(int(count) for count, *_ in pools)
        or not all(1 <= face <= _MOST_SIDES for face in faces)
        or total_of(working) is None
    ):
        return {}
    return {"dice": dice, "faces": faces, "hv": int(found[1]) if (found := _HV.search(working)) else 0}


_usual_dice = lru_cache(maxsize=4096)(_dice)
