"""Attack rolls, and series of attacks."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from typing import Literal, NamedTuple

from msgspec.structs import replace

from bot.dice import amounts, expressions
from bot.dice.amounts import Amount
from bot.model.abilities import Ability
from bot.model.creature import Creature
from bot.model.events import AttackResult, AttackRolled, AttacksLeft
from bot.model.fields import CreatureRef
from bot.model.settings import Settings
from bot.model.strikes import Strike
from bot.rules.draft import Draft
from bot.rules.harm import damage
from bot.rules.rolls import checks
from bot.rules.time import durations

Edge = Literal["advantage", "disadvantage"]
_NO_DAMAGE = Amount(())


class Attack(NamedTuple):
    by: CreatureRef | None
    ability: Ability
    edge: Edge | None = None
    bonus: int = 0
    die: int | None = None

    @property
    def amount(self) -> Amount:
        return amounts.read_damage(self.ability.amount) if self.ability.amount else _NO_DAMAGE

    @property
    def unseen(self) -> bool:
        return bool(self.by and self.by.sight == "hidden")

    @property
    def is_area(self) -> bool:
        """Rolled once for all its targets, and never a critical hit."""
        return self.ability.to_hit is None and self.ability.save is not None


def deal_out(
    series: Sequence[list[Attack]], targets: list[Creature]
) -> list[tuple[list[Attack], list[Creature]]]:
    """One attacker makes each attack on each target. Several take the targets in turn."""
    if len(series) == 1:
        return [(series[0], targets)]
    return [(attacks, [targets[index % len(targets)]]) for index, attacks in enumerate(series)]


def stops(at_first: Creature, now: Creature) -> bool:
    return bool((now.death and not at_first.death) or (now.unconscious and not at_first.unconscious))


def result_without_a_roll(attack: Attack, target: Creature) -> AttackResult | None:
    if attack.is_area or target.death:
        return "hit"
    if target.unconscious:
        return "critical"
    return "hit" if attack.ability.to_hit is None else None


def _grade(settings: Settings, attack: Attack, target: Creature, natural: int) -> AttackResult:
    possible = settings.attack_pool.naturals
    if len(possible) > 1 and natural in (possible[0], possible[-1]):
        return "miss" if natural == possible[0] else "critical"
    return "hit" if natural + (attack.ability.to_hit or 0) + attack.bonus >= target.stat("armour") else "miss"


def _kept(attack: Attack, naturals: Sequence[int]) -> int:
    return min(naturals) if attack.edge == "disadvantage" else max(naturals)


def chances(settings: Settings, attack: Attack, target: Creature) -> dict[AttackResult, Fraction]:
    if certain := result_without_a_roll(attack, target):
        return {certain: Fraction(1)}
    once = checks.naturals(settings.attack_pool).items()
    counts: Counter[AttackResult] = Counter()
    for first, first_ways in once:
        for second, second_ways in once if attack.edge else [(first, 1)]:
            result = _grade(settings, attack, target, _kept(attack, (first, second)))
            counts[result] += first_ways * second_ways
    return {result: Fraction(count, counts.total()) for result, count in counts.items()}


def _roll(draft: Draft, attack: Attack, target: Creature) -> AttackResult:
    if certain := result_without_a_roll(attack, target):
        return certain
    pool, rolls = draft.settings.attack_pool, []
    if (natural := attack.die) is None:
        rolls = [expressions.roll(pool, draft.dice) for _ in range(2 if attack.edge else 1)]
        natural = _kept(attack, [roll.total for roll in rolls])
    checks.require_possible(pool, natural)
    result = _grade(draft.settings, attack, target, natural)
    numbers = natural, attack.ability.to_hit or 0, attack.bonus, target.stat("armour")
    draft.tell(AttackRolled(target.who, result, attack.by, attack.ability.name, tuple(rolls), *numbers))
    return result


def strike_of(draft: Draft, attack: Attack, target: Creature, result: AttackResult) -> Strike:
    """All of the strike but its parts. A hidden attacker stays out of it, since its tellings are public."""
    ability, seen = attack.ability, not attack.unseen
    by = attack.by if seen else None
    if rider := ability.rider:
        until = rider.until and durations.begin(draft, rider.until, attack.by, target)
        effect = rider.effect and replace(rider.effect, by=by)
        rider = replace(rider, until=until, witnessed=seen, effect=effect)
    critical = result == "critical" or attack.amount.critical
    name = ability.name if seen else ""
    return Strike(by=by, ability=name, critical=critical, save=ability.save, rider=rider, maims=ability.maims)


def _attack_each(draft: Draft, attack: Attack, targets: list[Creature]) -> None:
    amount = replace(attack.amount, note="") if attack.unseen else attack.amount
    if attack.is_area:
        damage.deal(draft, amount, [(target, strike_of(draft, attack, target, "hit")) for target in targets])
        return
    for target in targets:
        if (result := _roll(draft, attack, target)) != "miss":
            damage.deal(draft, amount, [(target, strike_of(draft, attack, target, result))])


def make(draft: Draft, series: Sequence[list[Attack]], targets: list[Creature]) -> None:
    """`series` has the attacks of each attacker."""
    at_first = {target.id: replace(target) for target in targets}
    left: Counter[int] = Counter()
    for attacks, own_targets in deal_out(series, targets):
        for attack in attacks:
            standing = []
            for target in own_targets:
                if target.id in draft.campaign.creatures and not stops(at_first[target.id], target):
                    standing.append(target)
                elif not attack.unseen:
                    left[target.id] += 1
            if standing:
                _attack_each(draft, attack, standing)
                durations.end_unsustained(draft)
    for key, count in left.items():
        draft.tell(AttacksLeft(at_first[key].who, count))
