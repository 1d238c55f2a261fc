"""Traits, as titled sentences or as a list. A few can be played, and the rest are reported."""

import re
from collections.abc import Iterator
from contextlib import suppress

from msgspec.structs import replace

from bot.base.errors import Refusal
from bot.dice.amounts import read_damage
from bot.dice.damage_types import KNOWN, PHYSICAL
from bot.model.abilities import Ability
from bot.model.outcomes import Damage
from bot.spreadsheets import actions, cells
from bot.spreadsheets.columns import Column, meaning
from bot.spreadsheets.routines import Note

MAGICAL = Column("magical attacks")
COUNTER = Column("attacks", rank=99)

_REGAINS = re.compile(
    r"[\w -]+ regains (\d+) hit points at the (?:start|end) of (?:each of )?its turns?"
    r"( if it has at least 1 hit point)?",
    re.I,
)
_STOPPED = re.compile(
    r"(?:If [\w -]+ )?takes ([a-z, ]{1,60}?) damage\b(?:, this trait doesn't function [\w' -]+)?", re.I
)
_MAGICAL = re.compile(r"[\w -]+'s? (?:weapon )?attacks are magical(?=\.| and|$)", re.I)
_LISTED = re.compile(
    r"(damage reduction|dr|regeneration|fast healing|(?:immun|resist|vulnerab)\w*)(?: to)? (.+)", re.I
)
_SENSE = re.compile(r"(?:superior )?(?:dark|low-?light |blind|tremor)(?:vision|sense|sight)\b.*|scent", re.I)


def read(cell: str, kind: str, note: Note) -> Iterator[tuple[Column, str]]:
    """Yields the traits that can be played, as a sheet's cells. `kind` is "reaction" or the like."""
    for title, body in actions.entries(cell):
        if title:
            yield from _titled(title, body, f", a {kind}" * bool(kind), note)
        else:
            yield from _listed(body, note)


def _titled(title: str, body: str, kind: str, note: Note) -> Iterator[tuple[Column, str]]:
    rest = body
    regains = _REGAINS.match(body) if title.lower() == "regeneration" else None
    if regains and regains[2]:  # it does not come back from death, as Regeneration would make it
        yield Column("fast healing"), regains[1]
        rest = body[regains.end() :]
    elif regains:
        stopped = _STOPPED.search(body, regains.end())
        yield Column("regeneration"), regains[1] + (f", overcome by {stopped[1]}" if stopped else "")
        rest = _STOPPED.sub("…", body[regains.end() :], count=1)
    elif not kind and (magical := _MAGICAL.match(body)):
        yield MAGICAL, title
        rest = body[magical.end() :]
    with suppress(Refusal):
        name, uses, remark = actions.name_and_uses(title)
        if uses:  # the GM plays it, and the bot still counts its uses
            yield COUNTER, f"{name}: {uses.written}"
            rest = remark if name == "Legendary Resistance" else rest
    if rest == body:
        note(f"{title}{kind}: {body}")
    elif rest := rest.strip(" .,…"):
        note(f"{title}, in part: {rest}")


def _listed(text: str, note: Note) -> Iterator[tuple[Column, str]]:
    """Reads a list such as "damage reduction 5/magic, immunity to acid, cold, and fire, scent"."""
    items: list[str] = []
    for item in cells.entries(text, r"[,;]"):
        goes_on = item.startswith(("and ", "overcome by")) or re.sub(r" (?:\d|and ).*", "", item) in KNOWN
        if goes_on and items and _LISTED.match(items[-1]):
            items[-1] += f", {item}"
        else:
            items.append(item)
    unread = []
    for item in items:
        if (found := _LISTED.fullmatch(item)) and (column := meaning(found[1])):
            yield column, found[2]
        elif not _SENSE.fullmatch(item):
            unread.append(item)
    if unread:
        note(", ".join(unread))


def made_magical(ability: Ability) -> Ability:
    """The ability with its damage made magical, if it is an attack roll that deals physical damage."""
    dealt = ability.damage
    if ability.to_hit is None or not any(set(PHYSICAL) & set(term.types) for term in dealt.terms):
        return ability
    text = replace(dealt, qualities=tuple(dict.fromkeys(("magical", *dealt.qualities)))).text
    return replace(ability, outcomes=(Damage(read_damage(text).text), *ability.riders))
