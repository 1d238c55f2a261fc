"""A message as a small tree of blocks, before it is fitted to Discord's limits and put in its terms."""

import re
from collections.abc import Callable
from enum import IntEnum
from typing import Literal, NamedTuple

from msgspec import Struct

from bot.views.buttons.presses import Press
from bot.views.pictures.specs import BodyMap, Chart

MOST_OPTIONS = 25
ROW = 5


class Colour(IntEnum):
    PLAIN = 0x80848E
    HARM = 0xD9822B
    DEATH = 0xB3202C
    HEALING = 0x3BA55D
    TURN = 0x5865F2
    STORY = 0x9B6DD6
    REFUSAL = 0xF0B232


class Long(Struct, frozen=True):
    """Text that may not fit, with a shorter way to put it."""

    text: str
    brief: Callable[[], str]


class Divider(Struct, frozen=True):
    pass


class Picture(NamedTuple):
    name: str
    alt: str
    spec: Chart | BodyMap
    content: bytes = b""  # until it is drawn


DIVIDER = Divider()
Style = Literal["secondary", "primary", "success", "danger"]
Block = str | Long | Divider | Picture  # text is Discord's Markdown


class Button(Struct, frozen=True):
    label: str
    press: Press
    style: Style = "secondary"


class Option(NamedTuple):
    label: str
    value: str
    chosen: bool = False


class Menu(NamedTuple):
    hint: str
    press: Press
    options: tuple[Option, ...]


class File(NamedTuple):
    name: str
    content: bytes


class Message(Struct):
    blocks: list[Block]
    colour: Colour = Colour.PLAIN
    rows: list[list[Button] | Menu] = []
    files: list[File] = []
    private: bool = False
    pings: list[int] = []  # of the users that its text mentions
    links_commands: bool = False

    @property
    def pictures(self) -> list[Picture]:
        return [block for block in self.blocks if type(block) is Picture]

    @property
    def buttons(self) -> list[Button]:
        return [button for row in self.rows if not isinstance(row, Menu) for button in row]

    @property
    def uploads(self) -> list[Picture | File]:
        return [*self.pictures, *self.files]


class Field(NamedTuple):
    name: str
    label: str
    default: str = ""
    hint: str = ""
    longest: int = 200
    required: bool = True
    options: tuple[Option, ...] = ()  # makes it a menu
    several: bool = False  # choices of a menu, or lines of text


class Form(NamedTuple):
    title: str
    press: Press
    fields: tuple[Field, ...]


def in_rows(buttons: list[Button], width: int = ROW) -> list[list[Button] | Menu]:
    return [buttons[first : first + width] for first in range(0, len(buttons), width)]


def note(text: str, *buttons: Button, colour: Colour = Colour.PLAIN, private: bool = True) -> Message:
    """A few words from the bot itself, by default to one person."""
    return Message([text], colour, in_rows(list(buttons)), private=private, links_commands=True)


def file_name(name: str, fallback: str) -> str:
    return re.sub(r"[^a-z0-9]+", "-", name.lower()).strip("-") or fallback
