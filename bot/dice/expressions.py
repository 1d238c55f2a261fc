"""Dice expressions, and rolling them."""

import operator
from collections.abc import Callable, Sequence
from typing import Protocol, TypeVar

from msgspec import Struct

from bot.base import limits

T = TypeVar("T")


class Dice(Protocol):
    """The only source of chance that the rules have."""

    def roll(self, sides: int) -> int: ...

    def pick(self, options: Sequence[T]) -> T:
        """A choice of wording, which never affects a result."""


class Number(Struct, frozen=True):
    value: int


class HealingValues(Struct, frozen=True):
    count: int


class Pool(Struct, frozen=True):
    count: int
    sides: int
    keep: int
    lowest: bool = False

    def __str__(self) -> str:
        kept = "" if self.keep == self.count else f"k{'l' if self.lowest else 'h'}{self.keep}"
        return f"{self.count}d{self.sides}{kept}"

    @property
    def naturals(self) -> range:
        return range(self.keep, self.keep * self.sides + 1)


class Negative(Struct, frozen=True):
    inner: "Node"


class Brackets(Struct, frozen=True):
    inner: "Node"


class Operation(Struct, frozen=True):
    sign: str
    left: "Node"
    right: "Node"


Node = Number | HealingValues | Pool | Negative | Brackets | Operation

OPERATORS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "−": operator.sub,
    "×": operator.mul,
    "÷": operator.floordiv,
}


class Roll(Struct, frozen=True):
    total: int
    working: str


def roll(node: Node, dice: Dice) -> Roll:
    return roll_for_each(node, dice, [0])[0]


def roll_for_each(node: Node, dice: Dice, healing_values: Sequence[int]) -> list[Roll]:
    """One throw of the dice, totalled once for each Healing Value."""
    match node:
        case Number(value):
            return [Roll(value, str(value))] * len(healing_values)
        case HealingValues(count):
            times = "" if count == 1 else f"{count} × "
            return [Roll(count * hv, f"{times}HV {hv}") for hv in healing_values]
        case Pool():
            total, faces = throw(node, dice)
            return [Roll(total, f"{node} ({faces})")] * len(healing_values)
        case Negative(inner):
            return [Roll(-r.total, f"−{r.working}") for r in roll_for_each(inner, dice, healing_values)]
        case Brackets(inner):
            return [Roll(r.total, f"({r.working})") for r in roll_for_each(inner, dice, healing_values)]
        case Operation(sign, left, right):
            lefts, rights = (roll_for_each(side, dice, healing_values) for side in (left, right))
            return [
                Roll(OPERATORS[sign](a.total, b.total), f"{a.working} {sign} {b.working}")
                for a, b in zip(lefts, rights, strict=True)
            ]


def throw(pool: Pool, dice: Dice) -> tuple[int, str]:
    """A pool's total, and its faces as they are shown."""
    faces = [dice.roll(pool.sides) for _ in range(pool.count)]
    if pool.keep == pool.count:
        return sum(faces), ", ".join(map(str, faces))
    faces.sort(reverse=not pool.lowest)
    kept, dropped = faces[: pool.keep], faces[pool.keep :]
    return sum(kept), f"{', '.join(map(str, kept))}; dropped {', '.join(map(str, dropped))}"


def bounds(node: Node) -> tuple[int, int]:
    """No total falls outside these, whoever's Healing Value is used."""
    match node:
        case Number(value):
            return value, value
        case HealingValues(count):
            return 0, count * (limits.HP // 5 + limits.MODIFIER)
        case Pool():
            return node.naturals[0], node.naturals[-1]
        case Negative(inner):
            low, high = bounds(inner)
            return -high, -low
        case Brackets(inner):
            return bounds(inner)
        case Operation(sign, left, right):
            lefts, rights = bounds(left), bounds(right)
            if sign == "÷" and rights[0] <= 0 <= rights[1]:
                raise ZeroDivisionError
            corners = [OPERATORS[sign](a, b) for a in lefts for b in rights]
            return min(corners), max(corners)
