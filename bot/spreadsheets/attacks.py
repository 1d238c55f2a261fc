"""Attacks written in short: Claw +7 2d6+4 slashing, or 2 claws +8 (1d6+5), or bare dice."""

import re
from collections.abc import Callable

from msgspec.structs import replace

from bot.base import limits
from bot.base.errors import Refusal
from bot.base.text import clean, items, quote
from bot.dice.amounts import read_damage, read_healing
from bot.dice.arithmetic import plain
from bot.dice.damage_types import KNOWN
from bot.dice.expressions import written
from bot.model import phrases
from bot.model.abilities import Ability
from bot.model.durations import Save
from bot.model.outcomes import Damage, Heal
from bot.readers import outcomes
from bot.spreadsheets import cells

Note = Callable[[str], None]

_LENGTH = 300
_STAT = "|".join(cells.STAT_SPELLINGS)
_SAVE = re.compile(
    rf"[ ,;(]+((?:save:? )?(?:dc ?\d+ (?:basic )?(?:{_STAT})|(?:{_STAT})(?: save)? (?:dc ?)?\d+)"
    r"(?: save| saving throw)?(?:[, ]+(?:for )?(half|halves|negates))?)\)?$",
    re.I,
)
_ATTACK = re.compile(
    r"""(?:(?P<times>\d{1,3})(?:\ ?[x×]\ ?|\ )(?=[^\W\d]|\+\d\ )
           (?!\D*?(?:\bdamage\ \(|\ plus\ |\ and\ d?\d|\+\ |,\ d?\d)))?
        (?P<name>(?:\+\d\ (?=[^\d]+\ [-+]\d))?(?:(?!d\d)[^\W\d](?:[^\d+(:,]|\([^\d()]*\))*?)?)
        (?:\ \(?[x×](?P<repeats>\d{1,3})\)?)?
        [ :,]*
        (?:\(?(?<![^\W\d])(?P<to_hit>[-+]\ ?\d{1,4})(?![\dd])(?P<later>(?:/[-+]\d+)*)
           (?:\ (?:to\ hit|melee|ranged|touch|vs\.?\ AC))*\)?
           (?:\ ?[(\[][^()\[\]]*[)\]](?=.*\bdamage:?\ \d))*[ ,;:]*)?
        (?:(?:damage|dmg|hit):?\ )?
        (?P<amount>\(?(?<![^\W\d])(?:\d|d\d).*)""",
    re.X | re.I,
)
_BREAK = r"[;\n]|,? (?:and|or) |, |/(?=\d*d\d| ?[^\W\d]{2})"
_MANNER = re.compile(r"\b(?:melee|ranged|weapon|spell|attack|natural)\b.*", re.I)  # also headed Type
_BARE = re.compile(r"\d*d\d+(?: ?[-+] ?\d+)?", re.I)
_STARTS = re.compile(
    r"(?:\d+ ?[x×]? ?|\+\d )?"
    rf"(?!(?:plus|damage|dmg|hit|save|dc|crit|reach|range|{_STAT})\b|d\d|x\d)[^\W\d].*\d",
    re.I,
)


def read(cell: str, note: Note) -> list[Ability]:
    found = []
    for text in _each(cell):
        try:
            found.append(_read_one(text, note))
        except Refusal as refusal:
            note(str(refusal))
    return found


def _each(cell: str) -> list[str]:
    """A comma, "and" or "or" may part two attacks, or two pieces of one."""
    first, *rest = cells.split("\n".join(map(plain, cell.splitlines())), _BREAK)
    found = [first]
    for gap, text in zip(rest[::2], map(str.strip, rest[1::2]), strict=True):
        last = found[-1].strip()
        has_amount = len(last) > _LENGTH or _ATTACK.fullmatch(last)
        dice_alone = _BARE.fullmatch(text) and _BARE.fullmatch(last)
        goes_on = re.match(rf"(?:damage|dmg|hit|save|dc|{_STAT})\b", text, re.I) and re.search(r"\d", text)
        if gap in ";\n":
            new: object = not (goes_on or (_BARE.match(text) and not has_amount))
        else:
            new = (
                (gap == "/" and _BARE.match(text))
                or dice_alone
                or (_STARTS.match(text) and (has_amount or not re.search(r"\d", last)))
            )
        if new:
            found.append(text)
        else:
            found[-1] += (", " if gap in ";\n" else gap) + text
    return [text.strip(" .,") for text in found if not cells.is_blank(text)]


