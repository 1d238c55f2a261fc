"""Short and long rests."""

from bot.model.creature import Creature
from bot.model.events import Noted, Rested
from bot.model.fields import ROUNDS_A_PHASE, ROUNDS_AN_HOUR
from bot.rules import checks, clock, conditions, queue, rulesets
from bot.rules.draft import Draft

SHORT_ROUNDS = ROUNDS_A_PHASE
LONG_ROUNDS = 6 * ROUNDS_AN_HOUR


def rest(draft: Draft, creatures: list[Creature], *, long: bool, moves_clock: bool) -> None:
    for creature in creatures:
        if not creature.death:
            draft.tell(Rested(creature.who, long))
    if moves_clock:
        clock.pass_time(draft, LONG_ROUNDS if long else SHORT_ROUNDS)
    else:
        clock.refuse_if_bleeding(draft, creatures, for_rounds=0)
    for creature in creatures:
        queue.roll_all(draft, creature)
        if not creature.death:
            _wake(draft, creature, long=long)


def _wake(draft: Draft, creature: Creature, *, long: bool) -> None:
    if not creature.temp_lasting:
        conditions.end_temp(draft, creature, "ended by the rest")
    if creature.mostly_dead:
        draft.tell(Noted(creature.who, "no rest"))
        return
    draft.count(creature, "strain", 0)
    conditions.remove(creature, "prone")
    ruleset = rulesets.of(draft.settings)
    if not long:
        ruleset.short_rest(draft, creature)
        return
    creature.hp = creature.maximum
    draft.count(creature, "stamina", creature.full_stamina or 0)
    draft.count(creature, "fatigue", max(0, creature.fatigue - 1))
    ruleset.long_rest(draft, creature)
    if creature.blood_loss:
        checks.call_for(draft, creature, "clot")
    queue.roll_unless_asked(draft, creature)
