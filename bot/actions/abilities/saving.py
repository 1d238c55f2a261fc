"""Saving and forgetting abilities."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.actions import attackers, consent, names
from bot.actions.request import Request
from bot.base import limits
from bot.base.errors import Refusal
from bot.base.text import choose, spelled_like, whole_number
from bot.dice import amounts, expressions
from bot.model import phrases
from bot.model.abilities import Ability
from bot.model.creature import Creature
from bot.model.events import AbilityChanged
from bot.rules.fight import roster


def named(creature: Creature, typed: str) -> Ability:
    known = {ability.name: ability for ability in creature.abilities}
    if not known:
        raise Refusal(f"{creature.name} has no abilities yet. Save one with /ability add.")
    return known[choose(typed, known, f"ability of {creature.name}")]


def mark_used(creature: Creature, used: Sequence[Ability], targets: list[Creature]) -> None:
    """The players have now seen these, unless all of it happened out of their sight."""
    if creature.sight == "seen" and any(target.sight != "hidden" for target in targets):
        keys = {ability.name for ability in used}
        creature.abilities = tuple(replace(a, used=True) if a.name in keys else a for a in creature.abilities)


def add(
    request: Request,
    target: names.Targets,
    name: str,
    to_hit: int | None = None,
    amount: str | None = None,
    save: str | None = None,
    heals: bool = False,
    rider: str | None = None,
    until: str | None = None,
    times: int = 1,
    maims: bool = False,
) -> None:
    creatures = names.controlled(request, target)
    name = roster.valid_name(name, "ability's name")
    known = attackers.own_types(request.campaign, creatures)
    if not amount and not rider:
        raise Refusal("An ability needs an amount, a rider or both.")
    if until and not rider:
        raise Refusal("until says how long the rider lasts. Give a rider too, such as stunned or 1d6 fire.")
    if heals and (not amount or to_hit is not None or save or maims):
        raise Refusal("An ability that heals takes an amount, and no to_hit, save or maims.")
    lasts = phrases.read_duration(until, owner=creatures[0].name) if until else None
    ability = Ability(
        name,
        to_hit,
        _tidy_amount(amount, known, heals=heals) if amount else "",
        phrases.read_save(save) if save else None,
        heals,
        phrases.read_rider(rider, lasts, known) if rider else None,
        times,
        maims,
    )
    for creature in creatures:
        _keep(request, creature, ability)


def _tidy_amount(amount: str, known: frozenset[str], *, heals: bool) -> str:
    if heals:
        return expressions.written(amounts.read_healing(amount))
    return amounts.read_damage(amount, "", known).text


def _keep(request: Request, creature: Creature, ability: Ability) -> None:
    """It takes the place of one with the same name."""
    same = spelled_like(ability.name, [held.name for held in creature.abilities])
    if not same and len(creature.abilities) >= limits.ABILITIES:
        raise Refusal(f"{creature.name} has {limits.ABILITIES} abilities, the most allowed. Remove one.")
    before = creature.abilities
    replaced = tuple(replace(ability, used=held.used) if held.name == same else held for held in before)
    creature.abilities = replaced if same else (*before, ability)
    if creature.abilities != before:
        consent.lapse_with_abilities(request, creature.player)
        request.draft.tell(AbilityChanged(creature.who, ability, "replaced" if same else "saved"))


def read_to_hit(typed: str) -> int | None:
    """From a form, where it may be left empty."""
    return whole_number(typed, "to hit", -limits.MODIFIER, limits.MODIFIER) if typed.strip() else None


def save_typed(request: Request, creature_id: int, name: str, to_hit: str, amount: str) -> None:
    """From the form that follows an attack typed by hand. It serves the rest of a mob too."""
    creature = names.one(request, creature_id)
    mob = [c.id for c in request.campaign.creatures.values() if c is creature or creature.in_mob_with(c)]
    add(request, mob, name, read_to_hit(to_hit), amount)


def remove(request: Request, target: str, name: str) -> None:
    creatures = names.controlled(request, target, lambda creature: creature.abilities)
    for creature in creatures:
        gone = named(creature, name)
        creature.abilities = tuple(held for held in creature.abilities if held is not gone)
        request.draft.tell(AbilityChanged(creature.who, gone, "forgotten"))
