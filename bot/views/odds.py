"""Chances, and plain rolls."""

from collections.abc import Sequence
from fractions import Fraction

from bot.dice.expressions import Roll
from bot.model.creature import Creature
from bot.rules.checks import Terms
from bot.rules.odds import Outcome
from bot.views import terms
from bot.views.markdown import GAP, bar, bold, counted, escape, number, percent
from bot.views.message import Message, fit

_OUTCOMES: dict[Outcome, str] = {
    "standing": "Standing",
    "bloodied": "Bloodied",
    "at 0 HP": "At 0 HP",
    "injured": "Injured",
    "mostly dead": "Mostly Dead",
    "dead": "Dead",
}


def of_hit(hit: str, results: Sequence[tuple[Creature, dict[Outcome, Fraction]]]) -> Message:
    blocks = []
    for creature, chances in results:
        lines = [f"{bold(creature.name)}, on {creature.hp}/{creature.maximum} HP"]
        if creature.checks:
            lines.append(f"Counting {counted(creature.checks_waiting, 'check')} already waiting")
        lines += [
            f"{bar(chances[outcome], 1)} **{percent(chances[outcome])}** {name}"
            for outcome, name in _OUTCOMES.items()
            if chances.get(outcome)
        ]
        blocks.append("\n".join(lines))
    return fit([f"### Odds of {escape(hit)}\n" + GAP.join(blocks)])


def of_recovery(patient: Creature, check: Terms) -> Message:
    wounds = counted(patient.wounds, "wound")
    return Message(
        f"{bold(patient.name)}, with {wounds}: {terms.chances(check)}. Nothing was rolled.", private=True
    )


def rolled(roll: Roll, label: str) -> Message:
    return Message(f"🎲 {escape(roll.working)} = **{number(roll.total)}** {escape(label)}".strip())
