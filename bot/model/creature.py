"""A character or a monster, and all that follows from its numbers."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from bot.base import limits
from bot.model.fields import (
    Clock,
    Count,
    Data,
    Id,
    Label,
    Modifier,
    Name,
    Severity,
    Sight,
    Signed,
    Text,
    Timestamp,
    Who,
    Word,
    Words,
)

HIT_DICE = {"Knave": 4, "Mage": 4, "Varlock": 5, "Zealot": 6, "Avowed": 6, "Warwager": 8}
USUAL_HIT_DIE = 6
STRAINED_AT = 6
FAINT_AT_BLOOD_LOSS = 5
DIE_AT_BLOOD_LOSS = 7

DAMAGE_TYPES = (
    *("bludgeoning", "chopping", "piercing", "slashing", "annihilation", "bleed", "caustic", "cold", "fire"),
    *("force", "hellfire", "lightning", "necrotic", "nethercold", "psychic", "radiant", "sonic"),
    *("entaxic", "entropic", "holy", "vile"),
)

CheckKind = Literal["prone", "life", "strain", "sprint", "injury", "bleed", "clot", "mend"]
EffectKind = Literal["regeneration", "fast-healing", "bleed", "blood-loss"]
BLEEDING: tuple[EffectKind, ...] = ("bleed", "blood-loss")
DefenceKind = Literal["reduction", "resistance", "immunity"]
Keyword = Literal["Physical", "Mental", "Spiritual"]
Cause = Literal["wounds", "life", "fumble", "finished", "injury", "massive", "slain", "blood loss", "gm"]


class Blow(Data, frozen=True):
    by: Label = ""
    type: Word = ""
    hazard: bool = False


UNKNOWN_BLOW = Blow()


class Check(Data, frozen=True):
    """A run of like checks that wait. `id` is the next one's; the rest follow on from it."""

    id: Id
    kind: CheckKind
    count: Annotated[int, Meta(ge=1, le=limits.CHECKS_FROM_A_HIT)] = 1
    blow: Blow = UNKNOWN_BLOW
    heavy: bool = False
    injury: Id = 0


class Condition(Data, frozen=True):
    name: Word
    until: Clock | None = None


class Effect(Data, frozen=True):
    kind: EffectKind
    amount: Annotated[int, Meta(ge=1, le=limits.HP)]
    trigger: Words = ()
    overcome_by: Words = ()
    until: Clock | None = None


class Defence(Data, frozen=True):
    kind: DefenceKind
    type: Word
    amount: Count = 0


