"""The conditions and effects that are stored on a creature."""

from bot.rules.creature import Condition, Creature, EffectKind
from bot.rules.events import Noted
from bot.rules.scene import Scene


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


def end_bleed(scene: Scene, creature: Creature) -> None:
    if end_effect(creature, "bleed"):
        scene.tell(Noted(creature.who, "bleed ended"))


def end_blood_loss(scene: Scene, creature: Creature) -> None:
    if end_effect(creature, "blood-loss"):
        scene.tell(Noted(creature.who, "blood loss ended"))


def set_temp(creature: Creature, amount: int, *, lasting: bool = False, until: int | None = None) -> None:
    creature.temp, creature.temp_lasting, creature.temp_until = amount, lasting, until


def end_temp(scene: Scene, creature: Creature, reason: str) -> None:
    scene.count(creature, "temp", 0, reason)
    set_temp(creature, 0)


def make_mostly_dead(creature: Creature) -> None:
    creature.mostly_dead = True
    creature.hp = 0
    add(creature, "prone")
    remove(creature, "concentrating")


def come_round(creature: Creature) -> None:
    creature.mostly_dead = False
    remove(creature, "unconscious")
