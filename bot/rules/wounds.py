"""At 0 HP under the wounds rules."""

from bot.model.creature import Blow, Check, Creature
from bot.model.events import Result
from bot.rules import checks, conditions, death, strain
from bot.rules.draft import Draft


def at_zero(draft: Draft, creature: Creature, damage: int, hp_before: int, blow: Blow) -> None:
    if past_zero := damage - hp_before:
        draft.count(creature, "wounds", creature.wounds + past_zero, f"{past_zero} past 0 HP")
        if creature.wounds > death.most_wounds(draft.settings, creature):
            death.kill(draft, creature, "wounds", blow)
            return
        strain.add(draft, creature, 1, "wounded")

    already_down = hp_before == 0
    if already_down and blow.hazard:
        return
    if not creature.has("prone") and not creature.unconscious:
        checks.call_for(draft, creature, "prone")
    if already_down:
        checks.call_for_life(draft, creature, damage, blow)


def after_prone_check(draft: Draft, creature: Creature, check: Check, result: Result) -> None:
    if result != "passed":
        conditions.add(creature, "prone")


def after_life_check(draft: Draft, creature: Creature, check: Check, result: Result) -> None:
    if result == "passed":
        return
    if result == "fumbled":
        death.kill(draft, creature, "fumble", check.blow)
    elif creature.mostly_dead or creature.level == 0:
        death.kill(draft, creature, "life", check.blow)
    else:
        conditions.make_mostly_dead(creature)


def finish(draft: Draft, creature: Creature, blow: Blow) -> None:
    if creature.mostly_dead:
        death.kill(draft, creature, "finished", blow)
    else:
        conditions.make_mostly_dead(creature)


def short_rest(draft: Draft, creature: Creature) -> None:
    if creature.hp < creature.maximum:
        rolled = draft.dice.roll(creature.die)
        reason = f"Hit Die d{creature.die} rolled {rolled}"
        draft.count(creature, "hp", min(creature.maximum, creature.hp + rolled), reason)


def long_rest(draft: Draft, creature: Creature) -> None:
    creature.tried_recovery = False
