"""What a picture is to show, as plain values."""

from typing import NamedTuple

# The badge of each line of a chart, for the legend in the message's text.
MARKERS: tuple[str, ...] = tuple(str(number) for number in range(1, 11))


class Line(NamedTuple):
    """One character's HP at the end of each of `rounds`, which ascend. Round 0 is the start."""

    rounds: tuple[int, ...]
    hp: tuple[int, ...]


class Chart(NamedTuple):
    lines: tuple[Line, ...]  # at least one, and no more than there are MARKERS; none is empty


class BodyMap(NamedTuple):
    marks: tuple[tuple[int, str], ...]  # each mark's number and place; "" is the mind or spirit
    limbs: tuple[tuple[str, str], ...]  # each lost limb and its replacement; "" is none
    dead: bool = False
