"""A hit, step by step, as far as the checks that it calls for."""

from typing import Literal

from bot.model.creature import Blow, Creature
from bot.model.events import Bled, ConcentrationBroken, Happened, Hit
from bot.rules import conditions, death, injuries, rulesets
from bot.rules.draft import Draft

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
    draft: Draft, creature: Creature, amount: int, blow: Blow, *, half: bool = False, ongoing: bool = False
) -> None:
    steps: list[Step] = []
    damage = amount
    if half:
        damage //= 2
        steps.append(("half", damage))
    if creature.defences:
        damage = _defend(creature, damage, blow.type, steps)
    if creature.death:
        death.strike_body(draft, creature, creature.death, damage, blow)
        return

    soaked = min(damage, creature.temp)
    through = damage - soaked
    if soaked:
        steps.append(("temp", through))
        creature.temp -= soaked
        if not creature.temp:
            conditions.set_temp(creature, 0)
    who = creature.who
    draft.tell(Bled(who, damage) if ongoing else Hit(who, amount, blow, through, tuple(steps)))
    if creature.unconscious and not blow.hazard:
        draft.tell(Happened(who, "helpless"))
    if creature.has("concentrating") and damage > creature.hv:
        conditions.remove(creature, "concentrating")
        draft.tell(ConcentrationBroken(who, damage, creature.hv))
    if through:
        lose_hp(draft, creature, through, blow)


def lose_hp(draft: Draft, creature: Creature, damage: int, blow: Blow) -> None:
    hp_before = creature.hp
    # Wounds are told of by the blow that dealt them, not by a later scratch or their own bleeding.
    attrition = blow.hazard and blow.type in ("", "bleed")
    if not creature.wounds or (damage > hp_before and not attrition):
        creature.blow = Blow() if attrition else blow
    creature.hp = max(0, hp_before - damage)
    if creature.hp:
        return
    if creature.simple:
        injuries.injure(draft, creature, "lethal", blow, "slain")
    else:
        rulesets.of(draft.settings).at_zero(draft, creature, damage, hp_before, blow)


def finish(draft: Draft, creature: Creature, blow: Blow) -> None:
    draft.tell(Happened(creature.who, "finished"))
    kill = injuries.finish if creature.simple else rulesets.of(draft.settings).finish
    kill(draft, creature, blow)
