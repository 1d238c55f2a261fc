"""Strain, movement, rests and the passing of time."""

from typing import Literal

from bot.actions import attackers, names
from bot.actions.request import Request, require_alive, require_awake, require_present
from bot.base import limits
from bot.base.errors import Refusal
from bot.model.creature import Creature
from bot.model.fields import ROUNDS_A_DAY, ROUNDS_A_PHASE, ROUNDS_AN_HOUR
from bot.rules.fight import strain
from bot.rules.rolls import queue
from bot.rules.time import clock, downtime, rests

Unit = Literal["rounds", "phases", "hours", "days"]
ROUNDS: dict[Unit, int] = {
    "rounds": 1,
    "phases": ROUNDS_A_PHASE,
    "hours": ROUNDS_AN_HOUR,
    "days": ROUNDS_A_DAY,
}


def move(request: Request, pace: strain.Pace, target: str | None = None) -> None:
    creatures = names.controlled(request, target, names.awake)
    for creature in creatures:
        require_awake(creature)
        strain.move(request.draft, creature, pace)
        queue.roll_unless_asked(request.draft, creature)


def change_strain(request: Request, change: int, target: str | None = None) -> None:
    settings = request.draft.settings
    if not settings.in_force("strain"):
        raise Refusal("This campaign does not track strain. A GM can turn it on with /campaign set.")
    creatures = names.controlled(request, target, lambda c: not c.death and not c.simple)
    for creature in creatures:
        require_alive(creature)
        if creature.simple:
            raise Refusal(f"{creature.name} is a simple monster and has no strain.")
        strain.add(request.draft, creature, change)


def rest(request: Request, *, long: bool, target: str | None = None) -> None:
    if not request.is_gm and request.campaign.fight:
        raise Refusal("Only a GM can rest anyone in a fight.")
    creatures = names.controlled(request, target or ("party" if request.is_gm else None), names.alive)
    require_alive(*creatures)
    require_present(*creatures)
    resting = {creature.id for creature in creatures}
    living = [creature for creature in request.campaign.party if not creature.death]
    whole_party = bool(living) and all(creature.id in resting for creature in living)
    rests.rest(request.draft, creatures, long=long, moves_clock=request.is_gm and whole_party)


def rest_button(request: Request, clock_then: int, *, long: bool) -> None:
    request.require_gm("rest the party")
    if request.campaign.clock != clock_then or request.campaign.fight:
        raise Refusal("Time has moved on since then. Use /rest.")
    rest(request, long=long)


def pass_time(request: Request, amount: int, unit: Unit) -> None:
    request.require_gm("move the clock")
    if amount * ROUNDS[unit] > limits.DAYS * ROUNDS_A_DAY:
        raise Refusal(f"At most {limits.DAYS:,} days can pass at once.")
    clock.pass_time(request.draft, amount * ROUNDS[unit])


def spend_downtime(
    request: Request, days: int, target: str | None = None, healer: str | None = None, bonus: int = 0
) -> None:
    request.require_gm("move the clock")
    if request.campaign.fight:
        raise Refusal("A fight is under way. Close it with /fight end first.")
    patients = names.many(request, target or "party", names.alive)
    require_alive(*patients)
    require_present(*patients)
    if bonus and not healer:
        raise Refusal("bonus is the healer's. Name a healer too: anyone's name will do.")
    who, creature = attackers.named(request, healer)
    if creature:
        require_awake(creature)
    elif healer:  # someone who is no creature here, with bonus as their LIF
        creature = Creature(0, who.name if who else "A healer", 1, 1)
    downtime.spend(request.draft, patients, days, creature, bonus)
