"""What happened, as facts. Replies, the log and recaps are all made from these.

Each is stored under its tag, so a class may be renamed and a tag may not. A new one needs a place in a union
at the end, a rule in views/visibility/redaction.py and words in views/wording/, or the type check fails.
"""

from collections.abc import Iterable
from typing import Annotated, Literal

from msgspec import Meta

from bot.base import limits
from bot.dice.expressions import Roll
from bot.model.abilities import Ability, Takes, When
from bot.model.campaign import Chronicle, Petition
from bot.model.creature import Formula
from bot.model.defences import Defence
from bot.model.durations import Duration, Save
from bot.model.effects import Effect, EffectKind
from bot.model.fields import (
    Clock,
    Count,
    CreatureRef,
    Data,
    Id,
    Label,
    Sight,
    Signed,
    Text,
    Timestamp,
    Word,
    Words,
)
from bot.model.lasting_harm import Cause, Injury, Loss, Warwound
from bot.model.modifiers import Modifiers, Terms
from bot.model.relief import Relief
from bot.model.rulesets import CheckKind
from bot.model.stories import Battle, Telling
from bot.model.strikes import Parts

Result = Literal["passed", "failed", "fumbled", "moderate", "severe", "critical", "lethal"]
AttackResult = Literal["miss", "hit", "critical"]
Purpose = CheckKind | Literal["free", "recovery", "revival"]
Counter = Literal["hp", "temp", "wounds", "scars", "strain", "fatigue", "blood_loss", "stamina", "boxes"]
Reason = Literal[
    "", "past zero", "wounded", "regeneration", "fast-healing", "triggered", "recovered", "hit die", "scar",
    "rest", "treated", "expired",
]  # fmt: skip
AdjustmentKind = Literal["half", "evasion", "reduction", "resistance", "immunity", "vulnerability", "temp"]
Deed = Literal[
    "removed", "left fight", "turn ended", "easy turn ended", "delayed", "stepped in", "helpless", "finished",
    "too late", "revived", "not revived", "returned", "first aid", "dismissed", "retired", "unretired",
    "held back", "lapsed", "fled", "avenged", "played", "asked", "declined", "survived", "had acted",
]  # fmt: skip
Note = Literal[
    "return stopped", "no stamina", "no rest", "choice owed", "not recovered", "downtime paused",
    "hp elsewhere",
]  # fmt: skip
FightOutcome = Literal["", "won", "fled", "fell"]  # empty if both sides still stood
Value = Text | Signed | bool | tuple[Word | Signed, ...] | None


class CampaignFact(Data, frozen=True, tag_field="event"):
    pass


class CreatureFact(Data, frozen=True, tag_field="event"):
    who: CreatureRef


# The campaign


class Started(CampaignFact, frozen=True, tag="started"):
    name: Label
    rules: Word
    imported: bool = False


class SettingChanged(CampaignFact, frozen=True, tag="setting"):
    name: Word
    old: Value
    new: Value


class GmChanged(CampaignFact, frozen=True, tag="gm"):
    seat: Id
    added: bool


class TableChanged(CampaignFact, frozen=True, tag="table"):
    custom: bool


class Defined(CampaignFact, frozen=True, tag="defined"):
    name: Word
    modifies: Modifiers
    built_in: bool = False  # it is back to what it was before any GM defined it


class AttackTyped(CampaignFact, frozen=True, tag="attack-typed"):
    """An attack was typed by hand. This is never shown, and is kept for the Save attack button."""

    ability: Ability


class TemplateChanged(CampaignFact, frozen=True, tag="template"):
    name: Label
    change: Literal["saved", "replaced", "forgotten"]


class TemplatesImported(CampaignFact, frozen=True, tag="templates"):
    added: Count
    replaced: Count = 0
    names: tuple[Label, ...] = ()  # only the first few


class Reverted(CampaignFact, frozen=True, tag="reverted"):
    """An undo or a redo of one action, with the first few creatures that it concerned."""

    command: Word
    redo: bool
    public: bool  # the players saw something of that action
    seen: tuple[CreatureRef, ...] = ()
    unseen: tuple[CreatureRef, ...] = ()


