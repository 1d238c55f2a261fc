"""The forms that buttons open."""

from collections.abc import Sequence

from bot.base import limits
from bot.model.creature import Creature
from bot.views.message import Field, Form

_MOST_OPTIONS = 25


def _targets(creatures: Sequence[Creature]) -> Field:
    if len(creatures) > _MOST_OPTIONS:  # a menu would leave some out
        return Field("target", "Target", hint="A name, or several with commas", longest=limits.TARGETS_LENGTH)
    return Field(
        "target", "Target", options=tuple((c.name + " (Dead)" * bool(c.death), c.id) for c in creatures)
    )


def attack(attacker: Creature | None, foes: Sequence[Creature]) -> Form:
    usual = attacker.last_attack[: limits.AMOUNT_LENGTH] if attacker else ""
    fields = (_targets(foes), Field("amount", "Damage", usual, "2d6+3 slashing"))
    return Form(
        f"{attacker.name[:35]} attacks" if attacker else "Attack",
        "attack",
        attacker.id if attacker else 0,
        fields,
    )


def heal(patients: Sequence[Creature]) -> Form:
    return Form("Heal", "heal", 0, (_targets(patients), Field("amount", "Healing", hint="hv+1d6")))


def last_words(creature: Creature) -> Form:
    return Form(
        "Last words", "last-words", creature.id, (Field("text", "They say", longest=limits.TEXT_LENGTH),)
    )
