"""The shape of the narration tables, and filling in a telling."""

import re
from typing import Annotated, Literal

from msgspec import Meta

from bot.base import limits
from bot.model.creature import Blow
from bot.model.fields import Data, Severity

PLACEHOLDER = re.compile(r"\{([^{}]*)\}")

Title = Annotated[str, Meta(min_length=1, max_length=limits.NAME_LENGTH)]
Telling = Annotated[str, Meta(min_length=1, max_length=limits.TELLING_LENGTH)]
Tellings = Annotated[tuple[Telling, ...], Meta(min_length=1, max_length=50)]
Named = Annotated[dict[Title, Tellings], Meta(min_length=1, max_length=200)]
Part = Literal["hand", "arm", "foot", "leg"]
DeathKind = Literal["blow", "fading", "monster"]


class WarwoundTable(Data, frozen=True):
    """A section that is left out falls back on the built-in table's."""

    minor: Named | None = None
    limbs: dict[Part, Tellings] | None = None
    replacements: Named | None = None
    scars: Tellings | None = None
    deaths: dict[DeathKind, Tellings] | None = None


class InjuryRow(Data, frozen=True):
    name: Title
    telling: Telling
    mark: str = ""


class InjuryTable(Data, frozen=True):
    types: tuple[str, ...]
    rows: dict[Severity, tuple[InjuryRow, ...]]


class Narration(Data, frozen=True):
    minor: dict[str, Tellings]
    limbs: dict[Part, Tellings]
    replacements: dict[str, Tellings]
    scars: Tellings
    deaths: dict[DeathKind, Tellings]
    blows: dict[str, str]
    injuries: dict[str, InjuryTable]

    def under(self, table: WarwoundTable | None) -> "Narration":
        if table is None:
            return self
        return Narration(
            table.minor or self.minor,
            self.limbs | (table.limbs or {}),
            table.replacements or self.replacements,
            table.scars or self.scars,
            self.deaths | (table.deaths or {}),
            self.blows,
            self.injuries,
        )

    def injuries_from(self, damage_type: str) -> InjuryTable:
        return next((t for t in self.injuries.values() if damage_type in t.types), self.injuries["general"])

    def fill(self, telling: str, name: str, blow: Blow, limb: str = "") -> str:
        noun = self.blows.get(blow.type) or f"{blow.type} blow".strip()
        phrase = f"{blow.by}'s {noun}" if blow.by else f"the {noun}"
        words = {"name": name, "limb": limb, "blow": phrase, "Blow": phrase[0].upper() + phrase[1:]}
        # One pass, so that braces in a name stay braces.
        return PLACEHOLDER.sub(lambda found: words.get(found[1], found[0]), telling)[:2_000]