class Petitioned(CampaignFact, frozen=True, tag="petitioned"):
    petition: Petition


class PetitionAnswered(CampaignFact, frozen=True, tag="petition-answered"):
    command: Word
    seat: Id  # the seat of whoever answered
    allowed: bool


# Fights and time


class FightStarted(CampaignFact, frozen=True, tag="fight-started"):
    battle: Battle = Battle()


class RoundEnded(CampaignFact, frozen=True, tag="round-ended"):
    round: Count


class TurnBegan(CampaignFact, frozen=True, tag="turn"):
    round: Count
    actors: tuple[CreatureRef, ...]


class TimerPaused(CampaignFact, frozen=True, tag="timer-paused"):
    """Every character's turn has lapsed in a row, so no more lapse until somebody acts."""


class FightEnded(CampaignFact, frozen=True, tag="fight-ended"):
    rounds: Count
    party: tuple[CreatureRef, ...]
    chronicle: Chronicle
    battle: Battle = Battle()
    outcome: FightOutcome = ""


class TimePassed(CampaignFact, frozen=True, tag="time"):
    rounds: Clock
    clock: Clock
    downtime: bool = False


class Rested(CreatureFact, frozen=True, tag="rested"):
    long: bool


class Joined(CreatureFact, frozen=True, tag="joined"):
    total: Signed | None = None
    roll: Roll | None = None
    terms: Terms = ()  # modifiers, which are added to the roll


class Moved(CreatureFact, frozen=True, tag="moved"):
    pace: Word
    squares: Count | None = None
    hindered_by: Annotated[
        tuple[Label, ...], Meta(max_length=limits.TERMS)
    ] = ()  # all that changed its speed


# Creatures


class Added(CreatureFact, frozen=True, tag="added"):
    hp: Count = 0
    roll: Roll | None = None
    formula: Formula | None = None
    level: Count = 1
    summoner: CreatureRef | None = None
    until: Duration | None = None


class Arrived(CreatureFact, frozen=True, tag="arrived"):
    """A character came from another table of this server or, with no `table`, from a file."""

    table: Label = ""
    seal: Word = ""  # identifies the sheet that was left at that table, for undo and redo
    again: bool = False  # they had a sheet here already, which has been brought up to date
    hp: Count = 0
    maximum: Count = 0  # 0 if their HP are kept elsewhere, or if the change of HP is told instead
    relief: Relief | None = None  # what their file took away
    was_waiting: bool = False  # the sheet that they came from was frozen already, so undo leaves it so


class Departed(CreatureFact, frozen=True, tag="departed"):
    table: Label


class Edited(CreatureFact, frozen=True, tag="edited"):
    changes: tuple[tuple[Word, Value, Value], ...]  # each option or stat, with its old and new value
    formula: Formula | None = None
    level: Count = 1


class Assigned(CreatureFact, frozen=True, tag="assigned"):
    seat: Id
    active: bool = False


class Revealed(CreatureFact, frozen=True, tag="revealed"):
    sight: Sight


class Renumbered(CreatureFact, frozen=True, tag="renumbered"):
    old: Label


class Cleared(CreatureFact, frozen=True, tag="cleared"):
    will_return: bool = False


class Happened(CreatureFact, frozen=True, tag="happened"):
    """Something happened that anyone can see, and that has no numbers."""

    what: Deed


class Noted(CreatureFact, frozen=True, tag="noted"):
    """A remark that is as secret as the creature's sheet."""

    what: Note


class AbilityChanged(CreatureFact, frozen=True, tag="ability"):
    ability: Ability
    change: Literal["saved", "replaced", "forgotten"]


# Harm and healing


class AttackRolled(CreatureFact, frozen=True, tag="attack"):
    result: AttackResult
    by: CreatureRef | None = None
    ability: Label = ""
    rolls: Annotated[tuple[Roll, ...], Meta(max_length=2)] = ()  # none if it was typed; two with an edge
    natural: Count = 0
    terms: Terms = ()
    armour: Count | None = None
    armour_terms: Terms = ()  # what is counted in that armour


class Used(CreatureFact, frozen=True, tag="used"):
    """An ability was used that neither damages nor heals. A hit or a healing names its ability itself."""

    ability: Label
    answers: When | None = None  # the moment that it answers. An answer is always told, even if it hits


