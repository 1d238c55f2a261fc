"""Fits a reply's two rows of buttons on two lines of a phone, where that can be done."""

from functools import lru_cache
from operator import attrgetter

from bot.views.buttons import presses
from bot.views.message import ROW, Button, Menu

# In pixels, measured in a preview 390 wide.
_LINE, _GAP, _PADDING, _LETTER, _NARROW_LETTER = 265, 8, 24, 9, 4
_ONLY_SHOW = (presses.Rolls, presses.GmView)  # harmless if hit by mistake, so they can go anywhere


Labels = tuple[str, ...]
Places = tuple[int, ...]  # in the two rows taken as one list


def _lines(labels: Labels, rows: tuple[Places, Places]) -> int:
    count = 0
    for row in rows:
        room = 0
        for place in row:
            width = _PADDING + sum(_NARROW_LETTER if c in "fijlrt :/" else _LETTER for c in labels[place])
            if width > room:
                count, room = count + 1, _LINE
            room -= width + _GAP
    return count


@lru_cache(maxsize=256)  # the same few sets of buttons are on nearly every reply
def _arranged(labels: Labels, in_first: int, spare: Places, movable: Places) -> tuple[Places, Places]:
    layouts = []
    for count in range(len(spare) + 1):
        kept = [place for place in range(len(labels)) if place not in spare[:count]]
        top, bottom = tuple(p for p in kept if p < in_first), tuple(p for p in kept if p >= in_first)
        layouts.append((top, bottom))
        if 0 < len(top) < ROW:
            lifted = tuple(place for place in bottom if place in movable)[:1]
            layouts.append((top + lifted, tuple(place for place in bottom if place not in lifted)))
    return min(layouts, key=lambda rows: max(2, _lines(labels, rows)))


def two_rows(first: list[Button], second: list[Button], spare: list[Button]) -> list[list[Button] | Menu]:
    """To save a line, Rolls or GM view moves up a row, or the first few of `spare` are left to More."""
    buttons = first + second
    top, bottom = _arranged(
        tuple(map(attrgetter("label"), buttons)),
        len(first),
        tuple(map(buttons.index, filter(buttons.__contains__, spare))),
        tuple([place for place, button in enumerate(buttons) if type(button.press) in _ONLY_SHOW]),
    )
    return [list(map(buttons.__getitem__, row)) for row in (top, bottom) if row]
