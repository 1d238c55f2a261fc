"""Asking what a hit would do."""

from fractions import Fraction
from typing import NamedTuple

from bot.actions import blows, names
from bot.actions.request import Caller, require_alive
from bot.base.errors import Refusal
from bot.dice import notation
from bot.dice.distribution import Effort, ways
from bot.model.creature import Creature
from bot.model.narration import Narration
from bot.rules import odds

MOST_TARGETS = 10


class Question(NamedTuple):
    target: str
    amount: str
    damage_type: str | None = None
    hazard: bool = False
    half: bool = False


def of_hit(
    caller: Caller, narration: Narration, hit: Question
) -> list[tuple[Creature, dict[odds.Outcome, Fraction]]]:
    parsed = notation.parse_gain(hit.amount, "Odds are for damage.")
    targets = names.many(caller, hit.target, names.alive)
    if len(targets) > MOST_TARGETS:
        raise Refusal(f"Ask about at most {MOST_TARGETS} creatures at once.")
    for creature in targets:
        require_alive(creature)
        if creature.sight != "open":
            caller.require_gm(f"see the odds for {creature.name}, since they would give its numbers away")
    caller.conceal(targets)
    blow, _ = blows.describe(caller, None, hit.damage_type, label=parsed.label, hazard=hit.hazard)
    effort = Effort()
    amount = ways(parsed.node, effort)
    return [
        (c, odds.of_hit(caller.campaign, c, amount, blow, narration, effort, half=hit.half)) for c in targets
    ]
