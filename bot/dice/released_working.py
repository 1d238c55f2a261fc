"""Turns the working that the first release stored as text into a roll."""

import re

from msgspec import ValidationError, convert

from bot.dice.arithmetic import read_written
from bot.dice.expressions import WRITTEN_LENGTH, Number, Roll, pools, written

_FACES = re.compile(r"(?<=\d) \(([\d, ]+(?:; dropped [\d, ]+)?)\)")
_HV = re.compile(r"HV (-?\d{1,7})")


def from_working(total: int, text: str) -> Roll:
    """Text that is not such a working leaves the total alone."""
    faces = [int(face) for found in _FACES.findall(text) for face in re.findall(r"\d{1,9}", found)]
    notation = _HV.sub("hv", _FACES.sub("", text)).replace(" ", "")
    try:
        node = read_written(notation) if len(notation) <= WRITTEN_LENGTH // 2 else None
        if not node or isinstance(node, Number) or sum(pool.count for pool in pools(node)) != len(faces):
            return Roll(total)
        hv = int(found[1]) if (found := _HV.search(text)) else 0
        return convert({"total": total, "dice": written(node), "faces": faces, "hv": hv}, Roll)
    except (ValidationError, RecursionError):
        return Roll(total)
