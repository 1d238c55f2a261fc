"""Healing and temporary HP."""

from msgspec.structs import replace

from bot.actions import attackers, consent, names
from bot.actions.abilities import saving
from bot.actions.harm import conditions
from bot.actions.request import Request, require_alive, require_awake
from bot.actions.time import durations
from bot.base.errors import Refusal
from bot.dice import amounts, expressions
from bot.model.abilities import Ability, Rider
from bot.model.creature import Creature
from bot.rules.harm import healing
from bot.rules.harm.conditions import apply_rider
from bot.rules.time.durations import begin


def healable(creature: Creature) -> bool:
    return not creature.death and not creature.mostly_dead


def heal(
    request: Request,
    target: names.Targets,
    amount: str | None = None,
    stamina: int = 0,
    with_: str | None = None,
    by: names.Target = None,
) -> None:
    targets = names.many(request, target, healable)
    healer = names.one_controlled(request, by) if by else attackers.usual(request, targets, helping=True)
    if by and healer:
        require_awake(healer)
    attackers.require_able(request, healer)
    ability = _ability(healer, amount, with_)
    node = amounts.read_healing(amount or ability.amount)
    for creature in targets:
        _require_healable(request, creature, stamina)
    if healer and ability.rider:
        options = {"with_": ability.name, "by": healer.name, "amount": amount, "stamina": stamina or None}
        if consent.is_asked(request, "heal", targets, _concerned(request, targets, ability.rider), **options):
            return
    if healer:
        saving.mark_used(healer, [ability], targets)

    source = attackers.Attacker.of(healer).who if healer else None
    for _ in range(ability.times):
        rolls = expressions.roll_for_each(node, request.draft.dice, [creature.hv for creature in targets])
        for creature, rolled in zip(targets, rolls, strict=True):
            healing.heal(
                request.draft,
                creature,
                rolled,
                by=source,
                ability=ability.name if source else "",
                stamina=stamina,
                uses_hv=expressions.uses_hv(node),
            )
        stamina, targets = 0, list(filter(healable, targets))
    if healer and (rider := ability.rider):
        for creature in targets:
            until = rider.until and begin(request.draft, rider.until, healer.who, creature)
            apply_rider(request.draft, creature, replace(rider, until=until, witnessed=bool(source)))


def _concerned(request: Request, targets: list[Creature], rider: Rider) -> list[Creature]:
    """A rider that harms needs the same leave as it would without the healing."""
    if rider.effect:
        return consent.belonging_to_others(request, targets)
    return conditions.concerned(request, targets, rider.condition)


def _ability(healer: Creature | None, amount: str | None, typed: str | None) -> Ability:
    if amount and not typed:
        return Ability("")
    if not healer:
        raise Refusal("Give an amount, or say whose ability heals with by.")
    healing_ones = [ability for ability in healer.abilities if ability.heals]
    if not typed and not healing_ones:
        raise Refusal("Give an amount, such as 7 or hv+1d6. /ability add can save one for next time.")
    ability = saving.named(healer, typed) if typed else healing_ones[0]
    if not ability.heals:
        raise Refusal(f"{ability.name} does not heal. Use it with /attack.")
    return ability


def _require_healable(request: Request, creature: Creature, stamina: int) -> None:
    require_alive(creature)
    if creature.mostly_dead:
        raise Refusal(f"{creature.name} is Mostly Dead and can't be healed. Use /revive first.")
    request.require_nothing_waiting(creature)
    if stamina and creature.sight != "open":
        request.require_gm("burn a monster's Stamina")
    if creature.stamina is not None and creature.stamina < stamina:
        raise Refusal(
            f"{creature.name} has {creature.stamina} Stamina, not {stamina}. A long rest restores it."
        )


def temp(
    request: Request,
    target: str,
    amount: str,
    lasting: bool = False,
    rounds: int | None = None,
    until: str | None = None,
) -> None:
    node = amounts.read_temp(amount)
    targets = names.many(request, target, names.alive)
    request.require_ally(*targets)
    attackers.require_able_to_reach(request, targets)
    asked = durations.asked(request, rounds, until)
    rolls = expressions.roll_for_each(node, request.draft.dice, [creature.hv for creature in targets])
    for creature, rolled in zip(targets, rolls, strict=True):
        require_alive(creature)
        duration = durations.begin(request, asked, creature)
        healing.grant_temp(request.draft, creature, rolled, lasting=lasting, until=duration)
