"""Fits a reply's two rows of buttons on two lines of a phone, where that can be done."""

from bot.views.buttons import presses
from bot.views.message import ROW, Button, Menu

# In pixels, measured in a preview 390 wide.
_LINE, _GAP, _PADDING, _LETTER, _NARROW_LETTER = 265, 8, 24, 9, 4
_ONLY_SHOW = (presses.Rolls, presses.GmView)  # harmless if hit by mistake, so they can go anywhere


def _lines(row: list[Button]) -> int:
    count, room = 0, 0
    for button in row:
        width = _PADDING + sum(_NARROW_LETTER if c in "fijlrt :/" else _LETTER for c in button.label)
        if width > room:
            count, room = count + 1, _LINE
        room -= width + _GAP
    return count


def two_rows(first: list[Button], second: list[Button], spare: list[Button]) -> list[list[Button] | Menu]:
    """To save a line, Rolls or GM view moves up a row, or the first few of `spare` are left to More."""
    layouts = []
    for dropped in (spare[:count] for count in range(len(spare) + 1)):
        top, bottom = ([button for button in row if button not in dropped] for row in (first, second))
        layouts.append((top, bottom))
        if 0 < len(top) < ROW:
            lifted = [button for button in bottom if isinstance(button.press, _ONLY_SHOW)][:1]
            layouts.append((top + lifted, [button for button in bottom if button not in lifted]))
    best = min(layouts, key=lambda rows: max(2, sum(map(_lines, rows))))
    return [row for row in best if row]
