"""Everything that one table keeps."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from bot.base import limits
from bot.model.creature import Creature
from bot.model.fields import Clock, Count, Data, Id, Label, Name, Snowflake, Who
from bot.model.narration import WarwoundTable
from bot.model.settings import Settings


class Fight(Data, frozen=True):
    """Who is in the fight is on each creature, as its `order`."""

    id: Id
    place: Snowflake  # where it began
    round: Count = 1
    turn: Id = 0
    acting: tuple[Id, ...] = ()
    acted: tuple[Id, ...] = ()


class Tally(Data, frozen=True):
    """The party's HP when a round ended; round 0 is the start."""

    round: Count
    hp: dict[Id, Count]


class Low(Data, frozen=True):
    who: Who
    round: Count
    hp: Count = 0
    mostly_dead: bool = False


class Chronicle(Data, frozen=True):
    """What the recap of the current fight will tell."""

    tallies: tuple[Tally, ...] = ()
    close_calls: tuple[Low, ...] = ()
    deaths: tuple[Low, ...] = ()


class Campaign(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """Only `creatures` is changed in place, and only on a draft. Every other field is replaced whole."""

    name: Name
    settings: Settings = Settings()
    gms: Annotated[tuple[Id, ...], Meta(max_length=limits.GMS)] = ()
    active: dict[Id, Id] = {}  # seat: the character that its commands default to
    clock: Clock = 0
    fight: Fight | None = None
    chronicle: Chronicle = Chronicle()
    templates: Annotated[dict[Label, Creature], Meta(max_length=limits.TEMPLATES)] = {}
    warwound_table: WarwoundTable | None = None
    creatures: Annotated[dict[Id, Creature], Meta(max_length=limits.CREATURES)] = {}

    # Undo never touches these two.
    next_id: Id = 1
    seats: dict[Snowflake, Id] = {}  # user: the number that stands for them everywhere else

    def draft(self) -> "Campaign":
        return replace(self, creatures={key: replace(creature) for key, creature in self.creatures.items()})

    def new_id(self, count: int = 1) -> int:
        self.next_id += count
        return self.next_id - count

    def seat_for(self, user: int) -> int:
        if user not in self.seats:
            self.seats = self.seats | {user: self.new_id()}
        return self.seats[user]

    def user_at(self, seat: int) -> int | None:
        return next((user for user, taken in self.seats.items() if taken == seat), None)

    @property
    def gm_users(self) -> list[int]:
        """Without the GMs who have erased their data."""
        return [user for seat in self.gms if (user := self.user_at(seat))]

    @property
    def party(self) -> list[Creature]:
        return [c for c in self.creatures.values() if not c.monster and not c.away]

    @property
    def actors(self) -> list[Creature]:
        """Those whose turn it is."""
        return [self.creatures[key] for key in self.fight.acting] if self.fight else []

    @property
    def fighters(self) -> list[Creature]:
        """Those in the fight, in the order that they act."""
        by_side = self.settings.turns == "sides"
        present = [c for c in self.creatures.values() if c.order is not None]
        return sorted(present, key=lambda c: (by_side and c.monster, -(c.order or 0), -c.initiative, c.id))
