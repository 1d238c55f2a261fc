"""What a check is made of, how it is graded, and calling for one."""

from collections import Counter
from fractions import Fraction
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from bot.base import limits
from bot.base.errors import Refusal
from bot.dice import expressions
from bot.dice.distribution import Effort, ways
from bot.dice.expressions import Pool
from bot.model.creature import Check, Creature
from bot.model.durations import Save
from bot.model.events import CheckRolled, ChecksCalled, ModifierKind, Purpose, Result
from bot.model.fields import CreatureRef
from bot.model.settings import Settings
from bot.rules.draft import Draft

D20 = Pool(1, 20, 1)


class Terms(Struct, frozen=True):
    stat: str
    pool: Pool
    modifiers: tuple[tuple[ModifierKind, int], ...]
    target: int | None
    fumble_at: int = 0
    highest_passes: bool = False
    failures: tuple[tuple[int, Result], ...] = ()  # by the least total that earns each
    worst: Result = "failed"
    subject: str = ""  # the injury that it would mend

    def plus(self, kind: ModifierKind, modifier: int) -> "Terms":
        return replace(self, modifiers=(*self.modifiers, (kind, modifier))) if modifier else self

    def grade(self, natural: int) -> Result:
        if self.highest_passes and natural == self.pool.naturals[-1]:
            return "passed"
        if natural <= self.fumble_at:
            return "fumbled"
        total = natural + sum(modifier for _, modifier in self.modifiers)
        if self.target is None or total >= self.target:
            return "passed"
        return next((result for least, result in self.failures if total >= least), self.worst)


def stat_terms(settings: Settings, creature: Creature, stat: str) -> Terms:
    """A LIF, SDF or CON check under the campaign's house rules."""
    pool = settings.pool
    fumble_at = pool.naturals[0] if settings.fumble_at is None else settings.fumble_at
    return Terms(stat, pool, (("stat", creature.stat(stat)),), settings.check_target, fumble_at, True)


def resilience_terms(creature: Creature, target: int | None) -> Terms:
    return Terms("resilience", D20, (("stat", creature.stat("resilience")),), target)


def save_terms(settings: Settings, creature: Creature, save: Save) -> Terms:
    """A save goes by its total alone."""
    return Terms(save.stat, settings.pool, (("stat", creature.stat(save.stat)),), save.against)


@lru_cache(maxsize=64)
def naturals(pool: Pool) -> dict[int, int]:
    return ways(pool, Effort())


@lru_cache(maxsize=1024)
def chances(terms: Terms) -> dict[Result, Fraction]:
    counts: Counter[Result] = Counter()
    for natural, count in naturals(terms.pool).items():
        counts[terms.grade(natural)] += count
    return {result: Fraction(count, counts.total()) for result, count in counts.items()}


def require_possible(pool: Pool, die: int) -> None:
    if die not in pool.naturals:
        raise Refusal(
            f"{expressions.written(pool)} can't roll {die}. Type the natural roll, "
            f"{pool.naturals[0]} to {pool.naturals[-1]}, without modifiers."
        )


def roll(
    draft: Draft,
    creature: Creature,
    purpose: Purpose,
    terms: Terms,
    die: int | None = None,
    healer: CreatureRef | None = None,
) -> Result:
    rolled = None
    if die is None:
        rolled = expressions.roll(terms.pool, draft.dice)
        die = rolled.total
    require_possible(terms.pool, die)
    result = terms.grade(die)
    working = terms.stat, die, terms.modifiers, terms.target
    draft.tell(CheckRolled(creature.who, purpose, *working, result, rolled, terms.subject, healer))
    return result


def enqueue(draft: Draft, creature: Creature, check: Check) -> None:
    creature.checks += (replace(check, id=draft.new_id(check.count)),)


def call_for(draft: Draft, creature: Creature, check: Check) -> None:
    """Simple monsters are spared every check but a save."""
    if not creature.simple or check.kind in ("save", "shake"):
        enqueue(draft, creature, check)
        draft.tell(ChecksCalled(creature.who, check.kind))


def call_for_life(draft: Draft, creature: Creature, damage: int, check: Check) -> None:
    """One LIF check for each Hit Die of damage, or part of one."""
    count = -(-damage // creature.die)
    if count > limits.CHECKS_FROM_A_HIT:
        raise Refusal(
            f"That hit could call for over {limits.CHECKS_FROM_A_HIT:,} checks. Deal it as smaller hits."
        )
    enqueue(draft, creature, replace(check, count=count))
    draft.tell(ChecksCalled(creature.who, "life", count, damage, creature.die))
