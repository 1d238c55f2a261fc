from fractions import Fraction

import icepool
import pytest

from bot.base.errors import Refusal
from bot.dice.distribution import Effort, ways
from bot.dice.expressions import EXPLOSIONS, bounds, doubled
from bot.dice.notation import read_roll

d = icepool.d


def exploding(sides):
    return d(sides).explode(depth=EXPLOSIONS)


def agree(node, oracle):
    counts = ways(node, Effort())
    total = sum(counts.values())
    assert {n: Fraction(count, total) for n, count in counts.items()} == dict(
        zip(oracle.outcomes(), oracle.probabilities(), strict=True)
    )
    assert bounds(node) == (min(counts), max(counts))


REROLLED = d(4).reroll([1, 2], depth=1)
EVERYTHING = REROLLED.map(lambda face: 4 + d(4).explode(depth=EXPLOSIONS - 1) if face == 4 else max(face, 2))


@pytest.mark.parametrize(
    ("typed", "oracle"),
    [
        ("2d6+3", 2 @ d(6) + 3),
        ("d%", d(100)),
        ("20d12", 20 @ d(12)),
        ("3d8-2d4", 3 @ d(8) - 2 @ d(4)),
        ("4d6kh3", d(6).highest(4, 3)),
        ("7d10kl4+1d4", d(10).lowest(7, 4) + d(4)),
        ("(2d6+1)*2", (2 @ d(6) + 1) * 2),
        ("1d6*1d4-1d8", d(6) * d(4) - d(8)),
        ("(1d6*3+2d4)/1d3", (d(6) * 3 + 2 @ d(4)) // d(3)),
        ("10+-(2d6)", 10 - 2 @ d(6)),
        ("2d6!", 2 @ exploding(6)),
        ("1d8-2d4!", d(8) - 2 @ exploding(4)),
        ("3d4ro<3", 3 @ REROLLED),
        ("3d6min3", 3 @ d(6).map(lambda face: max(face, 3))),
        ("4d4!kh2", exploding(4).highest(4, 2)),
        ("4d4ro<3kl3", REROLLED.lowest(4, 3)),
        ("2d4!ro<3min2", 2 @ EVERYTHING),
        ("3d4!ro<3min2kh2", EVERYTHING.highest(3, 2)),
    ],
)
def test_dice_agree_with_icepool(typed, oracle):
    agree(read_roll(typed)[0], oracle)


def test_a_critical_hit_rolls_kept_dice_twice_over():
    agree(doubled(read_roll("4d6kh3+1d4+2")[0]), 2 @ d(6).highest(4, 3) + 2 @ d(4) + 2)


@pytest.mark.parametrize("typed", ["200d1000", "100d1000!", "100d100!kh50", "200d1000ro<9"])
def test_too_many_outcomes_are_refused(typed):
    with pytest.raises(Refusal, match="too many outcomes"):
        ways(read_roll(typed)[0], Effort())
