"""A hit, step by step, as far as the checks that it calls for."""

from typing import Literal

from bot.rules import conditions, death, injuries, rulesets
from bot.rules.creature import Blow, Creature
from bot.rules.events import Bled, ConcentrationBroken, Happened, Hit
from bot.rules.scene import Scene

ANY_TYPE = "all"

Step = tuple[Literal["half", "reduction", "resistance", "immunity", "temp"], int]


def _defend(creature: Creature, damage: int, damage_type: str, steps: list[Step]) -> int:
    held = [defence for defence in creature.defences if defence.type in (damage_type, ANY_TYPE)]
    kinds = {defence.kind for defence in held}
    if "immunity" in kinds:
        steps.append(("immunity", 0))
        return 0
    if "reduction" in kinds:
        damage = max(0, damage - max(defence.amount for defence in held))
        steps.append(("reduction", damage))
    if "resistance" in kinds:
        damage //= 2
        steps.append(("resistance", damage))
    return damage


def land(
    scene: Scene, creature: Creature, amount: int, blow: Blow, *, half: bool = False, ongoing: bool = False
) -> None:
    steps: list[Step] = []
    damage = amount
    if half:
        damage //= 2
        steps.append(("half", damage))
    if creature.defences:
        damage = _defend(creature, damage, blow.type, steps)
    if creature.death:
        death.strike_body(scene, creature, creature.death, damage, blow)
        return

    soaked = min(damage, creature.temp)
    through = damage - soaked
    if soaked:
        steps.append(("temp", through))
        creature.temp -= soaked
        if not creature.temp:
            conditions.set_temp(creature, 0)
    who = creature.who
    scene.tell(Bled(who, damage) if ongoing else Hit(who, amount, blow, through, tuple(steps)))
    if creature.unconscious and not blow.hazard:
        scene.tell(Happened(who, "helpless"))
    if creature.has("concentrating") and damage > creature.hv:
        conditions.remove(creature, "concentrating")
        scene.tell(ConcentrationBroken(who, damage, creature.hv))
    if through:
        lose_hp(scene, creature, through, blow)


def lose_hp(scene: Scene, creature: Creature, damage: int, blow: Blow) -> None:
    hp_before = creature.hp
    # Wounds are told of by the blow that dealt them, not by a later scratch or their own bleeding.
    attrition = blow.hazard and blow.type in ("", "bleed")
    if not creature.wounds or (damage > hp_before and not attrition):
        creature.blow = Blow() if attrition else blow
    creature.hp = max(0, hp_before - damage)
    if creature.hp:
        return
    if creature.simple:
        injuries.injure(scene, creature, "lethal", blow, "slain")
    else:
        rulesets.of(scene.settings).at_zero(scene, creature, damage, hp_before, blow)


def finish(scene: Scene, creature: Creature, blow: Blow) -> None:
    scene.tell(Happened(creature.who, "finished"))
    kill = injuries.finish if creature.simple else rulesets.of(scene.settings).finish
    kill(scene, creature, blow)
