"""The one interface behind which the two sets of 0 HP rules differ."""

from collections.abc import Callable
from typing import NamedTuple

from bot.base.errors import Refusal
from bot.model.creature import STRAINED_AT, Blow, Creature
from bot.model.events import Vitals
from bot.model.fields import Stat
from bot.model.settings import RulesName, Settings
from bot.rules import injuries, wounds
from bot.rules.draft import Draft


class RuleSet(NamedTuple):
    at_zero: Callable[[Draft, Creature, int, int, Blow], None]
    finish: Callable[[Draft, Creature, Blow], None]
    short_rest: Callable[[Draft, Creature], None]
    long_rest: Callable[[Draft, Creature], None]
    zero_hp_condition: Callable[[Creature], str | None]
    stats: tuple[Stat, ...]
    uses_hit_die: bool
    lacks: dict[str, str]  # what belongs to the other rules: what to use here instead


RULESETS: dict[RulesName, RuleSet] = {
    "wounds": RuleSet(
        wounds.at_zero,
        wounds.finish,
        wounds.short_rest,
        wounds.long_rest,
        lambda creature: None if creature.unconscious else "impaired",
        ("lif", "sdf", "con"),
        uses_hit_die=True,
        lacks={"injuries": "Use /recover to heal wounds, or /warwound for lasting harm."},
    ),
    "injuries": RuleSet(
        injuries.at_zero,
        injuries.finish,
        injuries.short_rest,
        injuries.long_rest,
        lambda creature: "disabled",
        ("resilience",),
        uses_hit_die=False,
        lacks={
            "wounds": "Use /injury treat or /rest to mend injuries.",
            "Mostly Dead": "Use /heal on the Disabled; a GM lifts Dead with /condition remove.",
            "LIF checks": "Use /check with stat resilience.",
        },
    ),
}


def of(settings: Settings) -> RuleSet:
    return RULESETS[settings.rules]


def require(settings: Settings, feature: str) -> None:
    if instead := of(settings).lacks.get(feature):
        raise Refusal(f"This campaign plays the {settings.rules} rules, which have no {feature}. {instead}")


def conditions_of(settings: Settings, creature: Creature) -> tuple[str, ...]:
    """Every condition that it holds, derived or stored, gravest first."""
    if creature.death:
        return ("dead", "destroyed") if creature.has("destroyed") else ("dead",)
    derived = (
        creature.mostly_dead and "mostly dead",
        creature.unconscious and "unconscious",
        creature.hp == 0 and of(settings).zero_hp_condition(creature),
        creature.bloodied and "bloodied",
        creature.strain >= STRAINED_AT and "strained",
    )
    stored = [held.name for held in creature.conditions if held.name != "unconscious"]
    return (*(name for name in derived if name), *stored)


def vitals(settings: Settings, creature: Creature) -> Vitals:
    return Vitals(creature.hp, creature.maximum, creature.temp, conditions_of(settings, creature))
