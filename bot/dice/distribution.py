"""How many ways a dice expression can make each total."""

from collections import Counter
from itertools import accumulate
from math import comb
from operator import sub

from bot.base import limits
from bot.base.errors import Refusal
from bot.dice.expressions import (
    OPERATORS,
    Brackets,
    HealingValues,
    Negative,
    Node,
    Number,
    Operation,
    Pool,
    die_ways,
)

Ways = dict[int, int]  # for each total, the number of equally likely outcomes that make it


class Effort:
    """A budget of steps. Each calculation pays before it starts, so one that is too long is refused early."""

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
        case Pool() if node.keep < node.count:
            return _keep(node, effort)
        case Pool():
            return _add_dice({0: 1}, node, "+", effort)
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


def _one_die(pool: Pool, effort: Effort) -> Ways:
    effort.spend(pool.naturals[-1] // pool.keep)
    return die_ways(pool)


def _add_dice(start: Ways, pool: Pool, sign: str, effort: Effort) -> Ways:
    """Adds the pool to the totals in `start`, or subtracts it, one die at a time.

    After an ordinary die, a total's count is the sum of `sides` neighbouring counts. Running sums give
    that in one subtraction, however many sides the die has.
    """
    if not pool.ordinary:
        die = _one_die(pool, effort)
        for _ in range(pool.count):
            start = _combine(sign, start, die, effort)
        return start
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
    """Counts the totals of a pool that keeps only its best dice.

    It goes through the faces from best to worst, choosing how many dice show each. `placed[n]` holds the
    sums of the n dice chosen so far. Once `keep` dice are chosen, the others cannot change the total.
    """
    die = _one_die(pool, effort)
    length = 1 + pool.count * sum(die.values()).bit_length() // 256  # long numbers multiply slowly
    effort.spend(len(die) ** 2 * pool.keep**3 // 4 + len(die) * pool.keep**2 * pool.count * length)
    result: Counter[int] = Counter()
    placed: list[Counter[int]] = [Counter({0: 1}), *(Counter() for _ in range(pool.keep - 1))]
    worse = sum(die.values())
    for face, weight in sorted(die.items(), reverse=not pool.lowest):
        worse -= weight
        for used in reversed(range(pool.keep)):
            free, wanted = pool.count - used, pool.keep - used
            showing = [comb(free, n) * weight**n for n in range(free + 1)]
            endings = sum(showing[n] * worse ** (free - n) for n in range(wanted, free + 1))
            for total, count in placed[used].items():
                result[total + wanted * face] += count * endings
                for n in range(1, wanted):
                    placed[used + n][total + n * face] += count * showing[n]
    return result
