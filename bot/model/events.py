"""What happened. Replies, the log and recaps are all made from these."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from bot.base import limits
from bot.model.campaign import Chronicle
from bot.model.creature import Blow, Cause, CheckKind, Defence, Effect, Formula, Injury, Warwound
from bot.model.fields import Clock, Count, Data, Id, Label, Sight, Signed, Stat, Text, Timestamp, Who, Word

Audience = Literal["table", "seen", "open", "gm"]
Result = Literal["passed", "failed", "fumbled", "moderate", "severe", "critical", "lethal"]
Purpose = CheckKind | Literal["free", "recovery", "revival"]
Counter = Literal["hp", "temp", "wounds", "scars", "strain", "fatigue", "blood_loss", "stamina", "boxes"]


class Tagged(Data, frozen=True, tag=True, tag_field="event"):
    # Who may know of it: everyone, those who see its creature, those who see that creature's numbers, or GMs.
    audience: ClassVar[Audience] = "table"


class Sighting(Tagged, frozen=True):
    audience: ClassVar[Audience] = "seen"
    who: Who


class Detail(Sighting, frozen=True):
    audience: ClassVar[Audience] = "open"


# The campaign


class Started(Tagged, frozen=True):
    name: Label
    rules: Word
    imported: bool = False


class SettingChanged(Tagged, frozen=True):
    name: Word
    old: Text
    new: Text


class GmChanged(Tagged, frozen=True):
    seat: Id
    added: bool


class TableChanged(Tagged, frozen=True):
    custom: bool


class TemplateChanged(Tagged, frozen=True):
    audience: ClassVar[Audience] = "gm"
    name: Label
    saved: bool


class Reverted(Tagged, frozen=True):
    """An undo or a redo. `subjects` marks as hidden those of whom the table saw nothing."""

    command: Word
    redo: bool
    subjects: tuple[Who, ...]
    public: bool


# Fights and time


class FightStarted(Tagged, frozen=True):
    pass


class RoundEnded(Tagged, frozen=True):
    round: Count


class TurnBegan(Tagged, frozen=True):
    round: Count
    actors: tuple[Who, ...]


class FightEnded(Tagged, frozen=True):
    rounds: Count
    party: tuple[Who, ...]
    chronicle: Chronicle


class TimePassed(Tagged, frozen=True):
    rounds: Clock
    clock: Clock


class Rested(Sighting, frozen=True):
    long: bool


class Joined(Sighting, frozen=True):
    total: Signed
    working: Text = ""


class Moved(Sighting, frozen=True):
    pace: Word
    squares: Count


# Creatures


class Added(Sighting, frozen=True):
    hp: Count
    working: Text = ""
    formula: Formula | None = None
    level: Count = 1


class Edited(Detail, frozen=True):
    changes: tuple[tuple[Word, Text, Text], ...]
    formula: Formula | None = None
    level: Count = 1


class Assigned(Sighting, frozen=True):
    seat: Id
    active: bool = False


class Revealed(Sighting, frozen=True):
    sight: Sight


class Renamed(Sighting, frozen=True):
    audience: ClassVar[Audience] = "gm"
    old: Label


class Cleared(Sighting, frozen=True):
    audience: ClassVar[Audience] = "gm"


class Happened(Sighting, frozen=True):
    what: Literal[
        "removed",
        "left fight",
        "turn ended",
        "easy turn ended",
        "helpless",
        "finished",
        "body struck",
        "too late",
        "revived",
        "not revived",
        "returned",
        "first aid",
    ]


class Noted(Detail, frozen=True):
    what: Literal[
        "bleed ended",
        "blood loss ended",
        "return stopped",
        "no stamina",
        "no rest",
        "temp kept",
        "choice owed",
        "not recovered",
    ]


# Harm and healing


class DamageRolled(Tagged, frozen=True):
    """Shown only beside a target that may be seen."""

    total: Count
    working: Text


class Hit(Sighting, frozen=True):
    amount: Count
    blow: Blow
    taken: Count
    steps: tuple[tuple[Literal["half", "reduction", "resistance", "immunity", "temp"], Count], ...] = ()


class Bled(Detail, frozen=True):
    taken: Count


class ConcentrationBroken(Detail, frozen=True):
    damage: Count
    hv: Count


class Healed(Sighting, frozen=True):
    amount: Count
    working: Text
    gained: Count
    uses_hv: bool = False


class TempGranted(Detail, frozen=True):
    amount: Count
    working: Text
    lasting: bool = False
    rounds: Count | None = None


class Counted(Detail, frozen=True):
    counter: Counter
    old: Count
    new: Count
    reason: Text = ""
    subject: Label = ""


class ChecksCalled(Detail, frozen=True):
    kind: CheckKind
    count: Count = 1
    damage: Count = 0
    hit_die: Count = 0


class CheckRolled(Detail, frozen=True):
    purpose: Purpose
    stat: Stat
    faces: Text  # empty when the die was typed
    natural: Count
    modifiers: tuple[tuple[Word, Signed], ...]
    target: Count | None
    result: Result


class ConditionChanged(Sighting, frozen=True):
    name: Word
    held: bool
    rounds: Count | None = None


class EffectChanged(Detail, frozen=True):
    effect: Effect
    held: bool
    rounds: Count | None = None


class DefenceChanged(Detail, frozen=True):
    defence: Defence
    held: bool


class Injured(Sighting, frozen=True):
    injury: Injury


class InjuryHealed(Sighting, frozen=True):
    name: Label
    mark: Text = ""


class Scarred(Sighting, frozen=True):
    warwound: Warwound
    working: Text = ""  # empty unless it was rolled


class LimbFitted(Sighting, frozen=True):
    warwound: Warwound


class NoteChanged(Detail, frozen=True):
    warwound: Warwound


class Erased(Sighting, frozen=True):
    """A warwound, an injury or a lasting mark is gone."""

    name: Label


class Died(Sighting, frozen=True):
    cause: Cause
    telling: Text


class ReturnDue(Detail, frozen=True):
    hours: Count


class Spoke(Sighting, frozen=True):
    words: Text


class Vitals(Data, frozen=True):
    hp: Count
    maximum: Count
    temp: Count = 0
    conditions: tuple[Word, ...] = ()


class Changed(Sighting, frozen=True):
    """Closes an action, once for each creature whose HP or conditions it changed."""

    before: Vitals
    after: Vitals


TableEvent = (
    Started | SettingChanged | GmChanged | TableChanged | TemplateChanged | Reverted
    | FightStarted | RoundEnded | TurnBegan | FightEnded | TimePassed | DamageRolled
)  # fmt: skip
CreatureEvent = (
    Rested | Joined | Moved | Added | Edited | Assigned | Revealed | Renamed | Cleared | Happened | Noted
    | Hit | Bled | ConcentrationBroken | Healed | TempGranted | Counted | ChecksCalled | CheckRolled
    | ConditionChanged | EffectChanged | DefenceChanged | Injured | InjuryHealed | Scarred | LimbFitted
    | NoteChanged | Erased | Died | ReturnDue | Spoke | Changed
)  # fmt: skip
Event = TableEvent | CreatureEvent


class Entry(Data, frozen=True):
    """One action in the log."""

    number: Id
    at: Timestamp
    seat: Id
    command: Word
    events: Annotated[tuple[Event, ...], Meta(max_length=limits.EVENTS + limits.CREATURES)]
    undone: bool = False

    @property
    def tempted_fate(self) -> bool:
        return any(isinstance(e, CheckRolled) or (isinstance(e, Scarred) and e.working) for e in self.events)
