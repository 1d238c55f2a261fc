"""Spans of real time, such as a turn's deadline."""

from bot.base.text import fold, whole_number

SHORTEST_DEADLINE, LONGEST_DEADLINE = 10, 14 * 24 * 3600  # seconds


def read_deadline(typed: str) -> int:
    if fold(typed) == "off":
        return 0
    return whole_number(fold(typed).removesuffix("s"), "a deadline", SHORTEST_DEADLINE, LONGEST_DEADLINE)
