"""Damage and healing from start to finish, checks included."""

from bot.dice.expressions import Roll
from bot.model.creature import Blow, Creature
from bot.model.events import Happened, Healed, Noted, TempGranted
from bot.rules import conditions, hits, queue, regeneration
from bot.rules.draft import Draft


def hit(
    draft: Draft, creature: Creature, amount: int, blow: Blow, *, half: bool = False, ongoing: bool = False
) -> None:
    hits.land(draft, creature, amount, blow, half=half, ongoing=ongoing)
    if regeneration.triggered_by(creature, blow.type):
        queue.roll_all(draft, creature)
        regeneration.trigger(draft, creature, blow.type)
    else:
        queue.roll_unless_asked(draft, creature)


def survives_waiting_checks(draft: Draft, creature: Creature, *, if_mostly_dead: bool = False) -> bool:
    """Roll what waits before help arrives. A bad roll stands: refusing the help would unroll it."""
    queue.roll_all(draft, creature)
    too_late = bool(creature.death) or (creature.mostly_dead and not if_mostly_dead)
    if too_late:
        draft.tell(Happened(creature.who, "too late"))
    return not too_late


def heal(draft: Draft, creature: Creature, roll: Roll, *, stamina: int = 0, uses_hv: bool = False) -> None:
    if not survives_waiting_checks(draft, creature):
        return
    amount = max(0, roll.total)
    gained = min(amount, creature.maximum - creature.hp)
    creature.hp += gained
    draft.tell(Healed(creature.who, amount, roll.working, gained, uses_hv))
    if creature.full_stamina is not None:
        draft.count(creature, "stamina", creature.stamina - stamina)
    conditions.end_bleed(draft, creature)


def grant_temp(
    draft: Draft, creature: Creature, roll: Roll, *, lasting: bool = False, rounds: int | None = None
) -> None:
    amount = max(0, roll.total)
    draft.tell(TempGranted(creature.who, amount, roll.working, lasting, rounds))
    if amount < creature.temp:
        draft.tell(Noted(creature.who, "temp kept"))
    elif amount:
        conditions.set_temp(creature, amount, lasting=lasting, until=draft.until(rounds))
