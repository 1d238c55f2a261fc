"""Remembers, for one action, what abilities are worth on each creature.

Without this, every monster of a large side would weigh each of its blessings on every friend afresh.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from operator import attrgetter

from msgspec.structs import replace

from bot.base.dicts import changed_keys
from bot.model.abilities import Ability
from bot.model.creature import Creature

Parts = tuple[Ability, ...]

_ID = attrgetter("id")


class Appraisals:
    def __init__(self) -> None:
        self._as_appraised: dict[int, Creature] = {}
        self._worth: defaultdict[Parts, dict[int, float]] = defaultdict(dict)

    def forget_changed(self, creatures: Mapping[int, Creature]) -> None:
        for key in list(changed_keys(self._as_appraised, creatures)):
            self._as_appraised[key] = replace(creatures[key])
            for by_creature in self._worth.values():
                by_creature.pop(key, None)

    def best(self, parts: Parts, among: Sequence[Creature], worth: Callable[[Creature], float]) -> Creature:
        """The first on whom these parts are worth most. Call `forget_changed` first if anything happened."""
        known = self._worth[parts]
        for creature in [c for c in among if c.id not in known]:
            known[creature.id] = worth(creature)
        worths = list(map(known.__getitem__, map(_ID, among)))
        return among[worths.index(max(worths))]
