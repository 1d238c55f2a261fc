"""How many ways a dice expression can make each total."""

from collections import Counter
from itertools import accumulate
from math import comb
from operator import sub

from bot.base import limits
from bot.base.errors import Refusal
from bot.dice.expressions import OPERATORS, Brackets, HealingValues, Negative, Node, Number, Operation, Pool

Ways = dict[int, int]


class Effort:
    """Refuses a calculation before the step that would make it too long."""

    def __init__(self) -> None:
        self.left = limits.ODDS_STEPS

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.left < 0:
            raise Refusal("That has too many outcomes to count exactly. Try fewer or smaller dice.")


def ways(node: Node, effort: Effort) -> Ways:
    match node:
        case Number(value):
            return {value: 1}
        case HealingValues():
            raise ValueError("a Healing Value has no distribution")
        case Pool():
            return _add_dice({0: 1}, node, "+", effort) if node.keep == node.count else _keep(node, effort)
        case Negative(inner):
            return {-total: count for total, count in ways(inner, effort).items()}
        case Brackets(inner):
            return ways(inner, effort)
        case Operation("+" | "−" as sign, left, Pool() as pool) if pool.keep == pool.count:
            return _add_dice(ways(left, effort), pool, sign, effort)
        case Operation(sign, left, right):
            return _combine(sign, ways(left, effort), ways(right, effort), effort)


def _combine(sign: str, left: Ways, right: Ways, effort: Effort) -> Ways:
    effort.spend(3 * len(left) * len(right))
    apply = OPERATORS[sign]
    result: Counter[int] = Counter()
    for a, a_ways in left.items():
        for b, b_ways in right.items():
            result[apply(a, b)] += a_ways * b_ways
    return result


def _add_dice(start: Ways, pool: Pool, sign: str, effort: Effort) -> Ways:
    """Each die is a sliding window over running sums, so its cost does not grow with its sides."""
    low, high = min(start), max(start)
    effort.spend(pool.count * (high - low + pool.count * pool.sides // 2))
    row = [start.get(total, 0) for total in range(low, high + 1)]
    padding = [0] * (pool.sides - 1)
    for _ in range(pool.count):
        sums = [*padding, 0, *accumulate(row + padding)]
        row = list(map(sub, sums[pool.sides :], sums))
    low += pool.count if sign == "+" else -pool.count * pool.sides
    return {total: count for total, count in enumerate(row, low) if count}


def _keep(pool: Pool, effort: Effort) -> Ways:
    """Deal the faces from best to worst; a total is settled once enough dice are placed to keep."""
    effort.spend(pool.sides**2 * pool.keep**3 // 4 + pool.sides * pool.keep**2 * pool.count)
    faces = range(1, pool.sides + 1) if pool.lowest else range(pool.sides, 0, -1)
    result: Counter[int] = Counter()
    placed: list[Counter[int]] = [Counter({0: 1}), *(Counter() for _ in range(pool.keep - 1))]
    for dealt, face in enumerate(faces, 1):
        worse = pool.sides - dealt
        for used in reversed(range(pool.keep)):
            free, wanted = pool.count - used, pool.keep - used
            endings = sum(comb(free, n) * worse ** (free - n) for n in range(wanted, free + 1))
            for total, count in placed[used].items():
                result[total + wanted * face] += count * endings
                for n in range(1, wanted):
                    placed[used + n][total + n * face] += count * comb(free, n)
    return result
