"""Adding, naming and revealing creatures, without names that betray the hidden."""

import re

from msgspec.structs import replace

from bot.base import limits
from bot.base.errors import Refusal
from bot.base.text import clean, fold_name, items, quote
from bot.model.creature import Creature, Injury
from bot.model.events import Renamed, Revealed
from bot.model.fields import Sight
from bot.rules import fights
from bot.rules.draft import Draft

COLLECTIVES = ("party", "monsters", "all")


def valid_name(typed: str, what: str = "name") -> str:
    name = clean(typed, what, limits.NAME_LENGTH)
    if items(name) != [name]:
        raise Refusal(f"A {what} can't hold a comma, because commas separate targets.")
    if fold_name(name) in COLLECTIVES:
        raise Refusal(f"{quote(name)} already means several creatures. Choose another {what}.")
    return name


def make_room(draft: Draft, count: int) -> None:
    if len(draft.campaign.creatures) + count > limits.CREATURES:
        raise Refusal(f"A campaign holds at most {limits.CREATURES} creatures. Remove some first.")


def _next_number(kind: str, among: list[Creature]) -> int:
    """One past the last copy's number. A creature with the bare name counts as the first."""
    key = fold_name(kind)
    highest = 0
    for name in [name for creature in among if (name := fold_name(creature.name)).startswith(key)]:
        stem, _, number = name.rpartition(" ")
        if name == key:
            highest = max(highest, 1)
        elif stem == key and number.isdecimal():
            highest = max(highest, int(number))
    return highest + 1


def _numbered(kind: str, number: int) -> str:
    if number > 9999:
        raise Refusal(f"Copies of {kind} can't be numbered past 9999. Use another name.")
    return f"{kind} {number}"


def _known_to(draft: Draft, creature: Creature) -> list[Creature]:
    """The others whose names can clash with this one's in the eyes of those who see it."""
    everyone = creature.sight == "hidden"
    others = draft.campaign.creatures.values()
    return [c for c in others if c.id != creature.id and (everyone or c.sight != "hidden")]


def _rename(creature: Creature, name: str) -> None:
    """A monster's tellings take its new name, because the old one may be a secret."""
    old, creature.name = creature.name, name
    if not creature.monster or old == name:
        return

    def retold(text: str) -> str:
        return re.sub(rf"(?<!\w){re.escape(old)}(?!\w| \d)", lambda _: name, text)

    def retell(injury: Injury) -> Injury:
        return replace(injury, telling=retold(injury.telling), mark=retold(injury.mark))

    creature.injuries = tuple(map(retell, creature.injuries))
    creature.marks = tuple(replace(mark, telling=retold(mark.telling)) for mark in creature.marks)
    creature.warwounds = tuple(
        replace(held, telling=retold(held.telling), fitting=retold(held.fitting))
        for held in creature.warwounds
    )
    if death := creature.death:
        creature.death = replace(
            death, telling=retold(death.telling), injury=death.injury and retell(death.injury)
        )


def give_name(draft: Draft, creature: Creature, name: str) -> None:
    """A hidden creature yields its name, since a refusal would give it away."""
    key = fold_name(name)
    others = draft.campaign.creatures.values()
    holder = next((c for c in others if fold_name(c.name) == key and c.id != creature.id), None)
    if holder and (holder.sight != "hidden" or creature.sight == "hidden"):
        raise Refusal(f"There is already someone called {holder.name}. Choose another name.")
    _rename(creature, name)
    if holder:
        old = holder.name
        holder.copy_of = holder.copy_of or old[: limits.NAME_LENGTH]
        _rename(holder, _numbered(holder.copy_of, _next_number(holder.copy_of, [creature, *others])))
        draft.tell(Renamed(holder.who, old))


def name_copy(draft: Draft, creature: Creature, *, alone: bool) -> None:
    number = _next_number(creature.copy_of, _known_to(draft, creature))
    give_name(
        draft, creature, creature.copy_of if alone and number == 1 else _numbered(creature.copy_of, number)
    )


def reveal(draft: Draft, creature: Creature, sight: Sight, initiative: int | None = None) -> None:
    was_hidden, old = creature.sight == "hidden", creature.name
    creature.sight = sight
    if was_hidden and sight != "hidden" and creature.copy_of:
        name_copy(draft, creature, alone=old == creature.copy_of)
        if creature.name != old:
            draft.tell(Renamed(creature.who, old))
    draft.tell(Revealed(creature.who, sight))
    if sight == "hidden":
        creature.order = None
    elif was_hidden:
        enter_fight(draft, creature, initiative)


def enter_fight(draft: Draft, monster: Creature, initiative: int | None = None) -> None:
    if draft.campaign.fight and monster.sight != "hidden" and not monster.death:
        fights.join(draft, monster, initiative)
