"""Reads dice that are rolled for their own sake: /roll, initiative and checks."""

from contextlib import suppress
from functools import lru_cache

from bot.base import limits
from bot.base.errors import Refusal
from bot.base.text import quote
from bot.dice import phrases
from bot.dice.arithmetic import Problem, Scanner, plain
from bot.dice.damage_types import CRITICAL, FILLER, HALF
from bot.dice.expressions import Node, Pool, bounds, doubled

BONUS = 1_000


@lru_cache(maxsize=1024)
def read_roll(typed: str) -> tuple[Node, str]:
    """The dice, and any other words as a label."""
    with phrases.reading(typed):
        found, comment = phrases.split(typed, numbers_in_words=True)
        node = phrases.summed(found)
        phrases.check(node)
        words = [word.strip("[]") for phrase in found for word in (phrase.threat, *phrase.words) if word]
        # Only at the end: "d100 critical table" is a label.
        last = words[-1].lower() if words else ""
        if last in CRITICAL | HALF:
            node = doubled(node) if last in CRITICAL else phrases.halved(node)
    label = "" if all(word.lower() in FILLER for word in words) else phrases.sentence(words)
    return node, f"{label} {comment}".strip()


@lru_cache(maxsize=1024)
def read_bonus(typed: str) -> Node:
    """What is added to a roll: a number or dice, with a sign or without, and no words."""
    scanner = Scanner(plain(typed[: limits.AMOUNT_LENGTH]))
    with suppress(Problem):
        node = scanner.sum()
        phrases.check(node)
        whole = not scanner.rest and len(typed) <= limits.AMOUNT_LENGTH and not phrases.has_odd_digits(typed)
        if whole and max(map(abs, bounds(node))) <= BONUS:
            return node
    raise Refusal(
        f"I can't use {quote(typed)} as a bonus. Write a number or dice and nothing else, "
        f"such as 2, -1 or +1d4, with a total from -{BONUS:,} to {BONUS:,}."
    )


def parse_pool(typed: str) -> Pool:
    pool, label = read_roll(typed)
    if (
        label
        or not isinstance(pool, Pool)
        or not pool.ordinary
        or pool.count > 10
        or not 2 <= pool.sides <= 200 // pool.count
    ):
        raise Refusal(
            f"{quote(typed)} won't do: give dice alone, such as 1d20, 2d10 or 2d20kh1 "
            "(up to 10 dice, with 200 sides between them)."
        )
    return pool