class Injury(Data, frozen=True):
    id: Id
    name: Label
    telling: Text
    keyword: Keyword
    boxes: Annotated[int, Meta(ge=0, le=9)]  # a Lethal injury has none
    type: Word = ""
    mark: Text = ""  # what it leaves behind, if it began Critical

    @property
    def severity(self) -> Severity:
        by_boxes: tuple[Severity, ...] = ("lethal", "moderate", "severe", "critical")
        return by_boxes[(self.boxes + 2) // 3]


class Mark(Data, frozen=True):
    name: Label
    telling: Text
    healed_at: Clock
    type: Word = ""


class Warwound(Data, frozen=True):
    id: Id
    kind: Literal["minor", "major", "scar"]
    name: Label
    telling: Text
    date: Timestamp
    limb: Word = ""
    note: Text = ""
    replacement: Label = ""
    fitting: Text = ""
    fitted: Timestamp = 0


class Death(Data, frozen=True):
    cause: Cause
    telling: Text
    date: Timestamp
    type: Word = ""
    injury: Injury | None = None
    ruined_by: tuple[Word, ...] = ()  # overcoming types that struck the body afterwards
    returns_at: Clock | None = None
    last_words: Text = ""


class Formula(Data, frozen=True):
    race_attributes: Annotated[tuple[Count, ...], Meta(min_length=2, max_length=2)]
    class_attributes: Annotated[tuple[Count, ...], Meta(min_length=1, max_length=2)]
    race_per_level: Modifier
    class_per_level: Modifier
    base_bonus: Modifier = 0
    level_bonus: Modifier = 0

    def total(self, level: int) -> int:
        base = (sum(self.race_attributes) + sum(self.class_attributes)) // 3 + self.base_bonus
        return base + level * (self.race_per_level + self.class_per_level + self.level_bonus)


class Creature(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """Every field holds an immutable value, so a shallow copy is a whole copy."""

    id: Id
    name: Name
    full_hp: Annotated[int, Meta(ge=1, le=limits.HP)]
    hp: Count

    monster: bool = False
    simple: bool = False
    sight: Sight = "open"
    player: Id = 0  # a seat, never a Discord id
    away: bool = False
    copy_of: Label = ""
    group: Label = ""
    hp_dice: Text = ""

    class_name: Label = ""
    level: Annotated[int, Meta(ge=0, le=limits.LEVEL)] = 1
    formula: Formula | None = None
    hit_die: Annotated[int, Meta(ge=1, le=limits.SIDES)] | None = None
    lif: Modifier = 0
    sdf: Modifier = 0
    con: Modifier = 0
    resilience: Modifier = 0
    initiative: Modifier = 0
    hv_bonus: Modifier = 0
    speed: Count = 6
    full_stamina: Count | None = None
    defences: Annotated[tuple[Defence, ...], Meta(max_length=limits.DEFENCES)] = ()

    temp: Count = 0
    temp_lasting: bool = False
    temp_until: Clock | None = None
    stamina: Count = 0
    wounds: Count = 0
    scars: Count = 0
    strain: Count = 0
    fatigue: Count = 0
    blood_loss: Count = 0
    mostly_dead: bool = False
    death: Death | None = None
    conditions: Annotated[tuple[Condition, ...], Meta(max_length=limits.CONDITIONS + 2)] = ()
    effects: Annotated[tuple[Effect, ...], Meta(max_length=limits.EFFECTS)] = ()
    injuries: Annotated[tuple[Injury, ...], Meta(max_length=limits.INJURIES)] = ()
    marks: Annotated[tuple[Mark, ...], Meta(max_length=limits.WARWOUNDS)] = ()
    warwounds: Annotated[tuple[Warwound, ...], Meta(max_length=limits.WARWOUNDS)] = ()

    checks: Annotated[tuple[Check, ...], Meta(max_length=limits.WAITING)] = ()
    choice: Id = 0  # a scar or a warwound is owed
    tried_recovery: bool = False
    blow: Blow = UNKNOWN_BLOW  # what a warwound would be told of
    triggered_in_phase: Clock | None = None
    order: Signed | None = None  # its initiative total, while it is in the fight
    last_attack: Text = ""

    @property
    def who(self) -> Who:
        return Who(self.id, self.name, self.sight)

    @property
    def maximum(self) -> int:
        return max(0, self.full_hp - self.scars - self.wounds)

    @property
    def hv(self) -> int:
        return max(0, self.maximum // 5 + self.hv_bonus)

    @property
    def die(self) -> int:
        return self.hit_die or HIT_DICE.get(self.class_name, USUAL_HIT_DIE)

    @property
    def bloodied(self) -> bool:
        return 2 * self.hp <= self.maximum

    @property
    def unconscious(self) -> bool:
        return self.mostly_dead or self.blood_loss >= FAINT_AT_BLOOD_LOSS or self.has("unconscious")

    @property
    def can_act(self) -> bool:
        return not self.death and not self.unconscious

    @property
    def checks_waiting(self) -> int:
        return sum(check.count for check in self.checks)

    def has(self, condition: str) -> bool:
        return any(held.name == condition for held in self.conditions) if self.conditions else False

    def greatest(self, kind: EffectKind) -> int:
        """The strongest continual effect of a kind. Sources never add up."""
        return max((e.amount for e in self.effects if e.kind == kind and not e.trigger), default=0)
