"""Short and long rests."""

from bot.rules import checks, clock, conditions, queue, rulesets
from bot.rules.creature import Creature
from bot.rules.data import ROUNDS_A_PHASE, ROUNDS_AN_HOUR
from bot.rules.events import Noted, Rested
from bot.rules.scene import Scene

SHORT_ROUNDS = ROUNDS_A_PHASE
LONG_ROUNDS = 6 * ROUNDS_AN_HOUR


def rest(scene: Scene, creatures: list[Creature], *, long: bool, moves_clock: bool) -> None:
    for creature in creatures:
        if not creature.death:
            scene.tell(Rested(creature.who, long))
    if moves_clock:
        clock.pass_time(scene, LONG_ROUNDS if long else SHORT_ROUNDS)
    else:
        clock.refuse_if_bleeding(scene, creatures, for_rounds=0)
    for creature in creatures:
        queue.roll_all(scene, creature)
        if not creature.death:
            _wake(scene, creature, long=long)


def _wake(scene: Scene, creature: Creature, *, long: bool) -> None:
    if not creature.temp_lasting:
        conditions.end_temp(scene, creature, "ended by the rest")
    if creature.mostly_dead:
        scene.tell(Noted(creature.who, "no rest"))
        return
    scene.count(creature, "strain", 0)
    conditions.remove(creature, "prone")
    ruleset = rulesets.of(scene.settings)
    if not long:
        ruleset.short_rest(scene, creature)
        return
    creature.hp = creature.maximum
    scene.count(creature, "stamina", creature.full_stamina or 0)
    scene.count(creature, "fatigue", max(0, creature.fatigue - 1))
    ruleset.long_rest(scene, creature)
    if creature.blood_loss:
        checks.call_for(scene, creature, "clot")
    queue.roll_unless_asked(scene, creature)
