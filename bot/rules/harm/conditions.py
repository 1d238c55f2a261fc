"""Giving and ending conditions, effects and temporary HP."""

from msgspec.structs import replace

from bot.base import limits
from bot.dice import amounts
from bot.model.abilities import Rider
from bot.model.creature import Creature
from bot.model.durations import Duration
from bot.model.effects import EFFECTS, Condition, Effect, Remedy
from bot.model.events import ConditionChanged, EffectChanged, EffectsEnded, Reason
from bot.rules.draft import Draft


def add(creature: Creature, name: str, until: Duration | None = None, *, witnessed: bool = False) -> None:
    remove(creature, name)
    creature.conditions += (Condition(name, until, witnessed),)
    if name == "prone":
        creature.checks = tuple(check for check in creature.checks if check.kind != "prone")
    if name == "unconscious":
        remove(creature, "concentrating")


def remove(creature: Creature, *names: str) -> None:
    creature.conditions = tuple(held for held in creature.conditions if held.name not in names)


def has_room_for(creature: Creature, name: str) -> bool:
    return len(creature.conditions) < limits.CONDITIONS or creature.has(name)


def _replaces(new: Effect, old: Effect) -> bool:
    """Ongoing damage replaces that of the same type. Other effects stand side by side unless alike."""
    if new.dice and old.dice:
        return _types(new) == _types(old)
    return new == old


def _types(effect: Effect) -> set[str]:
    return {name for term in amounts.read_damage(effect.dice).terms for name in term.types}


def add_effect(draft: Draft, creature: Creature, effect: Effect) -> None:
    creature.effects = (*(held for held in creature.effects if not _replaces(effect, held)), effect)
    draft.tell(EffectChanged(creature.who, effect, held=True))


def remove_effects(draft: Draft, creature: Creature, ended: list[Effect]) -> None:
    creature.effects = tuple(effect for effect in creature.effects if effect not in ended)
    for effect in ended:
        draft.tell(EffectChanged(creature.who, effect, held=False))


def cure(draft: Draft, creature: Creature, remedy: Remedy) -> None:
    """End each effect that this remedy ends."""
    if ended := [effect for effect in creature.effects if remedy in EFFECTS[effect.kind].ended_by]:
        creature.effects = tuple(effect for effect in creature.effects if effect not in ended)
        for kind in dict.fromkeys(effect.kind for effect in ended if remedy != "death"):
            draft.tell(EffectsEnded(creature.who, kind, all(e.witnessed for e in ended if e.kind == kind)))


def _outlasted(creature: Creature, rider: Rider) -> bool:
    """Whether it has that condition already, and surely for longer. A hit must not cut one short."""
    held = next((held for held in creature.conditions if held.name == rider.condition), None)
    if not held or not rider.until:
        return False
    if not held.until:
        return True
    return held.until.kind == rider.until.kind == "rounds" and held.until.ends_at > rider.until.ends_at


def apply_rider(draft: Draft, creature: Creature, rider: Rider) -> None:
    """A creature with no room for it is spared, since a hit that waits on a save can't be refused."""
    if rider.effect and len(creature.effects) < limits.EFFECTS:
        add_effect(draft, creature, replace(rider.effect, until=rider.until, witnessed=rider.witnessed))
    elif rider.condition and has_room_for(creature, rider.condition) and not _outlasted(creature, rider):
        add(creature, rider.condition, rider.until, witnessed=rider.witnessed)
        draft.tell(ConditionChanged(creature.who, rider.condition, True, rider.until, rider.witnessed))


def set_temp(
    creature: Creature, amount: int, *, lasting: bool = False, until: Duration | None = None
) -> None:
    creature.temp, creature.temp_lasting, creature.temp_until = amount, lasting, until


def end_temp(draft: Draft, creature: Creature, reason: Reason) -> None:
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