class ActedAgain(CreatureFact, frozen=True, tag="acted-again"):
    takes: Takes
    count: Count  # how many of that kind it has taken this turn, including this one


class Stuck(CreatureFact, frozen=True, tag="stuck"):
    """What a monster on Auto chose was refused, so its turn passed."""

    cause: Text = ""


class UsesChanged(CreatureFact, frozen=True, tag="uses"):
    ability: Label
    old: Count
    new: Count
    most: Count
    roll: Count = 0  # the d6 that recharged it, or failed to


class Unaffected(CreatureFact, frozen=True, tag="unaffected"):
    """A condition was not given."""

    name: Word
    immune: bool = False


class AttacksLeft(CreatureFact, frozen=True, tag="attacks-left"):
    count: Count


class DamageRolled(CreatureFact, frozen=True, tag="damage"):
    """Damage was rolled once for all targets. `who` is one of them, and a visible one if possible."""

    rolls: Annotated[tuple[tuple[Roll, Words], ...], Meta(max_length=limits.TYPES)]
    critical: Literal["", "dice", "total", "max"] = ""
    note: Text = ""
    added: Terms = ()  # extra damage and modifiers, which are in the rolls already


class Adjustment(Data, frozen=True):
    kind: AdjustmentKind
    left: Count
    part: Count = 0


class Hit(CreatureFact, frozen=True, tag="hit"):
    parts: Parts
    taken: Count | None = None  # after defences and temporary HP; None if it is kept from the reader
    steps: tuple[Adjustment, ...] = ()
    by: CreatureRef | None = None
    ability: Label = ""
    hazard: bool = False
    critical: bool = False
    body: bool = False  # it was dead already


class Afflicted(CreatureFact, frozen=True, tag="afflicted"):
    """Bleed or ongoing damage was dealt."""

    parts: Parts
    taken: Count | None = None
    rolls: Annotated[tuple[Roll, ...], Meta(max_length=limits.TYPES)] = ()
    witnessed: bool = False


class ConcentrationBroken(CreatureFact, frozen=True, tag="concentration"):
    damage: Count
    hv: Count


class Healed(CreatureFact, frozen=True, tag="healed"):
    roll: Roll | None = None
    gained: Count | None = None
    uses_hv: bool = False
    by: CreatureRef | None = None
    ability: Label = ""


class TempGranted(CreatureFact, frozen=True, tag="temp"):
    roll: Roll
    lasting: bool = False
    until: Duration | None = None
    kept: Count = 0  # the temporary HP that it already had, if those were more and so stay


class Counted(CreatureFact, frozen=True, tag="counted"):
    counter: Counter
    old: Count
    new: Count
    reason: Reason = ""
    subject: Label = ""  # the injury, or the damage type that triggered it
    roll: Roll | None = None  # the amount behind the reason


class ChecksCalled(CreatureFact, frozen=True, tag="called"):
    kind: CheckKind
    count: Count = 1
    damage: Count = 0
    hit_die: Count = 0


class CheckRolled(CreatureFact, frozen=True, tag="check"):
    purpose: Purpose
    stat: Word
    natural: Count
    terms: Terms
    target: Count | None
    result: Result
    rolls: Annotated[tuple[Roll, ...], Meta(max_length=2)] = ()  # none if it was typed; two with an edge
    subject: Label = ""  # the injury that it would mend
    by: CreatureRef | None = None  # the healer who rolled it


class Saved(CreatureFact, frozen=True, tag="saved"):
    """The result of a save against a strike, without its numbers."""

    save: Save
    passed: bool
    ability: Label = ""


class ConditionChanged(CreatureFact, frozen=True, tag="condition"):
    name: Word
    held: bool
    until: Duration | None = None
    witnessed: bool = False
    modifies: Modifiers | None = None  # its modifiers when given; None if they are secret
    own: bool = False  # its modifiers differ from the definition of its name


class EffectChanged(CreatureFact, frozen=True, tag="effect"):
    effect: Effect
    held: bool


class EffectsEnded(CreatureFact, frozen=True, tag="effects-ended"):
    kind: EffectKind
    witnessed: bool = False


