"""Exact odds, found by playing every branch of a hit through the real rules."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from fractions import Fraction
from math import lcm
from typing import Literal, NamedTuple, TypeVar

from msgspec.structs import replace

from bot.dice.distribution import Effort, Ways
from bot.model.campaign import Campaign
from bot.model.creature import Blow, Creature
from bot.model.narration import Narration
from bot.rules import checks, hits, queue, regeneration
from bot.rules.draft import Draft

T = TypeVar("T")
Outcome = Literal["standing", "bloodied", "at 0 HP", "injured", "mostly dead", "dead"]
_STEPS_A_BRANCH = 30  # playing a branch costs about as much as this many steps of counting dice


class _Unrolled:
    """Stands in for the dice that cannot affect an outcome, such as the hours until a return."""

    def roll(self, sides: int) -> int:
        return 1

    def pick(self, options: Sequence[T]) -> T:
        return options[0]


class _Imagined(Draft):
    """A draft whose events and narration nobody will read."""

    def tell(self, event: object) -> None:
        pass

    def tell_running(self, event: object, subject: int = 0) -> None:
        pass

    def narrate(self, tellings: Sequence[str], creature: Creature, blow: Blow, limb: str = "") -> str:
        return ""


class _Weight(NamedTuple):
    """So many ways out of `scale ** checks`. A Fraction would spend seconds reducing thousands of digits."""

    ways: int
    checks: int

    def plus(self, other: "_Weight | None", scale: int) -> "_Weight":
        if other is None:
            return self
        fewer, more = (self, other) if self.checks < other.checks else (other, self)
        return _Weight(more.ways + fewer.ways * scale ** (more.checks - fewer.checks), more.checks)


def outcome(before: Creature, after: Creature) -> Outcome:
    """The gravest word that fits."""
    if after.death:
        return "dead"
    if after.mostly_dead:
        return "mostly dead"
    held = {injury.id for injury in before.injuries}
    if after.blood_loss > before.blood_loss or any(injury.id not in held for injury in after.injuries):
        return "injured"
    if after.hp == 0:
        return "at 0 HP"
    return "bloodied" if after.bloodied else "standing"


def _situation(creature: Creature, ending: Outcome) -> Hashable:
    """Branches that agree on this end alike, and are played once. Only strain saves read HP."""
    waiting = tuple((check.kind, check.count, check.heavy, check.injury) for check in creature.checks)
    numbers = (creature.hp, creature.wounds) if any(kind == "strain" for kind, *_ in waiting) else None
    boxes = tuple(injury.boxes for injury in creature.injuries)
    return ending, waiting, numbers, boxes, creature.mostly_dead, creature.conditions, creature.blood_loss


def of_hit(
    campaign: Campaign,
    target: Creature,
    amount: Ways,
    blow: Blow,
    narration: Narration,
    effort: Effort,
    *,
    half: bool = False,
) -> dict[Outcome, Fraction]:
    """The chance of each outcome once the hit has landed and every check, old or new, is rolled."""
    draft = _Imagined(replace(campaign, creatures={}), _Unrolled(), narration, 0)
    pool = campaign.settings.pool
    scale = lcm(pool.sides**pool.count, checks.D20.sides)
    ended: dict[Outcome, _Weight] = {}
    # By the number of checks left, so that branches meet before they are played on.
    open_branches: dict[int, dict[Hashable, tuple[Creature, _Weight]]] = defaultdict(dict)

    def reach(creature: Creature, weight: _Weight) -> None:
        effort.spend(_STEPS_A_BRANCH)
        final = replace(creature)
        regeneration.trigger(draft, final, blow.type)
        ending = outcome(target, final)
        if not creature.checks:
            ended[ending] = weight.plus(ended.get(ending), scale)
            return
        branches, key = open_branches[creature.checks_waiting], _situation(creature, ending)
        branches[key] = creature, weight.plus(branches[key][1] if key in branches else None, scale)

    totals: Counter[int] = Counter()
    for total, count in amount.items():
        totals[max(0, total)] += count
    for total, count in totals.items():
        struck = replace(target)
        hits.land(draft, struck, total, blow, half=half)
        reach(struck, _Weight(count, 0))

    while open_branches:
        for creature, weight in open_branches.pop(max(open_branches)).values():
            for result, chance in checks.chances(queue.next_terms(draft.settings, creature)).items():
                branch = replace(creature)
                queue.resolve(draft, branch, result)
                reach(branch, _Weight(weight.ways * int(chance * scale), weight.checks + 1))
    return {ending: Fraction(w.ways, totals.total() * scale**w.checks) for ending, w in ended.items()}
