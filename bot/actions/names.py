"""Which creatures are meant."""

from collections.abc import Callable, Sequence

from bot.actions.request import Caller
from bot.base import limits
from bot.base.errors import Refusal
from bot.base.text import choose, fold, fold_name, items, listed, quote
from bot.model.creature import Creature
from bot.rules.roster import COLLECTIVES

Target = str | int | None  # a typed name, a button's id, or the caller's own character
Targets = Target | Sequence[int]
Test = Callable[[Creature], object]


def alive(creature: Creature) -> bool:
    return not creature.death


def own(caller: Caller) -> Creature | None:
    mine = [creature for creature in caller.campaign.creatures.values() if caller.owns(creature)]
    chosen = [creature for creature in mine if creature.id == caller.campaign.active.get(caller.seat)]
    likely = chosen or [creature for creature in mine if not creature.death] or mine
    return likely[0] if len(likely) == 1 else None


def one(caller: Caller, target: Target) -> Creature:
    found = many(caller, target)
    if len(found) > 1:
        raise Refusal(f"That means {listed(c.name for c in found)}. Name just one here.")
    return found[0]


def many(caller: Caller, target: Targets, able: Test = lambda _: True) -> list[Creature]:
    """A word for several, such as `party`, leaves out those who are not `able`."""
    if target is None:
        return [_own_or_refuse(caller)]
    if isinstance(target, str):
        found = _typed(caller, target, able)
    else:
        found = [_by_id(caller, key) for key in ([target] if isinstance(target, int) else target)]
    if not found:
        raise Refusal("Name a target, or several with commas between them.")
    caller.secret |= any(creature.sight == "hidden" for creature in found)
    return list({creature.id: creature for creature in found}.values())


def groups(caller: Caller) -> dict[str, list[Creature]]:
    found: dict[str, list[Creature]] = {}
    for creature in caller.campaign.creatures.values():
        if creature.group and caller.sees(creature):
            found.setdefault(creature.group, []).append(creature)
    return found


def _own_or_refuse(caller: Caller) -> Creature:
    if creature := own(caller):
        return creature
    if mine := [c.name for c in caller.campaign.creatures.values() if caller.owns(c)]:
        raise Refusal(f"You play {listed(mine)}. Name one, or choose your usual one with /character use.")
    raise Refusal("You have no character here. Name one, or make yours with /character create.")


def _by_id(caller: Caller, key: int) -> Creature:
    creature = caller.campaign.creatures.get(key)
    if not creature or not caller.sees(creature):
        raise Refusal("That creature is no longer here.")
    return creature


def _typed(caller: Caller, typed: str, able: Test) -> list[Creature]:
    if len(typed) > limits.TARGETS_LENGTH:
        raise Refusal(
            f"A list of targets has at most {limits.TARGETS_LENGTH:,} characters. Try party or monsters."
        )
    known = {fold_name(c.name): c for c in caller.campaign.creatures.values() if caller.sees(c)}
    found = []
    for key, item in {fold(item): item for item in items(typed)}.items():
        if key in known:
            found.append(known[key])
        elif key in COLLECTIVES:
            found += _able(_collective(caller, key), able, item)
        else:
            found += _group_or_prefix(caller, item, {c.name: c for c in known.values()}, able)
    return found


def _collective(caller: Caller, key: str) -> list[Creature]:
    campaign = caller.campaign
    present = campaign.fighters if campaign.fight else campaign.creatures.values()
    monsters = sorted((c for c in present if c.monster and c.sight != "hidden"), key=lambda c: c.id)
    return {"party": campaign.party, "monsters": monsters, "all": campaign.party + monsters}[key]


def _group_or_prefix(caller: Caller, item: str, known: dict[str, Creature], able: Test) -> list[Creature]:
    # A group's name is the GM's to give away: a player may type it whole, but is never offered it.
    offered = {
        name: group for name, group in groups(caller).items() if caller.is_gm or fold(name) == fold(item)
    }
    name = choose(item, known | offered, "creature")
    if name in known:
        return [known[name]]
    caller.secret |= caller.is_gm
    return _able(offered[name], able, item)


def _able(creatures: list[Creature], able: Test, item: str) -> list[Creature]:
    if found := [creature for creature in creatures if able(creature)]:
        return found
    raise Refusal(f"There is nobody in {quote(item)}{' to whom that applies' if creatures else ''}.")
