"""The queue of checks. Rolling at once, waiting for a player and counting odds all end in `resolve`."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from bot.model.creature import Check, CheckKind, Creature
from bot.model.events import Result
from bot.model.settings import Settings
from bot.model.stories import Blow
from bot.rules.draft import Draft
from bot.rules.fight import strain
from bot.rules.harm import hits, regeneration
from bot.rules.rolls import checks
from bot.rules.rolls.checks import Terms
from bot.rules.rulesets import injuries, wounds
from bot.rules.time import durations

CLOT_TARGET = 15


class Kind(NamedTuple):
    terms: Callable[[Settings, Creature, Check], Terms] | None  # None: it waits its turn, with no roll
    apply: Callable[[Draft, Creature, Check, Result], None]
    reads_hp: bool = True  # if not, the odds may treat creatures that differ only in HP and wounds as one


def _plain(stat: str) -> Callable[[Settings, Creature, Check], Terms]:
    return lambda settings, creature, _: checks.stat_terms(settings, creature, stat)


def _strike_save(settings: Settings, creature: Creature, check: Check) -> Terms:
    assert check.strike and check.strike.save
    return checks.save_terms(settings, creature, check.strike.save)


def _duration_save(settings: Settings, creature: Creature, check: Check) -> Terms:
    assert check.duration and check.duration.save
    return checks.save_terms(settings, creature, check.duration.save)


def _clot(settings: Settings, creature: Creature, check: Check) -> Terms:
    return checks.resilience_terms(creature, CLOT_TARGET)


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
    "prone": Kind(_plain("sdf"), wounds.after_prone_check, reads_hp=False),
    "life": Kind(_plain("lif"), wounds.after_life_check, reads_hp=False),
    "strain": Kind(_plain("con"), _after_strain_save),
    "sprint": Kind(_plain("sdf"), _after_sprint_save),
    "injury": Kind(injuries.injury_terms, injuries.after_injury_check),
    "bleed": Kind(injuries.bleed_terms, injuries.after_bleed_check),
    "mend": Kind(injuries.mend_terms, injuries.after_mend_check),
    "clot": Kind(_clot, _after_clot_check),
    "save": Kind(_strike_save, hits.after_save),
    "shake": Kind(_duration_save, durations.after_save),
    "trigger": Kind(None, regeneration.trigger),
}


def next_terms(settings: Settings, creature: Creature) -> Terms | None:
    """Penalties are counted now, not when the check was called for."""
    check = creature.checks[0]
    terms = KINDS[check.kind].terms
    return terms(settings, creature, check) if terms else None


def resolve(draft: Draft, creature: Creature, result: Result) -> None:
    """Take the oldest check off the queue, with this result."""
    check, *later = creature.checks
    if check.count > 1:
        later.insert(0, replace(check, id=check.id + 1, count=check.count - 1))
    creature.checks = tuple(later)
    KINDS[check.kind].apply(draft, creature, check, result)


def roll_next(draft: Draft, creature: Creature, die: int | None = None, bonus: int = 0) -> None:
    terms = next_terms(draft.settings, creature)
    result: Result = "passed"
    if terms:
        result = checks.roll(draft, creature, creature.checks[0].kind, terms.plus("bonus", bonus), die)
    resolve(draft, creature, result)


def roll_all(draft: Draft, creature: Creature) -> None:
    while creature.checks:
        roll_next(draft, creature)


def is_due(settings: Settings, creature: Creature) -> bool:
    """Whether its checks are rolled now. They can't wait for a player when Regeneration is to follow them."""
    return bool(creature.checks) and (
        creature.monster or settings.checks == "auto" or any(not KINDS[c.kind].terms for c in creature.checks)
    )


def roll_unless_asked(draft: Draft, creature: Creature) -> None:
    while is_due(draft.settings, creature):
        roll_next(draft, creature)
