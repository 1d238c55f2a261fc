"""What a check is made of, how it is graded, and calling for one."""

from collections import Counter
from fractions import Fraction
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from bot.base import limits
from bot.base.errors import Refusal
from bot.dice.distribution import Effort, ways
from bot.dice.expressions import Pool, throw
from bot.model.creature import UNKNOWN_BLOW, Blow, Check, CheckKind, Creature
from bot.model.events import CheckRolled, ChecksCalled, Purpose, Result
from bot.model.fields import Stat
from bot.model.settings import Settings
from bot.rules.draft import Draft

D20 = Pool(1, 20, 1)


class Terms(Struct, frozen=True):
    stat: Stat
    pool: Pool
    modifiers: tuple[tuple[str, int], ...]
    target: int | None
    fumble_at: int = 0
    highest_passes: bool = False
    failures: tuple[tuple[int, Result], ...] = ()  # by the least total that earns each
    worst: Result = "failed"

    def plus(self, label: str, modifier: int) -> "Terms":
        return replace(self, modifiers=(*self.modifiers, (label, modifier))) if modifier else self

    def grade(self, natural: int) -> Result:
        if self.highest_passes and natural == self.pool.naturals[-1]:
            return "passed"
        if natural <= self.fumble_at:
            return "fumbled"
        total = natural + sum(modifier for _, modifier in self.modifiers)
        if self.target is None or total >= self.target:
            return "passed"
        return next((result for least, result in self.failures if total >= least), self.worst)


def stat_terms(settings: Settings, creature: Creature, stat: Stat) -> Terms:
    """A LIF, SDF or CON check under the campaign's house rules."""
    pool = settings.pool
    fumble_at = pool.naturals[0] if settings.fumble_at is None else settings.fumble_at
    return Terms(stat, pool, (("", getattr(creature, stat)),), settings.check_target, fumble_at, True)


def resilience_terms(creature: Creature, target: int | None) -> Terms:
    return Terms("resilience", D20, (("", creature.resilience),), target)


@lru_cache(maxsize=64)
def _naturals(pool: Pool) -> dict[int, int]:
    return ways(pool, Effort())


@lru_cache(maxsize=1024)
def chances(terms: Terms) -> dict[Result, Fraction]:
    counts: Counter[Result] = Counter()
    for natural, count in _naturals(terms.pool).items():
        counts[terms.grade(natural)] += count
    return {result: Fraction(count, counts.total()) for result, count in counts.items()}


def roll(draft: Draft, creature: Creature, purpose: Purpose, terms: Terms, die: int | None = None) -> Result:
    possible = terms.pool.naturals
    if die is not None and die not in possible:
        raise Refusal(
            f"{terms.pool} can't roll {die}. Type the natural roll, {possible[0]} to {possible[-1]}, "
            "without modifiers."
        )
    natural, faces = throw(terms.pool, draft.dice) if die is None else (die, "")
    result = terms.grade(natural)
    draft.tell(
        CheckRolled(creature.who, purpose, terms.stat, faces, natural, terms.modifiers, terms.target, result)
    )
    return result


def call_for(
    draft: Draft,
    creature: Creature,
    kind: CheckKind,
    blow: Blow = UNKNOWN_BLOW,
    *,
    heavy: bool = False,
    injury: int = 0,
) -> None:
    if not creature.simple:
        creature.checks += (Check(draft.campaign.new_id(), kind, 1, blow, heavy, injury),)
        draft.tell(ChecksCalled(creature.who, kind))


def call_for_life(draft: Draft, creature: Creature, damage: int, blow: Blow) -> None:
    """One LIF check for each Hit Die of damage, or part of one."""
    count = -(-damage // creature.die)
    if count > limits.CHECKS_FROM_A_HIT:
        raise Refusal(
            f"That hit could call for over {limits.CHECKS_FROM_A_HIT:,} checks. Deal it as smaller hits."
        )
    creature.checks += (Check(draft.campaign.new_id(count), "life", count, blow),)
    draft.tell(ChecksCalled(creature.who, "life", count, damage, creature.die))
