"""Settling waiting checks, and making free ones."""

from msgspec.structs import replace

from bot.actions import names
from bot.actions.request import Request, require_alive
from bot.base.errors import Refusal
from bot.model.creature import Creature
from bot.model.fields import Stat
from bot.rules import checks, queue, rulesets


def check(
    request: Request,
    target: str | None = None,
    die: int | None = None,
    stat: Stat | None = None,
    bonus: int = 0,
    against: int | None = None,
    every: bool = False,
) -> None:
    if stat:
        creatures = names.many(
            request, target, lambda c: not c.death and not c.simple and request.controls(c)
        )
    else:
        creatures = _waiting(request, target)
    request.require_control(*creatures)
    request.allow_die(die)
    if die is not None and (len(creatures) > 1 or every):
        raise Refusal("A typed die settles one check of one creature. Name just one, and leave out all.")
    if against is not None and not stat:
        raise Refusal("A waiting check has its own target. Leave out against, or give stat for a free check.")
    for creature in creatures:
        if stat:
            _free_check(request, creature, stat, die, bonus, against)
        else:
            _settle(request, creature, die, bonus, every=every)


def roll_button(request: Request, creature_id: int, check_id: int, *, every: bool) -> None:
    creature = names.one(request, creature_id)
    request.require_control(creature)
    if not creature.checks or creature.checks[0].id != check_id:
        raise Refusal("That check is settled already. /check rolls any that still wait.")
    _settle(request, creature, None, 0, every=every)


def _waiting(request: Request, target: str | None) -> list[Creature]:
    if target is None:
        waiting = [c for c in request.campaign.creatures.values() if c.checks and request.controls(c)]
        if len(waiting) == 1:
            return waiting
    return names.many(request, target, lambda creature: creature.checks and request.controls(creature))


def _settle(request: Request, creature: Creature, die: int | None, bonus: int, *, every: bool) -> None:
    if not creature.checks:
        raise Refusal(f"{creature.name} has no check waiting. For a free check, give stat.")
    queue.roll_next(request.draft, creature, die, bonus)
    while every and creature.checks:
        queue.roll_next(request.draft, creature, bonus=bonus)


def require_roller(creature: Creature) -> None:
    if creature.simple:
        raise Refusal(
            f"{creature.name} is a simple monster and rolls no checks. /monster edit can change that."
        )


def _free_check(
    request: Request, creature: Creature, stat: Stat, die: int | None, bonus: int, against: int | None
) -> None:
    settings = request.draft.settings
    if stat == "lif":
        rulesets.require(settings, "LIF checks")
    require_alive(creature)
    require_roller(creature)
    request.conceal([creature])
    if stat == "resilience":
        terms = checks.resilience_terms(creature, against)
    else:
        terms = checks.stat_terms(settings, creature, stat)
        terms = terms if against is None else replace(terms, target=against)
    checks.roll(request.draft, creature, "free", terms.plus("bonus", bonus), die)
