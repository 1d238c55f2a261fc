"""Regeneration and Fast Healing."""

from bot.model.creature import DIE_AT_BLOOD_LOSS, Creature
from bot.model.events import Counted, Counter, Erased
from bot.model.fields import ROUNDS_A_PHASE, ROUNDS_AN_HOUR
from bot.model.settings import Settings
from bot.rules import conditions, death, injuries
from bot.rules.draft import Draft


def _change(
    draft: Draft, creature: Creature, counter: Counter, new: int, reason: str = "Regeneration"
) -> None:
    old = getattr(creature, counter)
    if new != old:
        setattr(creature, counter, new)
        draft.tell_running(Counted(creature.who, counter, old, new, reason))


def _restore(draft: Draft, creature: Creature, amount: int, reason: str) -> None:
    _change(draft, creature, "hp", min(creature.maximum, creature.hp + amount), reason)
    if creature.mostly_dead and creature.hp:
        conditions.come_round(creature)


def triggered_by(creature: Creature, damage_type: str) -> int:
    if not creature.effects or creature.death:
        return 0
    return max((effect.amount for effect in creature.effects if damage_type in effect.trigger), default=0)


def trigger(draft: Draft, creature: Creature, damage_type: str) -> None:
    if amount := triggered_by(creature, damage_type):
        _restore(draft, creature, amount, f"Regeneration, from {damage_type}")
        conditions.end_bleed(draft, creature)
        conditions.end_blood_loss(draft, creature)
        creature.triggered_in_phase = draft.campaign.clock // ROUNDS_A_PHASE


def fast_healing(creature: Creature) -> int:
    return 0 if creature.mostly_dead else creature.greatest("fast-healing")


def hp_a_round(creature: Creature) -> int:
    return 0 if creature.death else max(creature.greatest("regeneration"), fast_healing(creature))


def heal_rounds(draft: Draft, creature: Creature, rounds: int) -> None:
    if rate := hp_a_round(creature):
        regeneration = creature.greatest("regeneration")
        source = "Regeneration" if regeneration == rate else "Fast Healing"
        _restore(draft, creature, rate * rounds, f"{source} {rate}")
        conditions.end_bleed(draft, creature)
        if regeneration:
            conditions.end_blood_loss(draft, creature)


def works(settings: Settings, creature: Creature) -> bool:
    """Whether continual Regeneration is mending it, alive or dead."""
    return death.can_return(settings, creature) if creature.death else bool(creature.greatest("regeneration"))


def mend_phases(draft: Draft, creature: Creature, start: int, stop: int) -> None:
    """What each phase that ends after `start`, and by `stop`, mends."""
    first, last = start // ROUNDS_A_PHASE, stop // ROUNDS_A_PHASE
    phases = last - first
    if not phases:
        return
    if not works(draft.settings, creature):
        if creature.triggered_in_phase == first and not creature.death:
            _change(draft, creature, "blood_loss", max(0, creature.blood_loss - 1))
        return

    _change(draft, creature, "blood_loss", max(0, creature.blood_loss - phases))
    _change(draft, creature, "wounds", max(0, creature.wounds - phases))
    for injury in creature.injuries:
        if injury.keyword == "Physical" and injury.type not in draft.settings.unhealable_types:
            injuries.mend(
                draft, creature, injury, phases, "Regeneration", (first + injury.boxes) * ROUNDS_A_PHASE
            )


def fade_marks(draft: Draft, creature: Creature, clock: int) -> None:
    if creature.marks and works(draft.settings, creature):
        unhealable = draft.settings.unhealable_types
        faded = [
            m for m in creature.marks if m.healed_at + ROUNDS_AN_HOUR <= clock and m.type not in unhealable
        ]
        creature.marks = tuple(mark for mark in creature.marks if mark not in faded)
        for mark in faded:
            draft.tell(Erased(creature.who, f"the mark of {mark.name}"))


def returns_at(settings: Settings, creature: Creature, clock: int) -> int | None:
    """When a dead creature will rise, if nothing stops it."""
    if not creature.death or not death.can_return(settings, creature):
        return None
    if creature.death.cause != "blood loss":
        return creature.death.returns_at
    phases = max(1, creature.blood_loss - DIE_AT_BLOOD_LOSS + 1)
    return (clock // ROUNDS_A_PHASE + phases) * ROUNDS_A_PHASE


def rise(draft: Draft, creature: Creature) -> None:
    if creature.death and creature.death.cause != "blood loss":
        _change(draft, creature, "wounds", 0)
    death.come_back(draft, creature)