def _read_one(text: str, note: Note) -> Ability:
    if re.fullmatch(r"[-+]?\d+", text):
        raise Refusal(f"{quote(text)} could be damage, a to-hit or a number of attacks. Write Claw +7 2d6+4.")
    save = _SAVE.search(text) if len(text) <= _LENGTH else None
    found = _ATTACK.fullmatch(text[: save.start()] if save else text) if len(text) <= _LENGTH else None
    if not found:
        raise Refusal(
            f"{quote(text)} has no damage that I can read. Write an attack as Claw +7 2d6+4 slashing."
        )
    amount, times = found["amount"].strip(), found["times"] or found["repeats"]
    if trailing := re.fullmatch(r"(.*?(\S)) \(?[x×](\d+)\)?", amount, re.I):
        if trailing[2].isdigit() or times:
            raise Refusal(
                f"In {quote(text)}, x{trailing[3]} could multiply the damage or the attacks. "
                "Write 2 Claws +7 2d6."
            )
        amount, times = trailing[1], trailing[3]
    if wrapped := re.fullmatch(r"\(((?:[^()]|\([^()]*\))*)\)?([^()*/×]*)", amount):
        amount = f"{wrapped[1]} {wrapped[2]}"
    name = found["name"].strip(" .-")
    ability = Ability(
        ability_name(name[:1].upper() + name[1:]),
        to_hit(found["to_hit"]) if found["to_hit"] else None,
        (Damage(read_damage(amount.strip()).text),),
        times=_times(times or "1"),
    )
    first, *words = ability.damage.text.split()
    if first.isdigit() and not (found["to_hit"] or save or KNOWN.intersection(words)):  # 2 claws; Reach 10
        raise Refusal(f"{quote(text)} may not be an attack. Give it a to-hit, dice or a damage type.")
    if found["later"]:
        note(f"{quote(text)}: only the first attack of {found['to_hit']}{found['later']} came in.")
    if save and ability.to_hit is not None and not save[2]:
        note(f"{quote(text)}: its save was left out, since it does not say half or negates.")
    elif save:
        ability = replace(ability, save=save_of(save[1]))
    return ability


def from_parts(parts: dict[str, str], note: Note) -> list[Ability]:
    """One attack spread over columns. The part "" is a column headed only Attack or Attack 2."""
    name = parts.get("name", "")
    parts = {part: cell for part, cell in parts.items() if not cells.is_blank(cell)}
    whole = parts.pop("", "")
    heals, types = cells.flag(parts.get("heals", "no")), _MANNER.sub("", parts.get("type", ""))
    if "damage" not in parts and heals:
        raise Refusal("It heals, so give the amount in its damage column.")
    if "damage" not in parts and whole:
        if "damage bonus" in parts:
            raise Refusal("A damage bonus needs a column of damage dice beside it.")
        typed = [
            replace(each, outcomes=(Damage(read_damage(each.damage.text, types).text),))
            for each in read(whole, note)
        ]
        return [_with_parts(replace(each, name=ability_name(name or each.name)), parts) for each in typed]
    if whole:
        found = re.fullmatch(r"(\D*?) ?([-+]\d+)?(?: to hit)?", plain(whole))
        if not found:
            raise Refusal(
                f"{quote(whole)} is not a name or a signed to-hit. If it is a to-hit, head the column To hit."
            )
        name = name or found[1]
        parts = {"to hit": found[2]} | parts if found[2] else parts
    if not parts.keys() & {"damage", "rider"}:
        if parts.keys() & {"name", "to hit", "save"}:
            raise Refusal(f"{quote(name or 'The attack')} has no damage.")
        return []
    amount = parts.get("damage", "")
    if "damage bonus" in parts:
        amount += f"{cells.number(parts['damage bonus'], -limits.HP, limits.HP):+}".removesuffix("+0")
    if heals:
        amounts = [written(read_healing(amount))]
    else:
        pieces = re.split(r"/(?=\d*d\d)", amount)  # 1d4/1d4/1d8 is three attacks
        amounts = [piece and read_damage(piece, types).text for piece in pieces]
        if len(amounts) > 1:
            parts.pop("times", None)
    dealt = [(Heal(each) if heals else Damage(each),) if each else () for each in amounts]
    return [_with_parts(Ability(ability_name(name), outcomes=each), parts) for each in dealt]


def _with_parts(ability: Ability, parts: dict[str, str]) -> Ability:
    until = phrases.read_duration(parts["until"]) if "until" in parts else None
    if until and "rider" not in parts:
        raise Refusal(f"{quote(parts['until'])} is how long a rider lasts, and there is no rider.")
    return replace(
        ability,
        to_hit=to_hit(parts["to hit"]) if "to hit" in parts else ability.to_hit,
        save=save_of(parts["save"]) if "save" in parts else ability.save,
        outcomes=(*ability.outcomes, *outcomes.read(parts.get("rider", ""))),
        until=until,
        times=_times(parts["times"]) if "times" in parts else ability.times,
        maims=cells.flag(parts.get("maims", "no")),
    )


def save_of(cell: str) -> Save:
    save = phrases.read_save(re.sub(r"(?i)\bbasic\b", "", cell))
    return replace(save, stat=cells.stat_key(save.stat))


def to_hit(cell: str) -> int:
    return cells.number(re.sub(r"\s*to hit$", "", cell), -limits.MODIFIER, limits.MODIFIER)


def _times(cell: str) -> int:
    return cells.number(cell, 1, limits.TIMES)


def ability_name(cell: str) -> str:
    """Without commas, which separate the abilities of one /attack."""
    return clean(" ".join(items(cell)) or "Attack", "attack's name", limits.NAME_LENGTH)
