"""Ongoing effects, and defences against damage types."""

from bot.actions import names
from bot.actions.request import Request, require_alive
from bot.base import limits
from bot.base.errors import Refusal
from bot.base.text import damage_types, quote
from bot.dice import notation
from bot.dice.expressions import Number
from bot.model.creature import BLEEDING, Creature, Defence, DefenceKind, Effect, EffectKind
from bot.model.events import DefenceChanged, EffectChanged, Happened
from bot.rules import death


def _fixed(amount: str) -> int:
    parsed = notation.parse_gain(amount, "To end an effect, use /effect remove.")
    if parsed.label or not isinstance(parsed.node, Number) or not 1 <= parsed.node.value <= limits.HP:
        raise Refusal(f"{quote(amount)} won't do: an effect's amount is one number from 1 to {limits.HP:,}.")
    return parsed.node.value


def _targets(request: Request, target: str, able: names.Test = lambda _: True) -> list[Creature]:
    creatures = names.many(request, target, able)
    request.require_control(*creatures)
    request.secret |= any(creature.monster for creature in creatures)
    return creatures


def add(
    request: Request,
    target: str,
    kind: EffectKind,
    amount: str,
    trigger: str | None = None,
    overcome_by: str | None = None,
    rounds: int | None = None,
) -> None:
    draft = request.draft
    effect = Effect(
        kind,
        _fixed(amount),
        damage_types(trigger or ""),
        damage_types(overcome_by or ""),
        draft.until(rounds),
    )
    if (effect.trigger or effect.overcome_by) and kind != "regeneration":
        raise Refusal("Only Regeneration has a trigger or is overcome by a type. Leave those out.")
    if effect.trigger and effect.overcome_by:
        raise Refusal("Triggered Regeneration never raises the dead, so nothing overcomes it. Give just one.")
    for creature in _targets(request, target, lambda c: kind not in BLEEDING or not c.death):
        if kind in BLEEDING:
            require_alive(creature)
        if effect not in creature.effects:
            creature.effects += (effect,)
        draft.tell(EffectChanged(creature.who, effect, True, rounds))
        death.review_return(draft, creature)


def remove(request: Request, target: str, kind: EffectKind, amount: str | None = None) -> None:
    only = _fixed(amount) if amount else None
    first_aid = kind in BLEEDING and not request.is_gm
    creatures = names.many(request, target) if first_aid else _targets(request, target)
    for creature in creatures:
        ended = [e for e in creature.effects if e.kind == kind and only in (None, e.amount)]
        creature.effects = tuple(effect for effect in creature.effects if effect not in ended)
        # Whether a monster was bleeding is a secret, so first aid on one always reads the same.
        if first_aid and (ended or creature.sight != "open"):
            request.draft.tell(Happened(creature.who, "first aid"))
        for effect in ended:
            request.draft.tell(EffectChanged(creature.who, effect, False))
        death.review_return(request.draft, creature)
    if not request.draft.events:
        raise Refusal(f"There is no such {kind.replace('-', ' ').title()} to end. /sheet lists the effects.")


def _types(typed: str) -> tuple[str, ...]:
    if types := damage_types(typed):
        return types
    raise Refusal("Give a damage type, or all for every type.")


def add_defence(
    request: Request, target: str, kind: DefenceKind, types: str, amount: int | None = None
) -> None:
    if (kind == "reduction") != (amount is not None):
        raise Refusal("Reduction needs an amount. Resistance and immunity take none.")
    for creature in _targets(request, target):
        for damage_type in _types(types):
            defence = Defence(kind, damage_type, amount or 0)
            others = (held for held in creature.defences if (held.kind, held.type) != (kind, damage_type))
            creature.defences = (*others, defence)
            request.draft.tell(DefenceChanged(creature.who, defence, True))


def remove_defence(request: Request, target: str, types: str, kind: DefenceKind | None = None) -> None:
    unwanted = _types(types)
    for creature in _targets(request, target):
        ended = [held for held in creature.defences if held.type in unwanted and kind in (None, held.kind)]
        creature.defences = tuple(held for held in creature.defences if held not in ended)
        for defence in ended:
            request.draft.tell(DefenceChanged(creature.who, defence, False))
    if not request.draft.events:
        raise Refusal("There is no such defence to remove. /sheet lists the defences.")
