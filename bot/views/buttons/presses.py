"""What each button asks for. A button's id holds all of its press, so it works after a restart.

Messages already posted hold these tags and fields, so add a field only at the end, and with a default.
"""

import msgspec
from msgspec.structs import astuple

from bot.model.rulesets import RULES, RulesName


class Press(msgspec.Struct, frozen=True, array_like=True):
    def encode(self) -> str:
        return f"{self.__struct_config__.tag}{':%d' * len(self.__struct_fields__) % astuple(self)}"


def decode(text: str) -> Press | None:
    """Returns None for a button that another version of the bot made."""
    tag, *values = text.split(":")
    try:
        return msgspec.convert([tag, *values], KINDS[tag], strict=False)
    except (KeyError, msgspec.ValidationError):
        return None


# The campaign


class Start(Press, frozen=True, tag="start"):
    """The rule set's place in RULES is twice `pairs`, plus one if it is `odd`."""

    odd: bool
    pairs: int = 0

    @property
    def rules(self) -> RulesName:
        return RULES[2 * self.pairs + self.odd]


class Delete(Press, frozen=True, tag="delete"):
    pass


class Erase(Press, frozen=True, tag="erase"):
    confirmed: bool = False


class SetGm(Press, frozen=True, tag="gm"):
    seat: int
    remove: bool


class MoveHere(Press, frozen=True, tag="move-here"):
    home: int


class MoveBack(Press, frozen=True, tag="move-back"):
    channel: int
    parent: int
    leave_link: bool = False


class Link(Press, frozen=True, tag="link"):
    forum: bool


class Unlink(Press, frozen=True, tag="unlink"):
    forum: bool


class NewCharacter(Press, frozen=True, tag="new-character"):
    pass


class NewMonster(Press, frozen=True, tag="new-monster"):
    pass


class Refill(Press, frozen=True, tag="refill"):
    ticket: int  # for a form's press, and what was typed in it


class ReadyMade(Press, frozen=True, tag="ready-made"):
    pass


class QuickFight(Press, frozen=True, tag="quick-fight"):
    pass


class StartQuickFight(Press, frozen=True, tag="start-quick-fight"):
    difficulty: int  # its place in DIFFICULTIES
    on_auto: bool


class AnotherEncounter(Press, frozen=True, tag="another"):
    member: int  # stands for the group that it replaces
    difficulty: int
    same_kinds: bool


class PasteBlock(Press, frozen=True, tag="paste"):
    ticket: int = 0  # for what was pasted before


class ReadTemplate(Press, frozen=True, tag="read-template"):
    pass


class KeepBlock(Press, frozen=True, tag="keep-block"):
    ticket: int


class PickColumns(Press, frozen=True, tag="columns"):
    ticket: int
    of_characters: bool


# Travel


class GiveHp(Press, frozen=True, tag="give-hp"):
    ticket: int


class KeepSheet(Press, frozen=True, tag="keep-sheet"):
    ticket: int
    from_file: bool
    as_another: bool = False  # the file makes a separate character


class Split(Press, frozen=True, tag="split"):
    pass


class Reunite(Press, frozen=True, tag="reunite"):
    pass


# History


class Undo(Press, frozen=True, tag="undo"):
    number: int


class UndoSince(Press, frozen=True, tag="undo-since"):
    number: int
    latest: int


class Redo(Press, frozen=True, tag="redo"):
    first: int
    last: int


class GmView(Press, frozen=True, tag="gm-view"):
    number: int


class Rolls(Press, frozen=True, tag="rolls"):
    number: int


class Log(Press, frozen=True, tag="log"):
    creature: int
    page: int
    below: int = 0  # where the page starts, if that is known


# Fights


class StartFight(Press, frozen=True, tag="fight"):
    pass


class StartAgainst(Press, frozen=True, tag="fight-group"):
    member: int  # any creature in the group, since the group's name is secret; 0 for no group


class EndFight(Press, frozen=True, tag="end-fight"):
    fight: int


class Numbers(Press, frozen=True, tag="numbers"):
    pass


class Odds(Press, frozen=True, tag="odds"):
    ticket: int  # for the question


class More(Press, frozen=True, tag="more"):
    number: int  # of the action that it is under, or 0
    has_rolls: bool = False  # that action's working is left out of its message


class Next(Press, frozen=True, tag="next"):
    turn: int
    strenuous: bool = True


class Auto(Press, frozen=True, tag="auto"):
    turn: int


class Delay(Press, frozen=True, tag="delay"):
    turn: int


class StepIn(Press, frozen=True, tag="step-in"):
    creature: int
    turn: int


class Attack(Press, frozen=True, tag="attack"):
    creature: int = 0


class Heal(Press, frozen=True, tag="heal"):
    pass


class Use(Press, frozen=True, tag="use"):
    turn: int
    creature: int
    ability: int
    target: int = 0
    extra: int = 0  # an ability that is added to its hit
    reaction: bool = False  # it is used on another creature's turn


class NewAbility(Press, frozen=True, tag="new-ability"):
    creature: int
    last: int = 0  # of the copies that were added with it


class EditAbilities(Press, frozen=True, tag="edit-abilities"):
    creature: int
    last: int = 0
    ticket: int = 0  # once it is open, for the lines that it opened with
    checksum: int = 0  # of those lines


class JoinAttacks(Press, frozen=True, tag="join-attacks"):
    creature: int


class SaveAttack(Press, frozen=True, tag="save-attack"):
    creature: int
    number: int = 0  # of the log entry that holds the attack


class Allow(Press, frozen=True, tag="allow"):
    petition: int
    allow: bool


class Rest(Press, frozen=True, tag="rest"):
    long: bool
    clock: int


# One creature


class Sheet(Press, frozen=True, tag="sheet"):
    creature: int


class Saga(Press, frozen=True, tag="saga"):
    creature: int


class Stand(Press, frozen=True, tag="stand"):
    creature: int


class Roll(Press, frozen=True, tag="roll"):
    creature: int
    check: int


class RollAll(Press, frozen=True, tag="roll-all"):
    creature: int
    check: int


class React(Press, frozen=True, tag="react"):
    creature: int
    question: int
    ability: int = 0  # its key, or 0 for Take it


class Flee(Press, frozen=True, tag="flee"):
    creature: int
    turn: int


class Survive(Press, frozen=True, tag="survive"):
    pass


class RealDie(Press, frozen=True, tag="die"):
    creature: int
    check: int


class Revive(Press, frozen=True, tag="revive"):
    creature: int
    fatigue: int
    healer: int = 0
    rolls: bool = False  # the chances have been shown


class ReviveByDie(Press, frozen=True, tag="revive-die"):
    creature: int
    fatigue: int
    healer: int


class Recover(Press, frozen=True, tag="recover"):
    creature: int


class Scar(Press, frozen=True, tag="scar"):
    creature: int
    choice: int


class Warwound(Press, frozen=True, tag="warwound"):
    creature: int
    choice: int


class RollWarwound(Press, frozen=True, tag="roll-warwound"):
    creature: int
    held: int


class KeepMark(Press, frozen=True, tag="keep-mark"):
    creature: int = 0  # 0 for whichever of the fallen is the presser's


class Retell(Press, frozen=True, tag="retell"):
    creature: int
    warwound: int


class OwnWords(Press, frozen=True, tag="own-words"):
    creature: int
    warwound: int


class LastWords(Press, frozen=True, tag="last-words"):
    creature: int


KINDS = {str(kind.__struct_config__.tag): kind for kind in Press.__subclasses__()}
