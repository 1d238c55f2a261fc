"""A creature's saved attacks, area effects and healing."""

import zlib
from typing import Annotated

from msgspec import Meta

from bot.base import limits
from bot.model.durations import Duration, Save
from bot.model.effects import Effect
from bot.model.fields import Data, Label, Modifier, Text, Word

EVERY_ATTACK = 0  # in place of an ability's key


class Rider(Data, frozen=True):
    """What comes with a hit: a condition or an effect."""

    condition: Word = ""
    effect: Effect | None = None
    until: Duration | None = None
    witnessed: bool = False


class Ability(Data, frozen=True):
    name: Label  # empty for an attack that was typed by hand
    to_hit: Modifier | None = None  # None: it just hits
    amount: Text = ""  # as /damage reads it, or /heal if it heals
    save: Save | None = None
    heals: bool = False
    rider: Rider | None = None
    times: Annotated[int, Meta(ge=1, le=limits.TIMES)] = 1
    maims: bool = False
    used: bool = False  # the players have seen it

    @property
    def key(self) -> int:
        """Stands for its name on a button."""
        return zlib.crc32(self.name.encode())
