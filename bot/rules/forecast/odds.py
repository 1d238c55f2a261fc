"""Exact odds, found by playing every branch of a hit or a series of attacks through the real rules."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import product
from math import lcm, prod
from typing import Literal, NamedTuple, TypeVar

import msgspec
from msgspec.structs import replace

from bot.dice.amounts import Amount
from bot.dice.distribution import Effort, ways
from bot.model.campaign import Campaign
from bot.model.creature import Creature
from bot.model.events import Result
from bot.model.lasting_harm import Record
from bot.model.narration import Narration
from bot.model.strikes import Strike
from bot.rules.abilities import attacks
from bot.rules.abilities.attacks import Attack
from bot.rules.draft import Imagined
from bot.rules.harm import damage, defences, hits
from bot.rules.rolls import checks, queue
from bot.rules.time import durations

T = TypeVar("T")
Outcome = Literal["unharmed", "standing", "bloodied", "at 0 HP", "injured", "mostly dead", "dead"]
Chances = dict[Outcome, Fraction]
Branches = list[tuple[Creature, Fraction]]

_STEPS_A_BRANCH = 30  # playing a branch costs about as much as this many steps of counting dice
_CERTAIN: tuple[tuple[Result, Fraction], ...] = (("passed", Fraction(1)),)
_encode = msgspec.msgpack.Encoder().encode


class _Unrolled:
    """Stands in for the dice that cannot affect an outcome, such as the hours until a return."""

    def roll(self, sides: int) -> int:
        return 1

    def pick(self, options: Sequence[T]) -> T:
        return options[0]


class _Timeless(Imagined):
    def new_id(self, count: int = 1) -> int:
        return 0  # so that branches which differ in nothing else are alike


class _Weight(NamedTuple):
    """So many ways out of `scale ** checks`. A Fraction would spend seconds reducing thousands of digits."""

    ways: int
    checks: int

    def plus(self, other: "_Weight", scale: int) -> "_Weight":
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
    if (after.hp, after.temp, after.wounds) == (before.hp, before.temp, before.wounds):
        return "unharmed"
    if after.hp == 0:
        return "at 0 HP"
    return "bloodied" if after.bloodied else "standing"


class Counting:
    """The odds for any number of targets, within one allowance of effort."""

    def __init__(self, campaign: Campaign, narration: Narration) -> None:
        self._draft = _Timeless(replace(campaign, creatures={}), _Unrolled(), narration, 0)
        self._creatures = campaign.creatures
        self._effort = Effort()
        self._throws: dict[tuple[Amount, bool], list[tuple[tuple[int, ...], int]]] = {}
        self._grouped: dict[object, list[tuple[Strike, int]]] = {}

    def of_hit(self, target: Creature, amount: Amount, strike: Strike) -> Chances:
        """Once the hit has landed and every check, old or new, is rolled."""
        start = _without_stories(target)
        return self._endings(start, list(self._struck(start, Fraction(1), amount, strike)))

    def of_attacks(self, target: Creature, series: Sequence[Attack]) -> Chances:
        start = _without_stories(target)
        branches: Branches = [(start, Fraction(1))]
        for number, attack in enumerate(series, 1):
            branches = [after for before in branches for after in self._attacked(start, *before, attack)]
            if number < len(series):
                branches = self._roll_checks(start, branches, last=False)
                for creature, _ in branches:
                    lapsed = durations.unsustained(self._creatures | {creature.id: creature})
                    durations.end_for(self._draft, creature, lapsed)
        return self._endings(start, branches)

    def _attacked(
        self, start: Creature, creature: Creature, chance: Fraction, attack: Attack
    ) -> Iterator[tuple[Creature, Fraction]]:
        if attacks.stops(start, creature):
            yield creature, chance
            return
        for result, share in attacks.chances(self._draft.settings, attack, creature).items():
            if result == "miss":
                yield creature, chance * share
            else:
                strike = attacks.strike_of(self._draft, attack, creature, result)
                yield from self._struck(creature, chance * share, attack.amount, strike)

    def _totals(self, amount: Amount, critical: bool) -> list[tuple[tuple[int, ...], int]]:
        """Each way that the parts' totals can fall together, and how often."""
        if (amount, critical) not in self._throws:
            nodes = damage.dice_of(self._draft.settings, amount, critical=critical)
            each = [ways(node, self._effort).items() for node in nodes]
            self._effort.spend(prod(map(len, each)))
            self._throws[amount, critical] = [
                (tuple(total for total, _ in throw), prod(count for _, count in throw))
                for throw in product(*each)
            ]
        return self._throws[amount, critical]

    def _strikes(self, creature: Creature, amount: Amount, strike: Strike) -> list[tuple[Strike, int]]:
        """Throws that come to the same past its defences, in full and halved, are played as one."""
        alike: dict[object, tuple[Strike, int]] = {}
        for totals, count in self._totals(amount, strike.critical):
            thrown = damage.with_totals(strike, amount, totals)
            key: object = thrown
            if len(totals) > 1:
                self._effort.spend(_STEPS_A_BRANCH // 3)
                dealt = [defences.against(creature, each)[0] for each in (thrown, replace(thrown, half=True))]
                key = tuple(
                    (sum(parts), defences.types_that_hurt(thrown, parts))
                    for parts in dealt[: 1 + bool(strike.save)]
                )
            alike[key] = thrown, count + alike.get(key, (thrown, 0))[1]
        return list(alike.values())

    def _struck(
        self, creature: Creature, chance: Fraction, amount: Amount, strike: Strike
    ) -> Iterator[tuple[Creature, Fraction]]:
        key = amount, strike, creature.defences
        if key not in self._grouped:
            self._grouped[key] = self._strikes(creature, amount, strike)
        share = chance / sum(count for _, count in self._grouped[key])
        for thrown, count in self._grouped[key]:
            self._effort.spend(_STEPS_A_BRANCH)
            struck = replace(creature)
            hits.deal(self._draft, struck, thrown)
            yield struck, share * count

    def _endings(self, start: Creature, branches: Branches) -> Chances:
        found: Chances = defaultdict(Fraction)
        for creature, chance in self._roll_checks(start, branches, last=True):
            found[outcome(start, creature)] += chance
        return dict(found)

    def _roll_checks(self, start: Creature, branches: Branches, *, last: bool) -> Branches:
        """Every way that the checks which are due can fall. At the last, all of them are due."""
        settings = self._draft.settings
        scale = lcm(settings.pool.sides**settings.pool.count, checks.D20.sides)
        whole = lcm(*(chance.denominator for _, chance in branches))
        # By the number of checks still to roll, so that branches meet before they are played on.
        levels: dict[int, dict[object, tuple[Creature, _Weight]]] = defaultdict(dict)

        def reach(creature: Creature, weight: _Weight) -> None:
            level = levels[creature.checks_waiting if last or queue.is_due(settings, creature) else 0]
            key = _likeness(start, creature, last=last)
            level[key] = creature, weight.plus(level[key][1], scale) if key in level else weight

        for creature, chance in branches:
            reach(creature, _Weight(chance.numerator * (whole // chance.denominator), 0))
        while most := max(levels):
            for creature, weight in levels.pop(most).values():
                terms = queue.next_terms(settings, creature)
                for result, chance in checks.chances(terms).items() if terms else _CERTAIN:
                    self._effort.spend(_STEPS_A_BRANCH)
                    branch = replace(creature)
                    queue.resolve(self._draft, branch, result)
                    reach(branch, _Weight(weight.ways * int(chance * scale), weight.checks + 1))
        return [(creature, Fraction(w.ways, whole * scale**w.checks)) for creature, w in levels[0].values()]


def _without_stories(creature: Creature) -> Creature:
    """Lighter to compare, with nothing gone that an imagined hit reads."""
    return replace(
        creature, warwounds=(), marks=(), abilities=(), record=Record(), blows=(), note="", leaves=None
    )


def _likeness(start: Creature, creature: Creature, *, last: bool) -> object:
    """Branches that agree on this end alike, and are played once. It holds all the creature's data."""
    if creature.death or (last and not creature.checks):
        return outcome(start, creature)
    plain = replace(creature, checks=tuple(replace(check, id=0) for check in creature.checks))
    if last and not any(queue.KINDS[check.kind].reads_hp for check in creature.checks):
        plain.hp = plain.wounds = 0
    return outcome(start, creature), _encode(plain)
