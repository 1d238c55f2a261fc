"""The conditions and effects that are stored on a creature."""

from bot.model.creature import Condition, Creature, EffectKind
from bot.model.events import Noted
from bot.rules.draft import Draft


def add(creature: Creature, name: str, until: int | None = None) -> None:
    remove(creature, name)
    creature.conditions += (Condition(name, until),)
    if name == "prone":
        creature.checks = tuple(check for check in creature.checks if check.kind != "prone")
    if name == "unconscious":
        remove(creature, "concentrating")


def remove(creature: Creature, *names: str) -> None:
    creature.conditions = tuple(held for held in creature.conditions if held.name not in names)


def end_effect(creature: Creature, kind: EffectKind) -> bool:
    """End every source of a kind, and say whether there was one."""
    before = creature.effects
    creature.effects = tuple(effect for effect in before if effect.kind != kind)
    return len(creature.effects) < len(before)


def end_bleed(draft: Draft, creature: Creature) -> None:
    if end_effect(creature, "bleed"):
        draft.tell(Noted(creature.who, "bleed ended"))


def end_blood_loss(draft: Draft, creature: Creature) -> None:
    if end_effect(creature, "blood-loss"):
        draft.tell(Noted(creature.who, "blood loss ended"))


def set_temp(creature: Creature, amount: int, *, lasting: bool = False, until: int | None = None) -> None:
    creature.temp, creature.temp_lasting, creature.temp_until = amount, lasting, until


def end_temp(draft: Draft, creature: Creature, reason: str) -> None:
    draft.count(creature, "temp", 0, reason)
    set_temp(creature, 0)


def make_mostly_dead(creature: Creature) -> None:
    creature.mostly_dead = True
    creature.hp = 0
    add(creature, "prone")
    remove(creature, "concentrating")


def come_round(creature: Creature) -> None:
    creature.mostly_dead = False
    remove(creature, "unconscious")
