"""The queue of checks. Rolling at once, waiting for a player and counting odds all end in `resolve`."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from bot.model.creature import Blow, Check, CheckKind, Creature
from bot.model.events import Result
from bot.model.fields import Stat
from bot.model.settings import Settings
from bot.rules import checks, hits, injuries, strain, wounds
from bot.rules.checks import Terms
from bot.rules.draft import Draft

CLOT_TARGET = 15


class Kind(NamedTuple):
    terms: Callable[[Settings, Creature, Check], Terms]
    apply: Callable[[Draft, Creature, Check, Result], None]


def _plain(stat: Stat) -> Callable[[Settings, Creature, Check], Terms]:
    return lambda settings, creature, _: checks.stat_terms(settings, creature, stat)


def _after_strain_save(draft: Draft, creature: Creature, check: Check, result: Result) -> None:
    if result != "passed":
        hits.lose_hp(draft, creature, 1, Blow(hazard=True))


def _after_sprint_save(draft: Draft, creature: Creature, check: Check, result: Result) -> None:
    if result != "passed":
        strain.add(draft, creature, 1)


def _after_clot_check(draft: Draft, creature: Creature, check: Check, result: Result) -> None:
    if result == "passed":
        draft.count(creature, "blood_loss", max(0, creature.blood_loss - 1))


KINDS: dict[CheckKind, Kind] = {
    "prone": Kind(_plain("sdf"), wounds.after_prone_check),
    "life": Kind(_plain("lif"), wounds.after_life_check),
    "strain": Kind(_plain("con"), _after_strain_save),
    "sprint": Kind(_plain("sdf"), _after_sprint_save),
    "injury": Kind(injuries.injury_terms, injuries.after_injury_check),
    "bleed": Kind(injuries.bleed_terms, injuries.after_bleed_check),
    "mend": Kind(injuries.mend_terms, injuries.after_mend_check),
    "clot": Kind(lambda _, creature, __: checks.resilience_terms(creature, CLOT_TARGET), _after_clot_check),
}


def next_terms(settings: Settings, creature: Creature) -> Terms:
    """Penalties are counted now, not when the check was called for."""
    check = creature.checks[0]
    return KINDS[check.kind].terms(settings, creature, check)


def resolve(draft: Draft, creature: Creature, result: Result) -> None:
    """Take the oldest check off the queue, with this result."""
    check, *later = creature.checks
    if check.count > 1:
        later.insert(0, replace(check, id=check.id + 1, count=check.count - 1))
    creature.checks = tuple(later)
    KINDS[check.kind].apply(draft, creature, check, result)


def roll_next(draft: Draft, creature: Creature, die: int | None = None, bonus: int = 0) -> None:
    terms = next_terms(draft.settings, creature).plus("bonus", bonus)
    resolve(draft, creature, checks.roll(draft, creature, creature.checks[0].kind, terms, die))


def roll_all(draft: Draft, creature: Creature) -> None:
    while creature.checks:
        roll_next(draft, creature)


def roll_unless_asked(draft: Draft, creature: Creature) -> None:
    if creature.monster or draft.settings.checks == "auto":
        roll_all(draft, creature)
