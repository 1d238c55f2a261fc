"""Attacks written in short: Claw +7 2d6+4 slashing, or 2 claws +8 (1d6+5), or bare dice."""

import re
from contextlib import suppress

from msgspec.structs import replace

from bot.base import limits
from bot.base.errors import Refusal
from bot.base.text import clean, items, quote
from bot.dice.amounts import read_damage
from bot.dice.arithmetic import plain
from bot.dice.damage_types import FILLER, KNOWN, QUALITIES
from bot.model.abilities import Ability
from bot.model.durations import Save
from bot.model.outcomes import Damage
from bot.model.stats import STAT_SPELLINGS
from bot.readers import abilities, ability_lines, outcomes, phrases
from bot.spreadsheets import cells
from bot.spreadsheets.routines import Note, Routine

_LENGTH = 300
_AS_TYPED = ("rider", "until", "modifies", "on", "uses", "cost", "makes")
_STAT = "|".join(STAT_SPELLINGS)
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
           (?P<manner>(?:\ (?:to\ hit|melee|ranged|touch|vs\.?\ AC))*)\)?
           (?:\ ?[(\[](?P<traits>[^()\[\]]*)[)\]](?=.*\bdamage:?\ \d))*[ ,;:]*)?
        (?:(?:damage|dmg|hit):?\ )?
        (?P<amount>\(?(?<![^\W\d])(?:\d|d\d).*)""",
    re.X | re.I,
)
_LINE = re.compile(r"[^\W\d](?:[^:,\d(]|\([^()]*\)){0,60}: ?\S")  # Bless: attacks +1d4, 2/day
_BREAK = r"[;\n] ?or |[;\n]|,? (?:and|or) |, |/(?=\d*d\d| ?[^\W\d]{2})"
_GROUPED = re.compile(r"\[(\d+ ?[x×][^\[\]]*)\]")  # [2 × claw (1d4), 1 × bite (2d4)] or breath
# A footnote's star, the name of one of several heads, and the gap that is missing from bite+7 melee.
_DECORATION = re.compile(r"(?<=\d)\*(?=\))|(?<=, )\w+:(?= \d+ ×)|(?<=[a-z]{3})(?=[-+]\d+ (?:melee|ranged))")
_USES = re.compile(r",? ?\(?\b(recharge \d(?: ?- ?6)?|\d+ ?/ ?(?:day|fight|encounter|\w+ rest))\b\)?", re.I)
_MORE = re.compile(r",? (?:plus|and|or) |, | ?\+ ?(?=[^\d ])| \+ ", re.I)
_MANNER = re.compile(r"\b(?:melee|ranged|weapon|spell|attack|natural)\b.*", re.I)  # also headed Type
_BARE = re.compile(r"\d*d\d+(?: ?[-+] ?\d+)?", re.I)
_STARTS = re.compile(
    r"(?:\d+ ?[x×]? ?|\+\d )?"
    rf"(?!(?:plus|damage|dmg|hit|save|dc|crit|reach|range|{_STAT})\b|d\d|x\d)[^\W\d].*\d",
    re.I,
)


def read(cell: str, note: Note, *, lists_join: bool = True) -> list[Routine]:
    """Reads a cell of attacks into routines, which are alternatives to one another.

    An "or" starts a new routine. Without `lists_join`, so does every separator except "and".
    """
    pieces = _each(cell)
    siblings: list[Ability] = []  # a line may name another ability of the cell, even a later one
    for _, text in pieces if any(_LINE.match(text) for _, text in pieces) else ():
        with suppress(Refusal):
            siblings += _read_piece(text, [], lambda _: None)
    current: Routine = []
    routines = [current]
    for gap, text in pieces:
        if "or" in gap or not (lists_join or "and" in gap):
            routines.append(current := [])
        elif gap in ";\n":
            current = routines[0]
        try:
            current += _read_piece(text, siblings, note)
        except Refusal as refusal:
            note(str(refusal))
    return routines


def _read_piece(text: str, siblings: list[Ability], note: Note) -> list[Ability]:
    if not _LINE.match(text):
        return _read_one(text, note)
    try:
        return [ability_lines.read(text, siblings=siblings)]
    except Refusal as refusal:
        with suppress(Refusal):
            return _read_one(text, note)
        raise Refusal(f"{quote(text)}: {refusal}") from None


def _each(cell: str) -> list[tuple[str, str]]:
    """Each attack, with the separator before it. A comma, "and" or "or" may also fall within one attack."""
    text = _DECORATION.sub(" ", "\n".join(map(plain, cell.splitlines())))
    first, *rest = cells.split(re.sub(" +", " ", _GROUPED.sub(r"\1", text)), _BREAK)
    gaps, found = [";"], [first]
    for gap, text in zip(rest[::2], map(str.strip, rest[1::2]), strict=True):
        if _starts_another(found[-1].strip(), gap, text):
            gaps.append(gap)
            found.append(text)
        else:
            found[-1] += (", " if gap in ";\n" else gap) + text
    return [
        (gap, text.strip(" .,")) for gap, text in zip(gaps, found, strict=True) if not cells.is_blank(text)
    ]


def _starts_another(last: str, gap: str, text: str) -> bool:
    has_amount = len(last) > _LENGTH or _ATTACK.fullmatch(last)
    goes_on = re.match(rf"(?=.*\d)(?:damage|dmg|hit|save|dc|recharge|crit|{_STAT})\b", text, re.I)
    if gap[0] in ";\n":
        return not (goes_on or (_BARE.match(text) and not has_amount))
    if re.fullmatch(r"\d+ × \D+", last) and gap != ", " and not text[:1].isdigit():  # 1 × tusk or bite (2d6)
        return False
    if _LINE.match(last):
        return bool(_STARTS.match(text) and (_LINE.match(text) or re.search(r" [-+]\d+ \(?\d", text)))
    is_closed = re.search(r"[^\d ] ?\(\d[^()]*\)$|[-+]\d+ \(\d[^()]*\)$|× .*\)$", last)  # bite +4 (1d6)
    return bool(
        (gap == "/" and _BARE.match(text))
        or (is_closed and not goes_on and re.match(r"(?!plus|[dx]\d)[^\W\d]", text, re.I))
        or ((has_amount or is_closed) and _is_counted(text))
        or (_BARE.fullmatch(text) and _BARE.fullmatch(last))
        or (_STARTS.match(text) and (has_amount or not re.search(r"\d", last)))
    )


def _is_counted(text: str) -> bool:
    """Whether a leading number counts attacks, as in "1 constrict", and is not damage, as in "1 fire"."""
    found = re.match(r"\d+ (?:× )?([^\W\d]{3,})", text.lower())
    return bool(found and found[1] not in {*KNOWN, *FILLER, *QUALITIES, "plus"})


def _read_one(text: str, note: Note) -> list[Ability]:
    """Reads one attack. It gives several abilities if it has several bonuses, as in +12/+7."""
    if re.fullmatch(r"[-+]?\d+", text):
        raise Refusal(f"{quote(text)} could be damage, a to-hit or a number of attacks. Write Claw +7 2d6+4.")
    uses = _USES.search(text)
    rest = _USES.sub("", text, count=1) if len(text) <= _LENGTH else ""
    save = _SAVE.search(rest)
    found = _ATTACK.fullmatch(rest[: save.start()] if save else rest)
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
        amount = wrapped[1] + " " + re.sub(r"^ \d$", "", wrapped[2])  # a lone digit marks a footnote
    is_bare = not (found["to_hit"] or save)
    if is_bare and (_is_counted(amount) or re.fullmatch(r"\d+\W*", amount)):  # 2 claws; 2 spell +7; Reach 10
        raise Refusal(f"{quote(text)} may not be an attack. Give it a to-hit, dice or a damage type.")
    try:
        dealt, unread = _damage(amount.strip())
    except Refusal as refusal:
        raise Refusal(f"{quote(text)}: {refusal}") from None
    name = found["name"].strip(" .-")
    ability = Ability(
        ability_name(name[:1].upper() + name[1:]),
        outcomes=(Damage(dealt),),
        times=_times(times or "1"),
        uses=abilities.read_uses(uses[1]) if uses else None,
    )
    if save and found["to_hit"] and not save[2]:
        unread.append(f"{save[1]}, which does not say half or negates")
    elif save:
        ability = replace(ability, save=save_of(save[1]))
    bonuses = (
        [to_hit(each) for each in (found["to_hit"] + found["later"]).split("/")] if found["to_hit"] else []
    )
    unread += ["against touch armour"] * ("touch" in (found["manner"] or "").lower())
    unread += [each for each in items(found["traits"] or "") if not each.startswith(("reach", "range"))]
    if unread:
        note(f"{ability.name}, in part: {' … '.join(unread)}")
    return [replace(ability, to_hit=bonus) for bonus in bonuses] or [ability]


def _damage(amount: str) -> tuple[str, list[str]]:
    """The longest start of the text that is all damage, and the words that remain, such as "plus grab"."""
    ends = [len(amount), *reversed([found.start() for found in _MORE.finditer(amount)][:5])]
    for end in ends:
        with suppress(Refusal):
            dealt = read_damage(amount[:end])
            if "#" in amount[:end] or not dealt.note:
                return dealt.text, [amount[end:].strip(" ,")] * (end < len(amount))
            if end == ends[-1] or re.fullmatch(r"x\d", dealt.note):
                unread = re.sub(r"^x\d$", r"\g<0> on a critical hit", dealt.note)
                return replace(dealt, note="").text, [f"{unread}{amount[end:]}"]
    return read_damage(amount).text, []


def from_parts(parts: dict[str, str], note: Note) -> list[Routine]:
    """Reads one ability that is spread over columns.

    The part "" is a column headed only Attack or Attack 2.
    """
    name = parts.get("name", "")
    parts = {part: cell for part, cell in parts.items() if not cells.is_blank(cell)}
    whole, types = parts.pop("", ""), _MANNER.sub("", parts.pop("type", ""))
    heals = cells.flag(parts.get("heals", "no"))
    if "damage" not in parts and heals:
        raise Refusal("It heals, so give the amount in its damage column.")
    if "damage" not in parts and whole:
        if "damage bonus" in parts:
            raise Refusal("A damage bonus needs a column of damage dice beside it.")
        found = read(whole, note)
        if not (parts or types):
            return found
        return [[_with_parts(abilities.written(a), name, parts, types) for a in each] for each in found]
    if whole:
        named = re.fullmatch(r"(\D*?) ?([-+]\d+)?(?: to hit)?", plain(whole))
        if not named:
            raise Refusal(
                f"{quote(whole)} is not a name or a signed to-hit. If it is a to-hit, head the column To hit."
            )
        name = name or named[1]
        parts = {"to hit": named[2]} | parts if named[2] else parts
    if not parts.keys() & {"damage", "rider", "modifies", "uses", "makes"}:
        if parts.keys() & {"name", "to hit", "save", "until", "on", "cost"}:
            raise Refusal(f"{quote(name or 'The attack')} has no damage.")
        return []
    if "rider" in parts and "damage" in parts:
        try:
            outcomes.read(parts["rider"])
        except Refusal as refusal:
            note(f"its rider {quote(parts.pop('rider'))}: {refusal}")
            parts.pop("until", None)
    amount = parts.get("damage", "")
    if "damage bonus" in parts:
        amount += f"{cells.number(parts['damage bonus'], -limits.HP, limits.HP):+}".removesuffix("+0")
    pieces = [amount] if heals or "#" in amount else re.split(r"/(?=\d*d\d)", amount)
    if len(pieces) > 1:  # 1d4/1d4/1d8 is three attacks
        parts.pop("times", None)
    return [
        [_with_parts(abilities.Options("", None, each, heals=heals), name, parts, types) for each in pieces]
    ]


def _with_parts(options: abilities.Options, name: str, parts: dict[str, str], types: str) -> Ability:
    if options.amount and types and not options.heals:
        options = options._replace(amount=read_damage(options.amount, types).text)
    typed = {part: parts[part] for part in _AS_TYPED if part in parts}
    options = options._replace(
        name=ability_name(name or options.name),
        to_hit=to_hit(parts["to hit"]) if "to hit" in parts else options.to_hit,
        save=phrases.written_save(save_of(parts["save"])) if "save" in parts else options.save,
        times=_times(parts["times"]) if "times" in parts else options.times,
        maims=cells.flag(parts["maims"]) if "maims" in parts else options.maims,
        **typed,  # type: ignore[arg-type]
    )
    return abilities.read(options)


def save_of(cell: str) -> Save:
    return phrases.read_save(re.sub(r"(?i)\bbasic\b", "", cell))


def to_hit(cell: str) -> int:
    return cells.number(re.sub(r"\s*to hit$", "", cell), -limits.MODIFIER, limits.MODIFIER)


def _times(cell: str) -> int:
    return cells.number(cell, 1, limits.TIMES)


def ability_name(cell: str) -> str:
    """The cell as an ability's name. Commas are dropped, since they separate the abilities of one /attack."""
    return clean(" ".join(items(cell)) or "Attack", "attack's name", limits.NAME_LENGTH)
