"""How long a condition, an effect, temporary HP or a summon lasts."""

from typing import Literal, NamedTuple

from bot.model.fields import Clock, Count, CreatureRef, Data, Id, Word

DurationKind = Literal["rounds", "turn start", "turn end", "save", "concentration", "fight"]
# A place in the turn order that nobody holds, so it comes up last.
END_OF_ROUND = CreatureRef(0, "the end of the round")


class Save(Data, frozen=True):
    stat: Word
    against: Count
    passing: Literal["halves", "negates", "rider"] = "halves"  # rider: the damage lands whole either way


class Duration(Data, frozen=True):
    """When something ends. An ability's duration has not begun, so it has no id and uses `whose` for `of`."""

    kind: DurationKind
    rounds: Count = 0
    save: Save | None = None
    whose: Literal["", "user", "target"] = ""
    # The creature whose turn or concentration it waits on. For rounds in a fight, whose turn it began in.
    of: CreatureRef | None = None
    id: Id = 0
    ends_at: Clock = 0  # for rounds


class DurationRule(NamedTuple):
    example: str  # as it is typed
    wording: str
    waits_on_a_turn: bool = False
    names_someone: bool = False


DURATIONS: dict[DurationKind, DurationRule] = {
    "rounds": DurationRule("3 rounds", "for {rounds}"),
    "turn start": DurationRule("start of NAME's turn", "until the start of {whose} turn", True, True),
    "turn end": DurationRule("end of NAME's turn", "until the end of {whose} turn", True, True),
    "save": DurationRule("save con 14", "({save} save ends)", waits_on_a_turn=True),
    "concentration": DurationRule("NAME's concentration", "on {whose} concentration", names_someone=True),
    "fight": DurationRule("end of fight", "until the fight ends"),
}
