"""The queue of checks. Rolling at once, waiting for a player and counting odds all end in `resolve`."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from bot.model.campaign import Campaign
from bot.model.creature import Check, CheckKind, Creature
from bot.model.events import Happened, Result
from bot.model.modifiers import NO_BONUS, Term
from bot.model.settings import Settings
from bot.model.stories import Blow
from bot.rules.draft import Draft
from bot.rules.fight import strain
from bot.rules.harm import hits, regeneration
from bot.rules.rolls import checks
from bot.rules.rolls.challenges import Challenge
from bot.rules.rulesets import injuries, wounds
from bot.rules.time import durations

CLOT_TARGET = 15


class Kind(NamedTuple):
    # None for a step that waits in the queue but needs no roll.
    challenge: Callable[[Campaign, Creature, Check], Challenge] | None
    apply: Callable[[Draft, Creature, Check, Result], None]
    reads_hp: bool = True  # if not, the odds may treat creatures that differ only in HP and wounds as one


def _plain(stat: str) -> Callable[[Campaign, Creature, Check], Challenge]:
    return lambda campaign, creature, _: checks.of_stat(campaign, creature, stat)


def _strike_save(campaign: Campaign, creature: Creature, check: Check) -> Challenge:
    assert check.strike and check.strike.save
    return checks.of_save(campaign, creature, check.strike.save)


def _duration_save(campaign: Campaign, creature: Creature, check: Check) -> Challenge:
    assert check.duration and check.duration.save
    return checks.of_save(campaign, creature, check.duration.save)


def _clot(campaign: Campaign, creature: Creature, check: Check) -> Challenge:
    return checks.of_resilience(campaign, creature, CLOT_TARGET)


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
    "injury": Kind(injuries.injury_challenge, injuries.after_injury_check),
    "bleed": Kind(injuries.bleed_challenge, injuries.after_bleed_check),
    "mend": Kind(injuries.mend_challenge, injuries.after_mend_check),
    "clot": Kind(_clot, _after_clot_check),
    "save": Kind(_strike_save, hits.after_save),
    "shake": Kind(_duration_save, durations.after_save),
    "trigger": Kind(None, regeneration.trigger),
}


def next_challenge(campaign: Campaign, creature: Creature) -> Challenge | None:
    """The roll for the oldest check. Its penalties are counted now, not when it was called for."""
    check = creature.checks[0]
    challenge = KINDS[check.kind].challenge
    return challenge(campaign, creature, check) if challenge else None


def resolve(draft: Draft, creature: Creature, result: Result) -> None:
    """Take the oldest check off the queue, with this result."""
    check, *later = creature.checks
    if check.count > 1:
        later.insert(0, replace(check, id=check.id + 1, count=check.count - 1))
    creature.checks = tuple(later)
    KINDS[check.kind].apply(draft, creature, check, result)


def roll_next(draft: Draft, creature: Creature, die: int | None = None, bonus: Term = NO_BONUS) -> None:
    challenge = next_challenge(draft.campaign, creature)
    result: Result = "passed"
    if challenge:
        result = checks.roll(draft, creature, creature.checks[0].kind, challenge.plus(bonus), die)
    resolve(draft, creature, result)


def roll_all(draft: Draft, creature: Creature) -> None:
    while creature.checks:
        roll_next(draft, creature)


def is_due(settings: Settings, creature: Creature) -> bool:
    """Whether the creature's checks are rolled at once.

    They can't wait for a player when triggered Regeneration is queued behind them.
    """
    return bool(creature.checks) and (
        creature.monster
        or settings.checks == "auto"
        or any(not KINDS[c.kind].challenge for c in creature.checks)
    )


def roll_unless_asked(draft: Draft, creature: Creature) -> None:
    while is_due(draft.settings, creature):
        roll_next(draft, creature)


def survives_waiting(draft: Draft, creature: Creature, *, if_mostly_dead: bool = False) -> bool:
    """Rolls the waiting checks before help arrives, and says whether the help is still in time.

    This does not refuse, because a refusal would throw the bad roll away.
    """
    roll_all(draft, creature)
    too_late = bool(creature.death) or (creature.mostly_dead and not if_mostly_dead)
    if too_late:
        draft.tell(Happened(creature.who, "too late"))
    return not too_late
