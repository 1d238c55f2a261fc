"""Healing and temporary HP."""

from bot.dice.expressions import Roll
from bot.model.creature import Creature
from bot.model.durations import Duration
from bot.model.events import Counted, Happened, Healed, TempGranted
from bot.model.fields import CreatureRef
from bot.rules.draft import Draft
from bot.rules.harm import conditions
from bot.rules.rolls import queue
from bot.rules.stories import tellings


def survives_waiting_checks(draft: Draft, creature: Creature, *, if_mostly_dead: bool = False) -> bool:
    """Roll what waits before help arrives. A bad roll stands: refusing the help would unroll it."""
    queue.roll_all(draft, creature)
    too_late = bool(creature.death) or (creature.mostly_dead and not if_mostly_dead)
    if too_late:
        draft.tell(Happened(creature.who, "too late"))
    return not too_late


def heal(
    draft: Draft,
    creature: Creature,
    roll: Roll,
    *,
    stamina: int = 0,
    uses_hv: bool = False,
    by: CreatureRef | None = None,
    ability: str = "",
) -> None:
    if not survives_waiting_checks(draft, creature):
        return
    gained = min(max(0, roll.total), creature.maximum - creature.hp)
    if gained and not creature.hp:
        tellings.remember_rescue(creature, by)
    creature.hp += gained
    draft.tell(Healed(creature.who, roll, gained, uses_hv, by, ability))
    if stamina and (left := creature.stamina) is not None:
        creature.stamina_spent += stamina
        draft.tell(Counted(creature.who, "stamina", left, left - stamina))
    conditions.cure(draft, creature, "healing")


def grant_temp(
    draft: Draft, creature: Creature, roll: Roll, *, lasting: bool = False, until: Duration | None = None
) -> None:
    amount = max(0, roll.total)
    kept = creature.temp if amount < creature.temp else 0
    draft.tell(TempGranted(creature.who, roll, lasting, until, kept))
    if amount and not kept:
        conditions.set_temp(creature, amount, lasting=lasting, until=until)
