"""Strain, movement, rests and the passing of time."""

from typing import Literal

from bot.actions import names
from bot.actions.request import Request, require_alive, require_awake
from bot.base import limits
from bot.base.errors import Refusal
from bot.model.fields import ROUNDS_A_DAY, ROUNDS_A_PHASE, ROUNDS_AN_HOUR
from bot.rules import clock, queue, rests, strain

Unit = Literal["rounds", "phases", "hours", "days"]
ROUNDS: dict[Unit, int] = {
    "rounds": 1,
    "phases": ROUNDS_A_PHASE,
    "hours": ROUNDS_AN_HOUR,
    "days": ROUNDS_A_DAY,
}


def move(request: Request, pace: strain.Pace, target: str | None = None) -> None:
    creatures = names.many(request, target, lambda creature: creature.can_act)
    request.require_control(*creatures)
    for creature in creatures:
        require_awake(creature)
        strain.move(request.draft, creature, pace)
        queue.roll_unless_asked(request.draft, creature)


def change_strain(request: Request, change: int, target: str | None = None) -> None:
    settings = request.draft.settings
    if not settings.in_force("strain"):
        raise Refusal("This campaign does not track strain. A GM can turn it on with /campaign set.")
    creatures = names.many(request, target, lambda creature: not creature.death and not creature.simple)
    request.require_control(*creatures)
    request.conceal(creatures)
    for creature in creatures:
        require_alive(creature)
        if creature.simple:
            raise Refusal(f"{creature.name} is a simple monster and has no strain.")
        strain.add(request.draft, creature, change)


def rest(request: Request, *, long: bool, target: str | None = None) -> None:
    if not request.is_gm and (target is None or request.campaign.fight):
        raise Refusal(
            "Only a GM can rest the party, or anyone in a fight. Otherwise, name your own character."
        )
    creatures = names.many(request, target or "party", names.alive)
    request.require_control(*creatures)
    for creature in creatures:
        require_alive(creature)
    resting = {creature.id for creature in creatures}
    living = [creature for creature in request.campaign.party if not creature.death]
    whole_party = bool(living) and all(creature.id in resting for creature in living)
    rests.rest(request.draft, creatures, long=long, moves_clock=request.is_gm and whole_party)


def pass_time(request: Request, amount: int, unit: Unit) -> None:
    request.require_gm("move the clock")
    if amount * ROUNDS[unit] > limits.DAYS * ROUNDS_A_DAY:
        raise Refusal(f"At most {limits.DAYS:,} days can pass at once.")
    clock.pass_time(request.draft, amount * ROUNDS[unit])
