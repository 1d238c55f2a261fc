"""A message, before it is put in Discord's terms."""

from collections.abc import Callable, Iterable
from enum import IntEnum
from typing import Literal, NamedTuple

from msgspec import Struct

from bot.views.markdown import plain

Verb = Literal[
    "start", "delete", "erase", "undo", "undo-since", "redo", "gm-view", "log", "numbers", "sheet",
    "next", "attack", "heal", "stand", "roll", "roll-all", "revive", "recover", "scar", "warwound",
    "last-words", "move-here", "move-back", "move-back-linked", "link", "unlink",
]  # fmt: skip

EMBED_LENGTH = 4_096
MESSAGE_LENGTH = 5_800  # Discord allows 6,000 over all of a message's embeds
MOST_BUTTONS = 25


class Colour(IntEnum):
    PLAIN = 0x80848E
    HARM = 0xD9822B
    DEATH = 0xB3202C
    HEALING = 0x3BA55D
    TURN = 0x5865F2
    LORE = 0x9B6DD6


class Button(NamedTuple):
    label: str
    verb: Verb
    first: int = 0
    second: int = 0
    style: Literal["secondary", "primary", "danger"] = "secondary"


class File(NamedTuple):
    name: str
    content: bytes


class Series(NamedTuple):
    name: str
    rounds: list[int]
    hp: list[int]


class Message(Struct):
    text: str
    colour: Colour = Colour.PLAIN
    buttons: list[Button] = []
    files: list[File] = []
    private: bool = False
    pings: list[int] = []
    chart: list[Series] = []  # drawn and attached after the message is sent


class Field(NamedTuple):
    name: str
    label: str
    default: str = ""
    hint: str = ""
    longest: int = 200
    options: tuple[tuple[str, int], ...] = ()  # makes it a menu of creatures


class Form(NamedTuple):
    title: str
    verb: Verb
    first: int
    fields: tuple[Field, ...]


def length(text: str) -> int:
    """As the strictest of Discord's counts has it."""
    return len(text.encode("utf-16-le")) // 2


def fit(renderings: Iterable[str]) -> Message:
    """The first rendering that fits. If none does, the last is cut short and the first goes in a file."""
    tried = []
    for text in renderings:
        if length(text) <= MESSAGE_LENGTH:
            return Message(text)
        tried.append(text)
    return _with_attached(tried[-1], tried[0], MESSAGE_LENGTH)


def abridged(full: str, brief: Callable[[], str], *, reserved: int = 0) -> Message:
    """In full if that fits one embed, and otherwise in brief with the full text attached."""
    if length(full) <= EMBED_LENGTH - reserved:
        return Message(full)
    return _with_attached(brief(), full, MESSAGE_LENGTH - reserved)


def _with_attached(text: str, whole: str, room: int) -> Message:
    if length(text) > room:
        lines, kept = text.split("\n"), 0
        while kept < len(lines) and (room := room - length(lines[kept]) - 1) > 80:
            kept += 1
        text = "\n".join([*lines[:kept], f"… and {len(lines) - kept:,} more lines, in the attached file."])
    return Message(text, files=[File("everything.txt", plain(whole).encode())])


def embeds(text: str) -> list[str]:
    """Text that is too long for one embed goes in two, parted between lines where that is possible."""
    if length(text) <= EMBED_LENGTH:
        return [text]
    head = text.encode("utf-16-le")[: 2 * EMBED_LENGTH].decode("utf-16-le", "ignore")
    whole_lines = head.rpartition("\n")[0]
    if length(text) - length(whole_lines) <= EMBED_LENGTH:
        head = whole_lines
    return [head, text.removeprefix(head).lstrip("\n")]
