"""What differs between the rule sets, behind one interface."""

from collections.abc import Callable
from typing import NamedTuple

from bot.base.errors import Refusal
from bot.base.text import listed
from bot.model.creature import Creature
from bot.model.settings import RulesName, Settings
from bot.model.stories import Blow
from bot.rules.draft import Draft
from bot.rules.rulesets import injuries, stories, wounds


class RuleSet(NamedTuple):
    at_zero: Callable[[Draft, Creature, int, int, Blow, bool], None]
    finish: Callable[[Draft, Creature, Blow], None]
    short_rest: Callable[[Draft, Creature], None]
    long_rest: Callable[[Draft, Creature], None]
    zero_hp_condition: Callable[[Creature], str | None]
    stats: tuple[str, ...]
    uses_hit_die: bool
    lacks: dict[str, str]  # each feature that these rules lack, and what to use instead
    needs_hp: bool = True
    faints_at_zero: bool = False
    players_give_warwounds: bool = False  # to their own characters, and 0 HP offers one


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
    "stories": RuleSet(
        stories.at_zero,
        stories.finish,
        stories.rest,
        stories.rest,
        lambda creature: None,
        (),
        uses_hit_die=False,
        lacks={
            "wounds": "Use /warwound roll for lasting harm.",
            "injuries": "Use /warwound add for lasting harm.",
            "Mostly Dead": "Use /heal on the Unconscious; a GM lifts Dead with /condition remove.",
            "LIF checks": "Use /roll, or /check with a stat of your own.",
            "strain": "Use /condition add to note that someone is tired.",
        },
        needs_hp=False,
        faints_at_zero=True,
        players_give_warwounds=True,
    ),
}


def of(settings: Settings) -> RuleSet:
    return RULESETS[settings.rules]


def require(settings: Settings, feature: str) -> None:
    if instead := of(settings).lacks.get(feature):
        raise Refusal(f"This campaign plays the {settings.rules} rules, which have no {feature}. {instead}")


def review_fainting(settings: Settings, creature: Creature) -> None:
    """Updates `faints` for a creature that may have reached 0 HP by an edit or by travel, not by a hit."""
    creature.faints = not creature.hp and of(settings).faints_at_zero


def require_hp(*creatures: Creature) -> None:
    if without := [creature.name for creature in creatures if creature.hp_elsewhere]:
        raise Refusal(
            f"The bot keeps no HP for {listed(without)}. To add them, use /character edit with hp. "
            "For a mark that lasts, use /warwound roll."
        )
