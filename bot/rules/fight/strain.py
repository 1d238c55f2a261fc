"""Strain, and moving fast."""

from typing import Literal

from bot.model.creature import STRAINED_AT, Check, Creature
from bot.model.events import Moved, Reason
from bot.model.settings import Settings
from bot.rules.draft import Draft
from bot.rules.rolls import checks

Pace = Literal["hustle", "sprint"]


def tracked(settings: Settings, creature: Creature) -> bool:
    return bool(settings.in_force("strain")) and not creature.simple


def add(draft: Draft, creature: Creature, change: int, reason: Reason = "") -> None:
    if tracked(draft.settings, creature):
        draft.count(creature, "strain", max(0, creature.strain + change), reason)


def end_strenuous_turn(draft: Draft, creature: Creature) -> None:
    if tracked(draft.settings, creature) and creature.can_act:
        must_save = creature.strain >= STRAINED_AT
        add(draft, creature, 1)
        if must_save:
            checks.call_for(draft, creature, Check(0, "strain"))


def move(draft: Draft, creature: Creature, pace: Pace) -> None:
    speed = creature.stat("speed")
    extra = -(-speed // 2) if pace == "hustle" else speed
    draft.tell(Moved(creature.who, pace, speed + extra))
    if pace == "sprint" and tracked(draft.settings, creature):
        checks.call_for(draft, creature, Check(0, "sprint"))
