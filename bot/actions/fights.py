"""Starting and ending fights, and taking turns."""

from bot.actions import names
from bot.actions.request import Caller, Request, require_alive
from bot.base.errors import Refusal
from bot.base.text import choose, listed
from bot.model.creature import Creature
from bot.model.events import Edited
from bot.rules import fights, roster


def start(request: Request, group: str | None = None) -> None:
    request.require_gm("start a fight")
    if request.campaign.fight:
        raise Refusal("A fight is under way. Add to it with /fight join, or close it with /fight end.")
    if group:
        request.secret = True
        groups = names.groups(request)
        for monster in groups[choose(group, groups, "group")]:
            if monster.sight == "hidden":
                roster.reveal(request.draft, monster, "seen")
    everyone = request.campaign.creatures.values()
    fighters = [c for c in everyone if not c.death and not c.away and c.sight != "hidden"]
    if not fighters:
        raise Refusal("There is nobody to fight. Use /character create or /monster add first.")
    fights.start(request.draft, fighters, request.place)


def end(request: Request) -> None:
    request.require_gm("end a fight")
    fights.end(request.draft, request.require_fight())


def join(request: Request, target: str, initiative: int | None = None) -> None:
    request.require_gm("bring someone into a fight")
    request.require_fight()
    creatures = names.many(request, target, lambda creature: creature.order is None and not creature.death)
    if initiative is not None:
        request.conceal(creatures)
    for creature in creatures:
        require_alive(creature)
        if creature.order is not None:
            raise Refusal(f"{creature.name} is in the fight already. /fight order changes their place.")
        creature.away = False
        if creature.sight == "hidden":
            roster.reveal(request.draft, creature, "seen", initiative)
        else:
            fights.join(request.draft, creature, initiative)


def _fighting(request: Request, target: str) -> list[Creature]:
    request.require_fight()
    creatures = names.many(request, target, lambda creature: creature.order is not None)
    for creature in creatures:
        if creature.order is None:
            raise Refusal(f"{creature.name} is not in the fight. /fight join brings them in.")
    return creatures


def leave(request: Request, target: str) -> None:
    request.require_gm("take someone out of a fight")
    for creature in _fighting(request, target):
        fights.leave(request.draft, creature)


def order(request: Request, target: str, initiative: int) -> None:
    request.require_gm("change the order")
    creatures = _fighting(request, target)
    request.conceal(creatures)
    for creature in creatures:
        request.draft.tell(
            Edited(creature.who, (("place in the order", str(creature.order), str(initiative)),))
        )
        creature.order = initiative


def next_turn(
    request: Request, strenuous: bool = True, target: str | None = None, turn: int | None = None
) -> None:
    fight = request.require_fight()
    acting = request.campaign.actors
    if not acting:
        raise Refusal("Nobody in the fight is alive. A GM can use /fight join or /fight end.")
    whose = f"It is the turn of {listed(creature.name for creature in acting)}."
    if turn not in (None, fight.turn):
        raise Refusal(f"That turn is over. {whose}")
    ending = [creature for creature in acting if request.controls(creature)]
    if target:
        ending = names.many(request, target, lambda creature: creature.id in fight.acting)
        request.require_control(*ending)
    if not ending or any(creature.id not in fight.acting for creature in ending):
        raise Refusal(f"{whose} Only their player or a GM can end it.")
    fights.end_turn(request.draft, fight, ending, strenuous=strenuous)


def actor(caller: Caller) -> Creature | None:
    """Who a turn's buttons act as: the caller's creature whose turn it is, or else their own character."""
    caller.require_fight()
    acting = [creature for creature in caller.campaign.actors if caller.controls(creature)]
    if len(acting) == 1:
        return acting[0]
    return None if caller.is_gm else names.own(caller)


def foes(caller: Caller, attacker: Creature | None) -> list[Creature]:
    """Whom the caller may strike, likeliest first."""
    allowed = [c for c in caller.campaign.fighters if c is not attacker and (c.monster or caller.is_gm)]
    if not allowed:
        raise Refusal("There is nobody in the fight for you to attack.")
    side = bool(attacker and attacker.monster)
    return sorted(allowed, key=lambda c: (bool(c.death), c.monster == side, c.id))


def patients(caller: Caller) -> list[Creature]:
    caller.require_fight()
    healable = [c for c in caller.campaign.fighters if not c.death and not c.mostly_dead]
    if not healable:
        raise Refusal("Nobody in the fight can be healed.")
    return sorted(healable, key=lambda c: (c.monster, c.id))
