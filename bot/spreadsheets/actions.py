"""Actions written as sentences, each under its title, with "+7 to hit" and "Hit: 7 (1d6 + 4)"."""

import re

from msgspec.structs import replace

from bot.base.errors import Refusal
from bot.base.text import quote
from bot.dice.amounts import read_damage
from bot.dice.arithmetic import plain
from bot.model.abilities import Ability
from bot.model.outcomes import Damage
from bot.spreadsheets import attacks
from bot.spreadsheets.routines import Note

_TITLE = r"[A-Z][\w'-]{0,30}(?: (?:[A-Z][\w'-]{0,30}|of|the|and|or|in)){0,4}(?: \([^()]{0,60}\))?"
ENTRY = re.compile(rf"({_TITLE})[.:] ?(?=[A-Z])")
_NOT_A_NAME = r"(?!(?:Hit|Miss|Failure|Success|Melee|Ranged|Trigger|Response|\w+ Saving Throw)\b)"
_NEXT_ENTRY = re.compile(
    rf"(?:^|\n|(?<=\.)(?: ?/ ?| (?={_TITLE}[.:])))"
    rf"{_NOT_A_NAME}([A-Z][\w' -]{{0,40}}(?: \([^()]{{0,60}}\))?)[.:] ?(?=[A-Z])"
)
_PROSE = re.compile(
    r"\bHit: ?\d|Attack(?: Roll)?: ?[-+]|saving throw|Multiattack(?!: ?(?:makes )?(?:\d|\w+,))", re.I
)

_PART = r"(?:\d+ ?\(\d*d\d+(?: ?[-+] ?\d+)?\)|\d*d\d+(?: ?[-+] ?\d+)?|\d+)(?: (?!damage)[a-z]+){0,2} damage"
_DAMAGE = rf"{_PART}(?:,? (?:plus|and) {_PART}(?! (?:if|when|on a|at the|while|to)\b))*"
_TO_HIT = re.compile(r"([-+] ?\d+) to hit|Attack(?: Roll)?: ?([-+] ?\d+)", re.I)
_HIT = re.compile(rf"\bHit: ?({_DAMAGE})", re.I)
_SAVE = re.compile(r"DC (\d+) (\w+) saving throw|(\w+) Saving Throw: DC (\d+)", re.I)
_FAILURE = re.compile(
    rf"(?:\btak(?:e|es|ing)|Failure:) ({_PART}(?:,? (?:plus|and) {_PART})*)(?! (?:at|every|each)\b)", re.I
)
_COUNTS = {"two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8}


def is_prose(cell: str) -> bool:
    return bool(_PROSE.search(cell))


def read(cell: str, note: Note) -> list[Ability]:
    text = "\n".join(plain(re.sub(r"<[^<>]{1,40}>|[*_]", " ", line)) for line in cell.splitlines())
    before, *pieces = _NEXT_ENTRY.split(text.replace(" .", "."))
    named = [("", before)] * bool(before.strip()) + list(zip(pieces[::2], pieces[1::2], strict=True))
    multiattack = " ".join(body for name, body in named if name.lower().startswith("multiattack"))
    found = []
    for title, body in named:
        name = title.partition(" (")[0]
        try:
            if name.lower() != "multiattack":
                ability = _action(attacks.ability_name(name), " ".join(body.split()), note)
                found.append(replace(ability, times=_times(name, multiattack)))
        except Refusal as refusal:
            note(f"{quote(title or body)}: {refusal}")
    if multiattack and all(ability.times == 1 for ability in found):
        note("Multiattack: I can't tell that any one attack is repeated, so each is made once.")
    return found


def _action(name: str, body: str, note: Note) -> Ability:
    to_hit, hit, save = _TO_HIT.search(body), _HIT.search(body), _SAVE.search(body)
    if to_hit and hit:
        if rest := body[hit.end() :].strip(" .,"):
            note(f"{quote(name)} came in without {quote(rest)}.")
        return Ability(name, attacks.to_hit(to_hit[1] or to_hit[2]), (Damage(read_damage(hit[1]).text),))
    if save and not to_hit and (failure := _FAILURE.search(body, save.end())):
        passing = "half" if re.search(r"\bhalf (?:as much|damage|the damage)", body, re.I) else "negates"
        against = attacks.save_of(f"{save[2] or save[3]} {save[1] or save[4]} {passing}")
        return Ability(name, outcomes=(Damage(read_damage(failure[1]).text),), save=against)
    raise Refusal("it has no damage that I can read.")


def _times(name: str, multiattack: str) -> int:
    """From "two with its claws" or "three Rend attacks"."""
    stem = re.escape(name.lower().removesuffix("s"))
    found = re.search(
        rf"\b({'|'.join(_COUNTS)}) (?:(?:\w+ )?(?:attacks )?with \w+ )?{stem}", multiattack.lower()
    )
    return _COUNTS[found[1]] if found and name else 1
