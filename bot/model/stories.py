"""What is remembered of a blow, and the tellings that are made of it."""

from typing import Literal, get_args

from bot.model.fields import Count, CreatureRef, Data, Id, Label, Text, Words

Harm = Literal[
    "cuts", "punctures", "blunt", "bites", "burns", "cold", "lightning", "rot", "mind", "spirit", "unknown"
]
Place = Literal[
    "",  # none, for the mind and spirit
    "head",
    "face",
    "neck",
    "chest",
    "belly",
    "back",
    "left arm",
    "right arm",
    "left hand",
    "right hand",
    "left leg",
    "right leg",
    "left foot",
    "right foot",
]
Part = Literal["hand", "arm", "foot", "leg"]

PLACES: tuple[Place, ...] = get_args(Place)[1:]
LIMBS: dict[Place, Part] = {
    "left hand": "hand",
    "right hand": "hand",
    "left arm": "arm",
    "right arm": "arm",
    "left foot": "foot",
    "right foot": "foot",
    "left leg": "leg",
    "right leg": "leg",
}


class Battle(Data, frozen=True):
    """A fight. With no name it is known by its foe, and with neither it is unknown."""

    id: Id = 0
    name: Label = ""
    foe: CreatureRef | None = None


class Blow(Data, frozen=True):
    by: CreatureRef | None = None
    ability: Label = ""
    types: Words = ()  # the greatest part's first
    hazard: bool = False
    place: Place = ""
    battle: Battle | None = None
    round: Count = 0
    wounds: Count = 0
    saviour: CreatureRef | None = None  # who dragged them back


class Telling(Data, frozen=True):
    """Filled in only when shown, so that it follows renames and keeps secrets."""

    template: Text = ""
    blow: Blow = Blow()
    place: Place = ""
