"""Who dealt a blow, and of what type."""

from bot.actions import names
from bot.actions.request import Caller
from bot.base import limits
from bot.base.errors import Refusal
from bot.base.text import clean, fold, fold_name, word
from bot.model.creature import Blow, Creature


def describe(
    caller: Caller, by: names.Target, damage_type: str | None, *, label: str = "", hazard: bool = False
) -> tuple[Blow, Creature | None]:
    """The blow, and its dealer if that is a creature here. `label` is the word after the dice."""
    kind = word(damage_type, "damage type") if damage_type else label
    if label and label != kind:
        raise Refusal(f"The amount says {label} but type says {kind}. Give the type once.")
    name, dealer = _dealer(caller, by)
    return Blow(name, kind, hazard or kind == "bleed"), dealer


def usual_dealer(caller: Caller, targets: list[Creature]) -> int | None:
    """A player who strikes a monster does so as their own character."""
    own = None if caller.is_gm or not all(target.monster for target in targets) else names.own(caller)
    return own.id if own else None


def _dealer(caller: Caller, by: names.Target) -> tuple[str, Creature | None]:
    if not by:
        return "", None
    if isinstance(by, int):
        dealer = names.one(caller, by)
        return ("", None) if dealer.sight == "hidden" else (dealer.name, dealer)
    name, key = clean(by, "attacker's name", limits.NAME_LENGTH + 5), fold(by)
    known = [creature for creature in caller.campaign.creatures.values() if caller.sees(creature)]
    exact = [creature for creature in known if fold_name(creature.name) == key]
    matches = exact or [creature for creature in known if fold_name(creature.name).startswith(key)]
    if all(creature.sight == "hidden" for creature in matches) if matches else _names_the_hidden(key, known):
        caller.secret = True  # and the name stays out of the telling, which the table reads
        return "", None
    return (matches[0].name, matches[0]) if len(matches) == 1 else (name, None)


def _names_the_hidden(text: str, creatures: list[Creature]) -> bool:
    """By its own name, or by its kind if the table has seen none of that kind."""
    seen = {creature.copy_of for creature in creatures if creature.sight != "hidden"}
    hidden = [creature for creature in creatures if creature.sight == "hidden"]
    secrets = {creature.name for creature in hidden} | (
        {creature.copy_of for creature in hidden} - seen - {""}
    )
    return any(fold_name(secret) in text for secret in secrets)
