"""The end of a round, and longer spans of time."""

from collections.abc import Iterable

from bot.base.errors import Refusal
from bot.base.text import listed
from bot.model.creature import BLEEDING, Creature
from bot.model.events import ConditionChanged, EffectChanged, TimePassed
from bot.model.fields import ROUNDS_A_PHASE
from bot.rules import conditions, death, harm, queue, regeneration
from bot.rules.draft import Draft


def _bleeds(creature: Creature) -> bool:
    return any(effect.kind in BLEEDING for effect in creature.effects)


def _time_matters(creature: Creature) -> bool:
    return bool(creature.effects or creature.conditions or creature.temp or creature.blood_loss)


def end_round(draft: Draft) -> None:
    creatures = [c for c in draft.campaign.creatures.values() if _time_matters(c)]
    phase_ends = (draft.campaign.clock + 1) % ROUNDS_A_PHASE == 0
    for creature in creatures:
        if creature.checks and creature.effects:
            heals = regeneration.hp_a_round(creature) and creature.hp < creature.maximum
            mends = phase_ends and regeneration.works(draft.settings, creature)
            if heals or mends or _bleeds(creature):
                queue.roll_all(draft, creature)
    _one_round(draft, creatures)


def _one_round(draft: Draft, creatures: list[Creature]) -> None:
    draft.campaign.clock += 1
    for creature in creatures:
        _advance(draft, creature, draft.campaign.clock - 1, draft.campaign.clock)


def refuse_if_bleeding(draft: Draft, creatures: Iterable[Creature], *, for_rounds: int) -> None:
    """Refuse if anyone would still be bleeding after so many rounds."""
    clock = draft.campaign.clock

    def bleeds_through(creature: Creature) -> bool:
        lasting = {e.kind for e in creature.effects if e.until is None or e.until >= clock + for_rounds}
        return ("bleed" in lasting and not regeneration.hp_a_round(creature)) or (
            "blood-loss" in lasting and not creature.greatest("regeneration")
        )

    if names := [creature.name for creature in creatures if creature.effects and bleeds_through(creature)]:
        raise Refusal(
            f"{listed(names)} would bleed all that time. Stop it first with /effect remove, "
            f"or pass fewer than {ROUNDS_A_PHASE} rounds."
        )


def pass_time(draft: Draft, rounds: int) -> None:
    campaign = draft.campaign
    creatures = list(campaign.creatures.values())
    if rounds >= ROUNDS_A_PHASE:
        refuse_if_bleeding(draft, creatures, for_rounds=ROUNDS_A_PHASE)
    start, end = campaign.clock, campaign.clock + rounds
    draft.tell(TimePassed(rounds, end))
    for creature in creatures:
        queue.roll_all(draft, creature)

    # Only bleeding needs dice, so only bleeding is played round by round.
    bleeders = [creature for creature in creatures if _bleeds(creature)]
    others = [creature for creature in creatures if _time_matters(creature) and not _bleeds(creature)]
    while campaign.clock < end and any(map(_bleeds, bleeders)):
        _one_round(draft, bleeders)
        if campaign.clock < end:
            for creature in bleeders:
                queue.roll_all(draft, creature)
    for creature in bleeders:
        _coast(draft, creature, campaign.clock, end)
    for creature in others:
        _coast(draft, creature, start, end)
    campaign.clock = end


def _coast(draft: Draft, creature: Creature, now: int, end: int) -> None:
    """Cross a span in a few stretches, within each of which the creature heals at one pace."""
    while now < end:
        turning_points = [effect.until for effect in creature.effects]
        turning_points.append(regeneration.returns_at(draft.settings, creature, now))
        if creature.mostly_dead and creature.greatest("regeneration"):
            next_phase = (now // ROUNDS_A_PHASE + 1) * ROUNDS_A_PHASE
            turning_points.append(now + 1 if creature.maximum else next_phase)
        stop = min([end, *(point for point in turning_points if point is not None and point > now)])
        _advance(draft, creature, now, stop)
        now = stop


def _advance(draft: Draft, creature: Creature, start: int, stop: int) -> None:
    rises_at = regeneration.returns_at(draft.settings, creature, start)
    # A phase mends after its last round has healed, so what the final one mends cannot be filled yet.
    regeneration.mend_phases(draft, creature, start, stop - 1)
    regeneration.heal_rounds(draft, creature, stop - start)
    if bleed := creature.greatest("bleed"):
        harm.hit(draft, creature, bleed, death.BLEED, ongoing=True)
    if levels := creature.greatest("blood-loss"):
        death.lose_blood(draft, creature, levels)
    regeneration.mend_phases(draft, creature, stop - 1, stop)
    regeneration.fade_marks(draft, creature, stop)
    if rises_at is not None and rises_at <= stop:
        regeneration.rise(draft, creature)
    _expire(draft, creature, stop)


def _expire(draft: Draft, creature: Creature, clock: int) -> None:
    for held in creature.conditions:
        if held.until is not None and held.until <= clock:
            conditions.remove(creature, held.name)
            draft.tell(ConditionChanged(creature.who, held.name, held=False))
    if ended := [e for e in creature.effects if e.until is not None and e.until <= clock]:
        creature.effects = tuple(effect for effect in creature.effects if effect not in ended)
        for effect in ended:
            draft.tell(EffectChanged(creature.who, effect, held=False))
        death.review_return(draft, creature)
    if creature.temp_until is not None and creature.temp_until <= clock:
        conditions.end_temp(draft, creature, "ran out")
