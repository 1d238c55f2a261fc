"""The built-in tables, read from the TOML files beside this one."""

from functools import cache
from importlib.resources import files
from typing import Literal, NamedTuple

import msgspec

from bot.rules.data import Data
from bot.rules.lore import Lore
from bot.rules.settings import RulesName


class Rule(NamedTuple):
    id: str
    origin: Literal["book", "game", "house"]
    command: str
    text: str


class Topic(Data, frozen=True):
    title: str
    rules: tuple[Rule, ...]
    only_under: RulesName | None = None


def source(name: str) -> bytes:
    return files(__name__).joinpath(f"{name}.toml").read_bytes()


@cache
def lore() -> Lore:
    warwounds, blows, injuries = (
        msgspec.toml.decode(source(name)) for name in ("warwounds", "blows", "injuries")
    )
    return msgspec.convert(warwounds | {"blows": blows, "injuries": injuries}, Lore)


@cache
def topics() -> dict[str, Topic]:
    return msgspec.toml.decode(source("rules"), type=dict[str, Topic])
