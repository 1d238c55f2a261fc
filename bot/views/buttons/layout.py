"""Fits a reply's two rows of buttons on two lines of a phone, where that can be done."""

from collections.abc import Iterator
from functools import lru_cache

from bot.views.buttons import presses
from bot.views.message import ROW, Button, Menu

# In pixels, measured in a preview 390 wide.
_LINE, _GAP, _PADDING, _LETTER, _NARROW_LETTER = 265, 8, 24, 9, 4
_ONLY_SHOW = (presses.Rolls, presses.GmView)  # harmless if hit by mistake, so they can go anywhere


@lru_cache(maxsize=512)  # the same few labels are on nearly every reply
def _width(label: str) -> int:
    return _PADDING + sum(_NARROW_LETTER if letter in "fijlrt :/" else _LETTER for letter in label)


def _lines(rows: tuple[list[Button], list[Button]]) -> int:
    count = 0
    for row in rows:
        room = 0
        for button in row:
            if (width := _width(button.label)) > room:
                count, room = count + 1, _LINE
            room -= width + _GAP
    return count


def two_rows(first: list[Button], second: list[Button], spare: list[Button]) -> list[list[Button] | Menu]:
    """To save a line, Rolls or GM view moves up a row, or the first few of `spare` are left to More."""
    best, fewest = (first, second), _lines((first, second))
    alternatives = _alternatives(first, second, spare)
    while fewest > 2 and (layout := next(alternatives, None)):
        if (lines := _lines(layout)) < fewest:
            best, fewest = layout, lines
    return [row for row in best if row]


def _alternatives(
    top: list[Button], bottom: list[Button], spare: list[Button]
) -> Iterator[tuple[list[Button], list[Button]]]:
    """The layouts to try, with the least changed first."""
    for dropped in (None, *spare):
        if dropped:
            top, bottom = [b for b in top if b != dropped], [b for b in bottom if b != dropped]
            yield top, bottom
        lifted = [button for button in bottom if isinstance(button.press, _ONLY_SHOW)][:1]
        if lifted and 0 < len(top) < ROW:
            yield top + lifted, [button for button in bottom if button != lifted[0]]
