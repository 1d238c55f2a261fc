"""What the forms for a new character and a new monster hold, as the actions of their commands."""

from collections.abc import Mapping

from bot.actions.fight import characters, monsters
from bot.actions.request import Request
from bot.base import limits
from bot.base.errors import Refusal
from bot.base.text import quote, whole_number
from bot.model.abilities import Ability
from bot.model.stats import STATS
from bot.spreadsheets import attacks


def _abilities(typed: str) -> tuple[Ability, ...]:
    def refuse(cause: str) -> None:
        raise Refusal(
            f"I can't use {quote(typed)} as an attack: {cause.removesuffix('.')}. "
            "Write it like Axe +4 1d8+2 slashing."
        )

    return tuple(attacks.read(typed, refuse)) if typed else ()


def _options(filled: Mapping[str, str]) -> dict[str, int | str]:
    options: dict[str, int | str] = {"class": filled["class"]} if filled.get("class") else {}
    if armour := filled.get("armour"):
        options["armour"] = whole_number(armour, "armour", STATS["armour"].low, STATS["armour"].high)
    return options


def character(request: Request, filled: Mapping[str, str]) -> None:
    hp = whole_number(filled.get("hp", ""), "HP", 1, limits.HP)
    abilities = _abilities(filled.get("attack", ""))
    characters.create(request, filled.get("name", ""), hp, _options(filled), abilities=abilities)


def monster(request: Request, filled: Mapping[str, str]) -> None:
    count = whole_number(filled.get("count") or "1", "how many", 1, limits.COPIES)
    hp = filled.get("hp") or None
    abilities = _abilities(filled.get("attack", ""))
    monsters.add(request, filled.get("name", ""), hp, count, options=_options(filled), abilities=abilities)
