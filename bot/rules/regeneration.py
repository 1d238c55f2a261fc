"""Regeneration and Fast Healing."""

from bot.rules import conditions, death, injuries
from bot.rules.creature import DIE_AT_BLOOD_LOSS, Creature
from bot.rules.data import ROUNDS_A_PHASE, ROUNDS_AN_HOUR
from bot.rules.events import Counted, Counter, Erased
from bot.rules.scene import Scene
from bot.rules.settings import Settings


def _change(
    scene: Scene, creature: Creature, counter: Counter, new: int, reason: str = "Regeneration"
) -> None:
    old = getattr(creature, counter)
    if new != old:
        setattr(creature, counter, new)
        scene.tell_running(Counted(creature.who, counter, old, new, reason))


def _restore(scene: Scene, creature: Creature, amount: int, reason: str) -> None:
    _change(scene, creature, "hp", min(creature.maximum, creature.hp + amount), reason)
    if creature.mostly_dead and creature.hp:
        conditions.come_round(creature)


def triggered_by(creature: Creature, damage_type: str) -> int:
    if not creature.effects or creature.death:
        return 0
    return max((effect.amount for effect in creature.effects if damage_type in effect.trigger), default=0)


def trigger(scene: Scene, creature: Creature, damage_type: str) -> None:
    if amount := triggered_by(creature, damage_type):
        _restore(scene, creature, amount, f"Regeneration, from {damage_type}")
        conditions.end_bleed(scene, creature)
        conditions.end_blood_loss(scene, creature)
        creature.triggered_in_phase = scene.campaign.clock // ROUNDS_A_PHASE


def fast_healing(creature: Creature) -> int:
    return 0 if creature.mostly_dead else creature.greatest("fast-healing")


def hp_a_round(creature: Creature) -> int:
    return 0 if creature.death else max(creature.greatest("regeneration"), fast_healing(creature))


def heal_rounds(scene: Scene, creature: Creature, rounds: int) -> None:
    if rate := hp_a_round(creature):
        regeneration = creature.greatest("regeneration")
        source = "Regeneration" if regeneration == rate else "Fast Healing"
        _restore(scene, creature, rate * rounds, f"{source} {rate}")
        conditions.end_bleed(scene, creature)
        if regeneration:
            conditions.end_blood_loss(scene, creature)


def works(settings: Settings, creature: Creature) -> bool:
    """Whether continual Regeneration is mending it, alive or dead."""
    return death.can_return(settings, creature) if creature.death else bool(creature.greatest("regeneration"))


def mend_phases(scene: Scene, creature: Creature, start: int, stop: int) -> None:
    """What each phase that ends after `start`, and by `stop`, mends."""
    first, last = start // ROUNDS_A_PHASE, stop // ROUNDS_A_PHASE
    phases = last - first
    if not phases:
        return
    if not works(scene.settings, creature):
        if creature.triggered_in_phase == first and not creature.death:
            _change(scene, creature, "blood_loss", max(0, creature.blood_loss - 1))
        return

    _change(scene, creature, "blood_loss", max(0, creature.blood_loss - phases))
    _change(scene, creature, "wounds", max(0, creature.wounds - phases))
    for injury in creature.injuries:
        if injury.keyword == "Physical" and injury.type not in scene.settings.unhealable_types:
            injuries.mend(
                scene, creature, injury, phases, "Regeneration", (first + injury.boxes) * ROUNDS_A_PHASE
            )


def fade_marks(scene: Scene, creature: Creature, clock: int) -> None:
    if creature.marks and works(scene.settings, creature):
        unhealable = scene.settings.unhealable_types
        faded = [
            m for m in creature.marks if m.healed_at + ROUNDS_AN_HOUR <= clock and m.type not in unhealable
        ]
        creature.marks = tuple(mark for mark in creature.marks if mark not in faded)
        for mark in faded:
            scene.tell(Erased(creature.who, f"the mark of {mark.name}"))


def returns_at(settings: Settings, creature: Creature, clock: int) -> int | None:
    """When a dead creature will rise, if nothing stops it."""
    if not creature.death or not death.can_return(settings, creature):
        return None
    if creature.death.cause != "blood loss":
        return creature.death.returns_at
    phases = max(1, creature.blood_loss - DIE_AT_BLOOD_LOSS + 1)
    return (clock // ROUNDS_A_PHASE + phases) * ROUNDS_A_PHASE


def rise(scene: Scene, creature: Creature) -> None:
    if creature.death and creature.death.cause != "blood loss":
        _change(scene, creature, "wounds", 0)
    death.come_back(scene, creature)
