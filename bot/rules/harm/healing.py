"""Healing and temporary HP."""

from bot.dice.expressions import Roll
from bot.model.creature import Creature
from bot.model.durations import Duration
from bot.model.events import Healed, Noted, TempGranted
from bot.model.fields import CreatureRef
from bot.rules.draft import Draft
from bot.rules.harm import conditions
from bot.rules.stories import tellings


def can_be_healed(creature: Creature) -> bool:
    return not creature.death and not creature.mostly_dead


def heal(
    draft: Draft,
    creature: Creature,
    roll: Roll,
    *,
    uses_hv: bool = False,
    by: CreatureRef | None = None,
    ability: str = "",
) -> None:
    gained = min(max(0, roll.total), creature.maximum - creature.hp)
    if gained and not creature.hp:
        tellings.remember_rescue(creature, by)
    creature.hp += gained
    draft.tell(Healed(creature.who, roll, None if creature.hp_elsewhere else gained, uses_hv, by, ability))
    if creature.hp_elsewhere:
        draft.tell(Noted(creature.who, "hp elsewhere"))
    conditions.cure(draft, creature, "healing")


def grant_temp(
    draft: Draft, creature: Creature, roll: Roll, *, lasting: bool = False, until: Duration | None = None
) -> None:
    amount = max(0, roll.total)
    kept = creature.temp if amount < creature.temp else 0
    draft.tell(TempGranted(creature.who, roll, lasting, until, kept))
    if amount and not kept:
        conditions.set_temp(creature, amount, lasting=lasting, until=until)
