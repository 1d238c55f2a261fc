"""Who is acting, and who dealt a blow."""

import re
from typing import NamedTuple

from bot.actions import names
from bot.actions.request import Caller, Request, require_awake
from bot.base import limits
from bot.base.text import clean, fold, fold_name
from bot.dice.damage_types import KNOWN, read_types
from bot.model.campaign import Campaign
from bot.model.creature import Creature
from bot.model.fields import CreatureRef
from bot.model.stories import Blow
from bot.model.strikes import Strike
from bot.rules.stories import tellings


class Attacker(NamedTuple):
    who: CreatureRef | None = None  # as stories tell it, so never a hidden creature
    creature: Creature | None = None

    @classmethod
    def of(cls, creature: Creature) -> "Attacker":
        return cls(None if creature.sight == "hidden" else creature.who, creature)


def own_types(campaign: Campaign, creatures: list[Creature]) -> frozenset[str]:
    """The damage types of the campaign's own that matter to these creatures, which are no typos."""
    found = set(campaign.settings.unhealable_types)
    for creature in creatures:
        if creature.sight == "open":  # or a typo that was let through would tell of a monster's defences
            found.update(defence.type for defence in creature.defences)
    return frozenset(found - KNOWN)


def actors(caller: Caller) -> list[Creature]:
    """Those of the caller's whose turn it is, if they act as one: a creature, or a mob."""
    acting = [creature for creature in caller.campaign.actors if caller.controls(creature)]
    if len(acting) > 1:
        acting = [creature for creature in acting if creature.can_act]
    return acting if all(creature.in_mob_with(acting[0]) for creature in acting[1:]) else []


def actor_or_own(caller: Caller) -> Creature | None:
    return next(iter(actors(caller)), None) or names.own(caller)


def usual(caller: Caller, targets: list[Creature], *, helping: bool = False) -> Creature | None:
    """The acting creature, if it strikes the other side or helps its own; else a player's character."""
    acting = actors(caller)
    if acting and all((target.foe == acting[0].foe) == helping for target in targets):
        return acting[0]
    return None if caller.is_gm else names.own(caller)


def require_able(caller: Caller, actor: Creature | None = None) -> None:
    """A player acts through a creature, and not while it is down."""
    if caller.is_gm:
        return
    if not actor or not caller.owns(actor):
        mine = actors(caller) or names.characters(caller)
        actor = next((creature for creature in mine if creature.can_act), mine[0] if mine else None)
    if actor:
        require_awake(actor)


def require_able_to_reach(caller: Caller, targets: list[Creature], actor: Creature | None = None) -> None:
    """Keeping one's own sheet is not acting, so the fallen may still do that."""
    if not all(map(caller.owns, targets)):
        require_able(caller, actor)


def named(caller: Caller, by: names.Target) -> Attacker:
    """What `by` means: a creature, only by its whole name, or else free text."""
    if not by:
        return Attacker()
    if isinstance(by, int):
        return Attacker.of(names.one(caller, by))
    text, key = clean(by, "attacker's name", limits.NAME_LENGTH + 5), fold(by)
    known = [creature for creature in caller.campaign.creatures.values() if caller.sees(creature)]
    if exact := next((creature for creature in known if fold_name(creature.name) == key), None):
        return named(caller, exact.id)
    if hidden := _hidden_in(key, known):
        caller.named.append(hidden.who)
        return Attacker()
    return Attacker(CreatureRef(0, text))


def _hidden_in(text: str, creatures: list[Creature]) -> Creature | None:
    """By its own name, or by its kind if the players have seen none of that kind."""
    seen = {creature.copy_of for creature in creatures if creature.sight != "hidden"}
    for creature in [creature for creature in creatures if creature.sight == "hidden"]:
        secrets = {creature.name, creature.name.replace("#", "")} | ({creature.copy_of} - seen - {""})
        if any(re.search(rf"(?<!\w){re.escape(fold_name(name))}(?:e?s)?(?!\w)", text) for name in secrets):
            return creature
    return None


def named_or_usual(caller: Caller, by: names.Target, targets: list[Creature]) -> Attacker:
    if by:
        return named(caller, by)
    dealer = usual(caller, targets)
    return Attacker.of(dealer) if dealer and dealer not in targets else Attacker()


def blow(request: Request, by: CreatureRef | None, damage_type: str | None) -> Blow:
    """One that is only told of: it deals no damage."""
    types = read_types(damage_type, own_types(request.campaign, [])) if damage_type else ()
    return tellings.blow_of(request.draft, Strike(by=by, hazard=types == ("bleed",)), types)
