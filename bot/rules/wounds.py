"""At 0 HP under the wounds rules."""

from bot.rules import checks, conditions, death, strain
from bot.rules.creature import Blow, Check, Creature
from bot.rules.events import Result
from bot.rules.scene import Scene


def at_zero(scene: Scene, creature: Creature, damage: int, hp_before: int, blow: Blow) -> None:
    if past_zero := damage - hp_before:
        scene.count(creature, "wounds", creature.wounds + past_zero, f"{past_zero} past 0 HP")
        if creature.wounds > death.most_wounds(scene.settings, creature):
            death.kill(scene, creature, "wounds", blow)
            return
        strain.add(scene, creature, 1, "wounded")

    already_down = hp_before == 0
    if already_down and blow.hazard:
        return
    if not creature.has("prone") and not creature.unconscious:
        checks.call_for(scene, creature, "prone")
    if already_down:
        checks.call_for_life(scene, creature, damage, blow)


def after_prone_check(scene: Scene, creature: Creature, check: Check, result: Result) -> None:
    if result != "passed":
        conditions.add(creature, "prone")


def after_life_check(scene: Scene, creature: Creature, check: Check, result: Result) -> None:
    if result == "passed":
        return
    if result == "fumbled":
        death.kill(scene, creature, "fumble", check.blow)
    elif creature.mostly_dead or creature.level == 0:
        death.kill(scene, creature, "life", check.blow)
    else:
        conditions.make_mostly_dead(creature)


def finish(scene: Scene, creature: Creature, blow: Blow) -> None:
    if creature.mostly_dead:
        death.kill(scene, creature, "finished", blow)
    else:
        conditions.make_mostly_dead(creature)


def short_rest(scene: Scene, creature: Creature) -> None:
    if creature.hp < creature.maximum:
        rolled = scene.dice.roll(creature.die)
        reason = f"Hit Die d{creature.die} rolled {rolled}"
        scene.count(creature, "hp", min(creature.maximum, creature.hp + rolled), reason)


def long_rest(scene: Scene, creature: Creature) -> None:
    creature.tried_recovery = False
