"""The one interface behind which the two sets of 0 HP rules differ."""

from collections.abc import Callable
from typing import NamedTuple

from bot.base.errors import Refusal
from bot.model.creature import Creature
from bot.model.settings import RulesName, Settings
from bot.model.stories import Blow
from bot.rules.draft import Draft
from bot.rules.rulesets import injuries, wounds


class RuleSet(NamedTuple):
    at_zero: Callable[[Draft, Creature, int, int, Blow, bool], None]
    finish: Callable[[Draft, Creature, Blow], None]
    short_rest: Callable[[Draft, Creature], None]
    long_rest: Callable[[Draft, Creature], None]
    zero_hp_condition: Callable[[Creature], str | None]
    stats: tuple[str, ...]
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
