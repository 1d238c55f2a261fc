"""Setting and lifting conditions."""

from bot.actions import attackers, consent, names
from bot.actions.request import Request, require_alive
from bot.actions.time import durations
from bot.base import limits
from bot.base.errors import Refusal
from bot.base.text import choose, fold
from bot.model import phrases
from bot.model.creature import Creature
from bot.model.durations import Duration
from bot.model.events import ConditionChanged
from bot.model.phrases import FOR_ANYONE, FOR_GMS
from bot.rules import rulesets
from bot.rules.harm import conditions, death

# Any other word is taken for help, which needs nobody's leave.
HARMFUL = (
    *("prone", "unconscious", "stunned", "blinded", "charmed", "confused", "cursed", "dazed", "deafened"),
    *("frightened", "grappled", "immobilised", "paralysed", "petrified", "poisoned", "restrained", "slowed"),
    *("weakened", "asleep", "sleeping", "dominated", "entangled", "exhausted", "helpless", "incapacitated"),
    *("sickened", "silenced", "staggered", "shaken"),
)


def concerned(request: Request, creatures: list[Creature], name: str) -> list[Creature]:
    """Those on whom a player needs leave to put this condition."""
    if name == "unconscious":
        return consent.not_owned(request, creatures)
    # By how it starts, so that stun, blind and paralyzed count too.
    harmful = len(name) > 3 and any(word.startswith(fold(name)[:5]) for word in HARMFUL)
    return consent.belonging_to_others(request, creatures) if harmful else []


def add(
    request: Request,
    target: names.Targets,
    condition: str,
    rounds: int | None = None,
    until: str | None = None,
) -> None:
    name = phrases.read_condition(condition)
    creatures = names.many(request, target, lambda c: name == "destroyed" or not c.death)
    duration = durations.asked(request, rounds, until)
    if name in FOR_GMS:
        request.require_gm(f"make anyone {name.title()}")
        if duration:
            raise Refusal(f"{name.title()} does not wear off. Leave out rounds and until.")
    if name == "concentrating":
        request.require_control(*creatures)
    attackers.require_able_to_reach(request, creatures)
    awaited = concerned(request, creatures, name)
    if consent.is_asked(
        request, "condition add", creatures, awaited, condition=name, rounds=rounds, until=until
    ):
        return
    for creature in creatures:
        _add(request, creature, name, duration)


def _add(request: Request, creature: Creature, name: str, duration: Duration | None) -> None:
    draft = request.draft
    if name != "destroyed":
        require_alive(creature)
    if name in ("dead", "destroyed") and not creature.death:
        death.kill(draft, creature, "gm")
    if name == "dead":
        return
    until, witnessed = durations.begin(request, duration, creature), not request.is_gm
    if name == "mostly dead":
        rulesets.require(draft.settings, "Mostly Dead")
        if creature.simple:
            raise Refusal(f"{creature.name} is a simple monster, and so is either alive or Dead.")
        conditions.make_mostly_dead(creature)
    else:
        if name == "concentrating" and creature.unconscious:
            raise Refusal(f"{creature.name} is Unconscious and can't concentrate.")
        if name != "destroyed" and not conditions.has_room_for(creature, name):
            raise Refusal(
                f"{creature.name} has {limits.CONDITIONS} conditions, the most allowed. Remove one."
            )
        conditions.add(creature, name, until, witnessed=witnessed)
    draft.tell(ConditionChanged(creature.who, name, True, until, witnessed))
    death.review_return(draft, creature)


def removable(creature: Creature) -> list[str]:
    stored = [held.name for held in creature.conditions]
    if creature.death:
        return ["dead", *(name for name in stored if name == "destroyed")]
    return ["mostly dead", *stored] if creature.mostly_dead else stored


def remove(request: Request, target: names.Targets, condition: str) -> None:
    known = filter(request.sees, request.campaign.creatures.values())
    held = {fold(name): name for creature in known for name in removable(creature)}
    typed = held.get(fold(condition)) or phrases.read_condition(condition)
    creatures = names.many(request, target, lambda creature: typed in removable(creature))
    lifted = [(creature, _held(request, creature, typed)) for creature in creatures]
    for creature, name in lifted:
        _require_leave(request, creature, name)
    broken = consent.belonging_to_others(request, [c for c, name in lifted if name == "concentrating"])
    if consent.is_asked(request, "condition remove", creatures, broken, condition=typed):
        return
    for creature, name in lifted:
        request.draft.tell(ConditionChanged(creature.who, name, False))
        if name == "dead":
            death.lift(request.draft, creature)
        elif name == "mostly dead":
            conditions.come_round(creature)
        else:
            conditions.remove(creature, name)
            death.review_return(request.draft, creature)


def _held(request: Request, creature: Creature, name: str) -> str:
    if name == "unconscious" and creature.mostly_dead:
        raise Refusal(f"{creature.name} is Mostly Dead. Use /revive to wake them.")
    if name == "unconscious" and creature.unconscious and not creature.has(name):
        if not request.knows_numbers(creature):
            request.require_gm(f"wake {creature.name}")
        if creature.simple and not creature.hp:
            raise Refusal(f"{creature.name} has been knocked senseless, and wakes when healed.")
        raise Refusal(f"{creature.name} is Unconscious from Blood Loss, and wakes when that falls below 5.")
    if not removable(creature) or (name in (*FOR_ANYONE, *FOR_GMS) and name not in removable(creature)):
        raise Refusal(f"{creature.name} is not {name.title()}.")
    return choose(name, removable(creature), f"condition on {creature.name}")


def _require_leave(request: Request, creature: Creature, name: str) -> None:
    """A player may lift a friend's conditions, and those that the players put on a foe."""
    if request.is_gm:
        return
    if name in FOR_GMS:
        request.require_gm(f"lift {name.title()}")
    if name == "prone" and creature.unconscious:
        raise Refusal(f"{creature.name} is Unconscious and can't stand up.")
    attackers.require_able_to_reach(request, [creature])
    if not any(held.name == name and held.witnessed for held in creature.conditions):
        request.require_ally(creature)


def stand_up(request: Request, creature_id: int) -> None:
    remove(request, names.one_controlled(request, creature_id).id, "prone")
