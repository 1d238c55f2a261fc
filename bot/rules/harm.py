"""Damage and healing from start to finish, checks included."""

from bot.rules import conditions, hits, queue, regeneration
from bot.rules.creature import Blow, Creature
from bot.rules.dice import Roll
from bot.rules.events import Happened, Healed, Noted, TempGranted
from bot.rules.scene import Scene


def hit(
    scene: Scene, creature: Creature, amount: int, blow: Blow, *, half: bool = False, ongoing: bool = False
) -> None:
    hits.land(scene, creature, amount, blow, half=half, ongoing=ongoing)
    if regeneration.triggered_by(creature, blow.type):
        queue.roll_all(scene, creature)
        regeneration.trigger(scene, creature, blow.type)
    else:
        queue.roll_unless_asked(scene, creature)


def survives_waiting_checks(scene: Scene, creature: Creature, *, if_mostly_dead: bool = False) -> bool:
    """Roll what waits before help arrives. A bad roll stands: refusing the help would unroll it."""
    queue.roll_all(scene, creature)
    too_late = bool(creature.death) or (creature.mostly_dead and not if_mostly_dead)
    if too_late:
        scene.tell(Happened(creature.who, "too late"))
    return not too_late


def heal(scene: Scene, creature: Creature, roll: Roll, *, stamina: int = 0, uses_hv: bool = False) -> None:
    if not survives_waiting_checks(scene, creature):
        return
    amount = max(0, roll.total)
    gained = min(amount, creature.maximum - creature.hp)
    creature.hp += gained
    scene.tell(Healed(creature.who, amount, roll.working, gained, uses_hv))
    if creature.full_stamina is not None:
        scene.count(creature, "stamina", creature.stamina - stamina)
    conditions.end_bleed(scene, creature)


def grant_temp(
    scene: Scene, creature: Creature, roll: Roll, *, lasting: bool = False, rounds: int | None = None
) -> None:
    amount = max(0, roll.total)
    scene.tell(TempGranted(creature.who, amount, roll.working, lasting, rounds))
    if amount < creature.temp:
        scene.tell(Noted(creature.who, "temp kept"))
    elif amount:
        conditions.set_temp(creature, amount, lasting=lasting, until=scene.until(rounds))
