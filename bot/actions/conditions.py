"""Setting and lifting conditions."""

from bot.actions import names
from bot.actions.request import Request, require_alive
from bot.base import limits
from bot.base.errors import Refusal
from bot.base.text import choose, fold, word
from bot.model.creature import Creature
from bot.model.events import ConditionChanged
from bot.rules import conditions, death, rulesets

FOR_ANYONE = ("prone", "unconscious", "concentrating")
FOR_GMS = ("mostly dead", "dead", "destroyed")
_DERIVED = {
    **dict.fromkeys(("bloodied", "impaired", "disabled"), "follows from HP. Use /damage or /heal"),
    "strained": "follows from strain. Use /strain",
    "fatigue": "is a count. A GM sets it with /character edit",
    **dict.fromkeys(("bleed", "blood loss", "regeneration", "fast healing"), "has an amount. Use /effect"),
}


def _name(typed: str) -> str:
    name = word(typed, "condition")
    plain = fold(name.replace("-", " ").replace("_", " "))
    if plain in _DERIVED:
        raise Refusal(f"{plain.title()} {_DERIVED[plain]}.")
    return plain if plain in (*FOR_ANYONE, *FOR_GMS) else name


def add(request: Request, target: str, condition: str, rounds: int | None = None) -> None:
    name = _name(condition)
    creatures = names.many(request, target, lambda c: name == "destroyed" or not c.death)
    request.require_control(*creatures)
    if name in FOR_GMS:
        request.require_gm(f"make anyone {name.title()}")
        if rounds:
            raise Refusal(f"{name.title()} does not wear off. Leave out rounds.")
    if rounds:
        request.conceal(creatures)
    for creature in creatures:
        _add(request, creature, name, rounds)


def _add(request: Request, creature: Creature, name: str, rounds: int | None) -> None:
    draft = request.draft
    if name != "destroyed":
        require_alive(creature)
    if name in ("dead", "destroyed") and not creature.death:
        death.kill(draft, creature, "gm")
    if name == "dead":
        return
    if name == "mostly dead":
        rulesets.require(draft.settings, "Mostly Dead")
        if creature.simple:
            raise Refusal(f"{creature.name} is a simple monster, and so is either alive or Dead.")
        conditions.make_mostly_dead(creature)
    else:
        if name == "concentrating" and creature.unconscious:
            raise Refusal(f"{creature.name} is Unconscious and can't concentrate.")
        if name != "destroyed" and len(creature.conditions) >= limits.CONDITIONS and not creature.has(name):
            raise Refusal(
                f"{creature.name} has {limits.CONDITIONS} conditions, the most allowed. Remove one."
            )
        conditions.add(creature, name, draft.until(rounds))
    draft.tell(ConditionChanged(creature.who, name, True, rounds))
    death.review_return(draft, creature)


def removable(creature: Creature) -> list[str]:
    stored = [held.name for held in creature.conditions]
    if creature.death:
        return ["dead", *(name for name in stored if name == "destroyed")]
    return ["mostly dead", *stored] if creature.mostly_dead else stored


def remove(request: Request, target: names.Target, condition: str) -> None:
    name = _name(condition)
    creatures = names.many(request, target, lambda c: name in removable(c) and request.controls(c))
    request.require_control(*creatures)
    for creature in creatures:
        if name == "unconscious" and creature.mostly_dead:
            raise Refusal(f"{creature.name} is Mostly Dead. Use /revive to wake them.")
        if name == "unconscious" and creature.unconscious and not creature.has(name):
            raise Refusal(
                f"{creature.name} is Unconscious from Blood Loss, and wakes when that falls below 5."
            )
        if not removable(creature) or (name in (*FOR_ANYONE, *FOR_GMS) and name not in removable(creature)):
            raise Refusal(f"{creature.name} is not {name.title()}.")
        _remove(request, creature, choose(name, removable(creature), f"condition on {creature.name}"))


def _remove(request: Request, creature: Creature, name: str) -> None:
    if name in FOR_GMS:
        request.require_gm(f"lift {name.title()}")
    if name == "prone" and creature.unconscious and not request.is_gm:
        raise Refusal(f"{creature.name} is Unconscious and can't stand up.")
    request.draft.tell(ConditionChanged(creature.who, name, False))
    if name == "dead":
        death.lift(request.draft, creature)
    elif name == "mostly dead":
        conditions.come_round(creature)
    else:
        conditions.remove(creature, name)
        death.review_return(request.draft, creature)
