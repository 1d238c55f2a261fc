"""Where the marks' numbers go: strung like beads on the oval frame, in one run for each place."""

import cmath
import math
from bisect import bisect
from collections.abc import Mapping, Sequence
from itertools import accumulate
from statistics import fmean
from typing import NamedTuple

from bot.views.pictures.anatomy import BACK_RADIUS, BACK_VIEW
from bot.views.pictures.curves import measured, oval

CENTRE, FRAME_WIDTH, FRAME_HEIGHT = 362j, 286, 338
RADIUS = 20
PITCH = 2 * RADIUS + 2
RUN_GAP = 12
FOOTING = 150  # the length of frame kept clear on each side of the feet
BACK_ROOM = 10

# Each place's bearing from the centre, in degrees. In this order their lines do not cross.
BEARINGS = {
    "right foot": -146,
    "right leg": -128,
    "right hand": -106,
    "belly": -91,
    "right arm": -66,
    "neck": -49,
    "head": -33,
    "": 0,
    "face": 36,
    "chest": 52,
    "left arm": 72,
    "left hand": 104,
    "left leg": 129,
    "left foot": 146,
}


class Badge(NamedTuple):
    label: str  # a mark's number, or "+7" for seven more that have no room
    at: complex


def arrange(numbers: Mapping[str, Sequence[int]]) -> dict[str, list[Badge]]:
    """The badges of each place that has marks."""
    rail = measured(oval(CENTRE, FRAME_WIDTH, FRAME_HEIGHT), 2)[FOOTING // 2 : -FOOTING // 2]
    length = 2 * (len(rail) - 1)
    counts = {
        place: len(numbers[place]) for place in sorted(numbers.keys() - {"back"}, key=list(BEARINGS).index)
    }
    room = (length - RUN_GAP * (len(counts) - 1)) // PITCH + 1
    while sum(counts.values()) > room:
        counts[max(counts, key=counts.__getitem__)] -= 1

    spans = [(count - 1) * PITCH for count in counts.values()]
    wanted = [
        _facing(rail, BEARINGS[place]) * 2 - span / 2 for place, span in zip(counts, spans, strict=True)
    ]
    runs = {
        place: [rail[round(start + index * PITCH) // 2] for index in range(counts[place])]
        for place, start in zip(counts, _spread(wanted, spans, length), strict=True)
    }
    for place, run in runs.items():
        if BEARINGS[place] < -50:  # so that it reads downward
            run.reverse()
    if "back" in numbers:
        last = BACK_VIEW - BACK_RADIUS - 2 * RADIUS + 50j
        runs["back"] = [last - PITCH * index for index in range(min(len(numbers["back"]), BACK_ROOM))][::-1]
    return {place: list(map(Badge, _labels(numbers[place], len(run)), run)) for place, run in runs.items()}


def _facing(rail: Sequence[complex], bearing: float) -> int:
    return bisect(rail, math.radians(bearing), key=lambda point: cmath.phase((point - CENTRE) * 1j))


def _spread(wanted: Sequence[float], spans: Sequence[int], length: int) -> list[float]:
    """Where each run of badges starts: at its preferred spot, but overlapping runs shift together."""
    offsets = list(accumulate((span + PITCH + RUN_GAP for span in spans), initial=0))
    slack = length - offsets[-1] + PITCH + RUN_GAP
    groups: list[list[float]] = []
    for start, offset in zip(wanted, offsets, strict=False):
        groups.append([start - offset])
        while len(groups) > 1 and fmean(groups[-2]) > fmean(groups[-1]):
            groups[-2:] = [groups[-2] + groups[-1]]
    shifts = [max(0, min(fmean(group), slack)) for group in groups for _ in group]
    return [shift + offset for shift, offset in zip(shifts, offsets, strict=False)]


def _labels(numbers: Sequence[int], room: int) -> list[str]:
    if len(numbers) <= room:
        return list(map(str, numbers))
    return [*map(str, numbers[: room - 1]), f"+{len(numbers) - room + 1}"]