class DefenceChanged(CreatureFact, frozen=True, tag="defence"):
    defence: Defence
    held: bool


class Injured(CreatureFact, frozen=True, tag="injured"):
    injury: Injury


class InjuryHealed(CreatureFact, frozen=True, tag="injury-healed"):
    name: Label
    mark: Telling | None = None


class Scarred(CreatureFact, frozen=True, tag="scarred"):
    warwound: Warwound
    rolls: Annotated[tuple[Roll, ...], Meta(max_length=2)] = ()  # for major or minor, then for the row
    major_at: Count = 0


class Retold(CreatureFact, frozen=True, tag="retold"):
    warwound: Warwound


class LimbFitted(CreatureFact, frozen=True, tag="fitted"):
    warwound: Warwound


class NoteChanged(CreatureFact, frozen=True, tag="note"):
    warwound: Warwound
    modified: bool = False  # what it modifies was set, with or without a note


class Erased(CreatureFact, frozen=True, tag="erased"):
    """A warwound, an injury or a lasting mark is gone."""

    name: Label
    mark: bool = False


class Echoed(CreatureFact, frozen=True, tag="echo"):
    occasion: Literal["foe returns", "foe falls", "cold"]
    warwound: Warwound | None = None
    loss: Loss | None = None  # in place of a warwound, if the grudge is for a companion's death


class Died(CreatureFact, frozen=True, tag="died"):
    cause: Cause
    telling: Telling


class ReturnDue(CreatureFact, frozen=True, tag="return-due"):
    hours: Count


class Spoke(CreatureFact, frozen=True, tag="spoke"):
    words: Text


class Vitals(Data, frozen=True):
    hp: Count
    maximum: Count
    temp: Count = 0
    conditions: tuple[Word, ...] = ()
    wounds: Count = 0


class Changed(CreatureFact, frozen=True, tag="changed"):
    """A creature's HP or conditions before and after an action. These events come last in the action."""

    before: Vitals
    after: Vitals


CampaignEvent = (
    Started | SettingChanged | GmChanged | TableChanged | TemplateChanged | TemplatesImported | Reverted
    | Petitioned | PetitionAnswered | FightStarted | RoundEnded | TurnBegan | FightEnded | TimePassed
    | Defined | AttackTyped | TimerPaused
)  # fmt: skip
HarmEvent = (
    Hit | DamageRolled | AttackRolled | AttacksLeft | Afflicted | ConcentrationBroken | Healed | TempGranted
    | Counted | ChecksCalled | CheckRolled | Saved | Changed
)  # fmt: skip
StoryEvent = (
    Injured | InjuryHealed | Scarred | Retold | LimbFitted | NoteChanged | Erased | Echoed | Died | ReturnDue
    | Spoke
)  # fmt: skip
SheetEvent = (
    Rested | Joined | Moved | Added | Edited | Assigned | Revealed | Renumbered | Cleared | Happened | Noted
    | AbilityChanged | ConditionChanged | EffectChanged | EffectsEnded | DefenceChanged | Used | UsesChanged
    | Unaffected | Stuck | ActedAgain | Arrived | Departed
)  # fmt: skip
CreatureEvent = HarmEvent | StoryEvent | SheetEvent
Event = CampaignEvent | CreatureEvent


class Entry(Data, frozen=True):
    """One action in the log."""

    number: Id
    at: Timestamp
    seat: Id
    command: Word
    events: Annotated[tuple[Event, ...], Meta(max_length=limits.EVENTS + 2 * limits.CREATURES)]
    undone: bool = False

    @property
    def tempted_fate(self) -> bool:
        return any(
            isinstance(event, CheckRolled | AttackRolled)
            or (isinstance(event, Scarred) and event.rolls)
            or (isinstance(event, Happened) and event.what == "played")
            for event in self.events
        )


def subjects(events: Iterable[Event]) -> list[CreatureRef]:
    """The creatures that these events happened to."""
    found = {}
    for event in events:
        if isinstance(event, CreatureFact):
            found[event.who.id] = event.who
        elif isinstance(event, Reverted):
            found |= {who.id: who for who in (*event.unseen, *event.seen)}
    return list(found.values())
