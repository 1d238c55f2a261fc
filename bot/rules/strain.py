"""Strain, and moving fast."""

from typing import Literal

from bot.rules import checks
from bot.rules.creature import STRAINED_AT, Creature
from bot.rules.events import Moved
from bot.rules.scene import Scene
from bot.rules.settings import Settings

Pace = Literal["hustle", "sprint"]


def tracked(settings: Settings, creature: Creature) -> bool:
    return bool(settings.in_force("strain")) and not creature.simple


def add(scene: Scene, creature: Creature, change: int, reason: str = "") -> None:
    if tracked(scene.settings, creature):
        scene.count(creature, "strain", max(0, creature.strain + change), reason)


def end_strenuous_turn(scene: Scene, creature: Creature) -> None:
    if tracked(scene.settings, creature) and creature.can_act:
        must_save = creature.strain >= STRAINED_AT
        add(scene, creature, 1)
        if must_save:
            checks.call_for(scene, creature, "strain")


def move(scene: Scene, creature: Creature, pace: Pace) -> None:
    extra = -(-creature.speed // 2) if pace == "hustle" else creature.speed
    scene.tell(Moved(creature.who, pace, creature.speed + extra))
    if pace == "sprint" and tracked(scene.settings, creature):
        checks.call_for(scene, creature, "sprint")
