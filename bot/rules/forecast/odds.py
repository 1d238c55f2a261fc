"""Exact odds, found by playing every branch of a hit or a series of attacks through the real rules."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import product
from math import lcm, prod
from typing import Literal, NamedTuple, TypeVar

import msgspec
from msgspec.structs import replace

from bot.base.errors import Refusal
from bot.dice.amounts import Amount
from bot.dice.distribution import Effort, ways
from bot.model import conditions
from bot.model.abilities import Ability
from bot.model.campaign import Campaign
from bot.model.creature import Creature
from bot.model.defences import Defence
from bot.model.events import Result
from bot.model.lasting_harm import Record
from bot.model.narration import Narration
from bot.model.outcomes import Heal, Temp
from bot.model.stories import Telling
from bot.model.strikes import Strike
from bot.rules.abilities import attacks, use
from bot.rules.abilities.attacks import Attack
from bot.rules.abilities.use import Series, Use
from bot.rules.draft import Imagined
from bot.rules.harm import damage, defences, hits
from bot.rules.rolls import challenges, modifiers, queue
from bot.rules.time import durations

T = TypeVar("T")
Outcome = Literal["unharmed", "standing", "bloodied", "at 0 HP", "injured", "mostly dead", "dead"]
Chances = dict[Outcome, Fraction]
Branches = list[tuple[Creature, Fraction]]

_STEPS_A_BRANCH = 30  # playing a branch costs about as much as this many steps of counting dice
_CERTAIN: Counter[Result] = Counter({"passed": 1})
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
    """A chance that is not reduced. A Fraction would spend seconds reducing thousands of digits."""

    ways: int
    out_of: int

    def plus(self, other: "_Weight") -> "_Weight":
        whole = lcm(self.out_of, other.out_of)
        return _Weight(self.ways * (whole // self.out_of) + other.ways * (whole // other.out_of), whole)


def outcome(before: Creature, after: Creature) -> Outcome:
    """The gravest outcome that describes the change from `before` to `after`."""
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
        self._draft = _Timeless(campaign, _Unrolled(), narration, 0)
        self._effort = Effort()
        self._throws: dict[tuple[Amount, bool], list[tuple[tuple[int, ...], int]]] = {}
        self._grouped: dict[object, list[tuple[Strike, int]]] = {}

    def of_hit(self, target: Creature, amount: Amount, strike: Strike) -> Chances:
        """The chance of each outcome once the hit has landed and every check, old or new, is rolled."""
        start = _without_stories(target)
        return self._endings(start, list(self._struck(start, Fraction(1), amount, strike)))

    def begin(self, uses: Sequence[Use], targets: list[Creature]) -> dict[int, list[Series]]:
        """Pays for the uses on the copy, since a cost can change a roll.

        Returns the series for each target.
        """
        creatures = self._draft.campaign.creatures
        dealt: dict[int, list[Series]] = {target.id: [] for target in targets}
        for index, each in enumerate(uses):
            own = use.share(index, uses, [creatures[target.id] for target in targets])
            series = use.begin(self._draft, replace(each, user=each.user and creatures[each.user.id]), own)
            for attack in series.attacks:
                if any(isinstance(rider, Heal | Temp) for rider in attack.ability.riders):
                    raise Refusal(
                        f"Odds are for harm, and {attack.ability.name} heals or gives temporary HP."
                    )
            if any(each.maims for each in series.named) and self._warwounds_could_matter():
                raise Refusal(
                    "That attack maims, and odds can't count the warwounds that this campaign defines."
                )
            if series.extras and len(own) > 1:
                raise Refusal("Extra damage goes to the first target that is hit. Ask about one target.")
            for target in own:
                dealt[target.id].append(replace(series, extras=self._payable_extras(series, target)))
        return dealt

    def _payable_extras(self, series: Series, target: Creature) -> list[Ability]:
        """The extras that can be paid for. This is tried on copies, since only branches with a hit pay."""
        attack, campaign = series.attacks[0], self._draft.campaign
        if not attack.user or not series.extras:
            return series.extras
        payer = replace(attack.user)
        taken = use.take_extras(
            self._draft, replace(attack, user=payer), list(series.extras), replace(target)
        )
        is_changed = modifiers.sources(campaign, payer) != modifiers.sources(campaign, attack.user)
        if is_changed or payer.conditions != attack.user.conditions:
            raise Refusal("That extra damage changes its user as it lands, and odds can't count that.")
        return taken

    def _warwounds_could_matter(self) -> bool:
        """Whether a GM has defined modifiers for a warwound.

        The built-in ones never affect a target's odds.
        """
        minor = set(map(conditions.key, self._draft.narration.minor))
        defined = self._draft.campaign.definitions.items()
        return any(held and (name.startswith("lost ") or name in minor) for name, held in defined)

    def of_attacks(self, target: Creature, dealt: Sequence[Series]) -> Chances:
        start = _without_stories(self._draft.campaign.creatures[target.id])
        branches: Branches = [(start, Fraction(1))]
        for series in dealt:
            # Extras join the first hit, so the branches with no hit so far are kept apart.
            unhit, branches = (branches, []) if series.extras else ([], branches)
            for attack in series.attacks:
                if use.is_for_its_user(self._draft.campaign, series, attack):
                    use.affect(self._draft, attack, [attack.user] if attack.user else [])
                    continue
                missed, hit = self._attacked(start, branches, attack, ())
                unhit, first_hit = self._attacked(start, unhit, attack, series.extras)
                branches = missed + hit + first_hit
            branches += unhit
        return self._endings(target, branches)

    def _settled(self, start: Creature, branches: Branches) -> Branches:
        """The branches as they are before the next strike: due checks rolled, lost concentration ended."""
        branches = self._roll_checks(start, branches, last=False) if branches else []
        return [(self._beside(creature, creature), chance) for creature, chance in branches]

    def _beside(self, creature: Creature, target: Creature) -> Creature:
        """A copy of `creature` for the target's branch, without what the target no longer concentrates on."""
        creature = replace(target if creature.id == target.id else creature, leaves=None)
        lapsed = durations.unsustained(self._draft.campaign.creatures | {target.id: target})
        durations.end_for(self._draft, creature, lapsed)
        return creature

    def _attacked(
        self, start: Creature, branches: Branches, attack: Attack, extras: Sequence[Ability]
    ) -> tuple[Branches, Branches]:
        """The branches in which it misses or is not made, and those in which it hits."""
        missed: Branches = []
        hit: Branches = []
        for creature, chance in branches:
            if use.depth(creature) > use.depth(start):
                missed.append((creature, chance))
                continue
            made = replace(attack, user=attack.user and self._beside(attack.user, creature))
            for result, share in attacks.chances(self._draft.campaign, made, creature).items():
                if result == "miss":
                    missed.append((creature, chance * share))
                    continue
                joining = () if attack.ability.is_area or not attack.ability.strikes else extras
                struck = [(creature, chance * share)]
                for number, landing in enumerate(
                    attacks.landings(self._draft, made, creature, result, joining)
                ):
                    struck = self._roll_checks(start, struck, last=False) if number else struck
                    struck = [
                        new for old in struck for new in self._struck(*old, landing.amount, landing.strike)
                    ]
                (missed if extras and not joining else hit).extend(struck)
        return self._settled(start, missed), self._settled(start, hit)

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

    def _strikes(self, held: Sequence[Defence], amount: Amount, strike: Strike) -> list[tuple[Strike, int]]:
        """Each distinct strike, with its count. Rolls that deal the same after defences are merged."""
        alike: dict[object, tuple[Strike, int]] = {}
        for totals, count in self._totals(amount, strike.critical):
            thrown = damage.with_totals(strike, amount, totals)
            key: object = thrown
            if len(totals) > 1:
                self._effort.spend(_STEPS_A_BRANCH // 3)
                dealt = [defences.against(held, each)[0] for each in (thrown, replace(thrown, half=True))]
                key = tuple(
                    (sum(parts), defences.types_that_hurt(thrown, parts))
                    for parts in dealt[: 1 + bool(strike.save)]
                )
            alike[key] = thrown, count + alike.get(key, (thrown, 0))[1]
        return list(alike.values())

    def _struck(
        self, creature: Creature, chance: Fraction, amount: Amount, strike: Strike
    ) -> Iterator[tuple[Creature, Fraction]]:
        held = modifiers.defences(self._draft.campaign, creature)
        key = amount, strike, held
        if key not in self._grouped:
            self._grouped[key] = self._strikes(held, amount, strike)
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
        """Branches on every result of the checks that are due. With `last`, all waiting checks are due."""
        settings = self._draft.settings
        whole = lcm(*(chance.denominator for _, chance in branches))
        # Branches are grouped by how many checks are left, so that equal ones merge before they are played.
        levels: dict[int, dict[object, tuple[Creature, _Weight]]] = defaultdict(dict)

        def reach(creature: Creature, weight: _Weight) -> None:
            level = levels[creature.checks_waiting if last or queue.is_due(settings, creature) else 0]
            key = _likeness(start, creature, last=last)
            level[key] = creature, weight.plus(level[key][1]) if key in level else weight

        for creature, chance in branches:
            reach(creature, _Weight(chance.numerator * (whole // chance.denominator), whole))
        while most := max(levels):
            for creature, weight in levels.pop(most).values():
                challenge = queue.next_challenge(self._draft.campaign, creature)
                results = challenges.ways(challenge) if challenge else _CERTAIN
                for result, count in results.items():
                    self._effort.spend(_STEPS_A_BRANCH)
                    branch = replace(creature)
                    queue.resolve(self._draft, branch, result)
                    reach(branch, _Weight(weight.ways * count, weight.out_of * results.total()))
        return [(creature, Fraction(*weight)) for creature, weight in levels[0].values()]


def _without_stories(creature: Creature) -> Creature:
    """A copy that is lighter to compare. Only what can never bear on a roll is left out of it."""
    warwounds = tuple(replace(each, telling=Telling(place=each.telling.place)) for each in creature.warwounds)
    return replace(
        creature, warwounds=warwounds, marks=(), abilities=(), record=Record(), blows=(), note="", leaves=None
    )


def _likeness(start: Creature, creature: Creature, *, last: bool) -> object:
    """A key that is equal for branches that will end alike, so that they are played once."""
    if creature.death or (last and not creature.checks):
        return outcome(start, creature)
    plain = replace(creature, checks=tuple(replace(check, id=0) for check in creature.checks))
    if last and not any(queue.KINDS[check.kind].reads_hp for check in creature.checks):
        plain.hp = plain.wounds = 0
    return outcome(start, creature), _encode(plain)
