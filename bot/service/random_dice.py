"""The dice that real games are played with."""

import random
from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")


class RandomDice(random.Random):
    def roll(self, sides: int) -> int:
        # This is several times quicker than randrange, and as fair for dice of up to 1,000 sides.
        return int(self.random() * sides) + 1

    def pick(self, options: Sequence[T]) -> T:
        return self.choice(options)
