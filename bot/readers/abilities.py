"""Makes an ability from its options, and writes the options back."""

import re
from collections.abc import Sequence
from typing import NamedTuple, get_args

from msgspec.structs import replace

from bot.base import limits
from bot.base.errors import Refusal
from bot.base.text import choose, fold, items, listed, quote, spelled_like, tidy, whole_number
from bot.dice import amounts
from bot.model import modifiers
from bot.model.abilities import Ability, Aim, Cost, Repeat, Span, Uses
from bot.model.outcomes import LASTING, Damage, Give, Heal, Outcome
from bot.readers import modifiers as modifier_reader
from bot.readers import outcomes as outcome_reader
from bot.readers import phrases
from bot.readers.modifiers import USUAL, Known

AIMS: dict[str, Aim] = {aim: aim for aim in get_args(Aim)} | {
    **dict.fromkeys(("foe", "a foe", "enemy", "an enemy", "enemies"), "foes"),
    **dict.fromkeys(("ally", "an ally", "friends"), "allies"),
    **dict.fromkeys(("me", "myself", "itself", "user"), "self"),
    "a hit": "hit",
}
_SPANS: dict[str, Span] = {
    **{span: span for span in get_args(Span) if span not in ("recharge", "never")},
    **dict.fromkeys(("day", "lr", "long"), "long rest"),
    **dict.fromkeys(("rest", "sr", "short", "short or long rest"), "short rest"),
    **dict.fromkeys(("encounter", "combat", "battle"), "fight"),
}
_COUNTS = {"once": 1, "twice": 2, "thrice": 3}
_USES = re.compile(r"(\d+|once|twice|thrice)(?: ?(?:uses?|times?|x))?(?:(?: ?/ ?| (?:per|a|an|each) )(.+))?")
_RECHARGE = re.compile(r"recharges? (?:on (?:a )?)?([1-6])(?: ?(?:[-–—]|or|to) ?6|\+)?")


class Options(NamedTuple):
    """An ability as it is typed: the options of /ability add."""

    name: str
    to_hit: int | None = None
    amount: str | None = None
    save: str | None = None
    heals: bool = False
    rider: str | None = None
    until: str | None = None
    times: int = 1
    maims: bool = False
    modifies: str | None = None
    on: str | None = None
    uses: str | None = None
    cost: str | None = None
    makes: str | None = None


def read_uses(typed: str) -> Uses | None:
    text = fold(typed[:100]).strip("().")
    if text in ("none", "at will", "at-will"):
        return None
    if recharge := _RECHARGE.fullmatch(text):
        return Uses(1, "recharge", int(recharge[1]))
    found = _USES.fullmatch(text)
    if not found or (found[2] and found[2] not in _SPANS):
        raise Refusal(
            f"I can't use {quote(typed)} as uses. Write 3/long rest, 1/short rest, 1/fight, 1/round, 1/turn, "
            "recharge 5-6, or a number alone for uses that never come back."
        )
    most = _COUNTS.get(found[1]) or whole_number(found[1], "a number of uses", 1, limits.USES)
    return Uses(most, _SPANS[found[2]] if found[2] else "never")


def _counted(typed: str, what: str, most: int) -> tuple[int, str]:
    """Splits off a count: `2 Claw` and `Claw x2` both give (2, "Claw")."""
    if before := re.fullmatch(r"(\d+)(?: ?[x×])? (.+)", typed):
        return whole_number(before[1], what, 1, most), before[2]
    if after := re.fullmatch(r"(.+) \(?[x×] ?(\d+)\)?", typed):
        return whole_number(after[2], what, 1, most), after[1]
    return 1, typed


def _cost(typed: str) -> Cost:
    amount, name = _counted(typed, "a cost", limits.USES)
    match fold(name).replace("'s", ""):
        case "stamina":
            return Cost(amount, "stamina")
        case "target stamina":
            return Cost(amount, "target stamina")
        case "strain":
            return Cost(amount, "strain")
    return Cost(amount, "uses", name[: limits.NAME_LENGTH])


def _repeat(typed: str) -> Repeat:
    times, name = _counted(typed, "a number of attacks", limits.TIMES)
    return Repeat(name[: limits.NAME_LENGTH], times)


def _listed(typed: str | None, most: int, what: str) -> list[str]:
    found = [] if fold(typed or "none") == "none" else items((typed or "").replace(";", ","))
    if len(found) > most:
        raise Refusal(f"An ability has at most {most} {what}.")
    return found


def _outcomes(options: Options, known: Known) -> tuple[Outcome, ...]:
    found: list[Outcome] = []
    if options.amount and options.heals:
        found.append(outcome_reader.healing(options.amount))
    elif options.amount:
        found.append(Damage(amounts.read_damage(options.amount.lstrip("+ "), "", known.types).text))
    found += outcome_reader.read(options.rider or "", known.types)
    if options.modifies:
        held = modifier_reader.read(options.modifies, known)
        given = [outcome for outcome in found if isinstance(outcome, Give)]
        if given:
            found[found.index(given[0])] = replace(given[0], modifies=held)
        elif held:
            found.append(Give(phrases.condition_named_after(options.name), held))
    # A healing of 0 is dropped if the ability has another outcome.
    return tuple(outcome for outcome in found if outcome != Heal("0")) or tuple(found)


def read(options: Options, known: Known = USUAL, owner: str = "") -> Ability:
    """Makes an ability. Names in its costs and parts stay as typed until it is passed to `linked`."""
    if options.on and fold(options.on) not in AIMS:
        raise Refusal(f"{quote(options.on)} won't do: on is {listed(get_args(Aim), 'or')}.")
    if options.heals and not options.amount:
        raise Refusal("An ability that heals takes an amount.")
    # As in /attack, an amount that starts with a plus is extra damage.
    is_extra = (
        (options.amount or "").lstrip().startswith("+") and options.to_hit is None and not options.heals
    )
    ability = Ability(
        options.name,
        options.to_hit,
        _outcomes(options, known),
        phrases.read_save(options.save) if options.save else None,
        phrases.read_duration(options.until, owner=owner) if options.until else None,
        options.times,
        options.maims,
        AIMS[fold(options.on)] if options.on else "hit" if is_extra else None,
        read_uses(options.uses) if options.uses else None,
        tuple(map(_cost, _listed(options.cost, limits.COSTS, "costs"))),
        tuple(map(_repeat, _listed(options.makes, limits.ABILITIES, "parts"))),
    )
    _require_every_word_to_count(ability)
    return ability


def _require_every_word_to_count(ability: Ability) -> None:
    rolled = ability.to_hit is not None
    if len(ability.outcomes) > limits.OUTCOMES:
        raise Refusal(f"An ability has at most {limits.OUTCOMES} outcomes.")
    if ability.makes and (ability.outcomes or ability.strikes or ability.times > 1 or ability.on == "hit"):
        raise Refusal("An ability with makes only uses others. Give it no more than uses, cost and on.")
    if ability.is_counter and (not ability.uses or ability.strikes or ability.times > 1 or ability.on):
        raise Refusal(
            "An ability needs an amount, a rider, modifies or makes. With only uses, it is a counter."
        )
    if ability.until and not any(isinstance(outcome, LASTING) for outcome in ability.outcomes):
        raise Refusal("until says how long the rider lasts. Give a rider too, such as stunned or 1d6 fire.")
    if ability.heals and (ability.strikes or ability.maims or ability.on == "hit"):
        raise Refusal("An ability that heals takes an amount, and no damage, to_hit, save or maims.")
    if ability.maims and not ability.damage.terms:
        raise Refusal("Only damage maims. Give an amount too, or leave out maims.")
    if ability.on == "hit" and (rolled or ability.times > 1):
        raise Refusal("What comes on a hit has no attack roll of its own. Leave out to_hit and times.")
    if ability.damage.critical_from and not rolled:
        raise Refusal("A critical range needs an attack roll. Give to_hit too, or leave the range out.")


def _sibling(typed: str, among: Sequence[Ability], what: str, remedy: str) -> str:
    """The name of the ability that was meant. Plurals and singulars match: `2 Claws`, `1 slot`."""
    names = [ability.name for ability in among]
    if not names:
        raise Refusal(f"There is no {what} called {quote(typed)}. {remedy}")
    spellings = (typed, typed.removesuffix("s"), typed.removesuffix("es"), f"{typed}s")
    by_last_word = [name for name in names if fold(name).removesuffix("s").endswith(f" {fold(spellings[1])}")]
    exact = next(filter(None, (spelled_like(each, names) for each in spellings)), None)
    return exact or (by_last_word[0] if len(by_last_word) == 1 else choose(typed, names, what))


def linked(ability: Ability, siblings: Sequence[Ability]) -> Ability:
    """The ability with the exact names of the owner's abilities that it makes or takes uses from."""
    others = [other for other in siblings if fold(other.name) != fold(ability.name)]
    counters = [other for other in others if other.uses]
    remedy = "Save one first, with uses. A cost may also be stamina, target stamina or strain."
    costs = tuple(
        replace(cost, counter=_sibling(cost.counter, counters, "ability with uses", remedy))
        if cost.counter
        else cost
        for cost in ability.costs
    )
    for cost, counter in [(cost, each) for cost in costs for each in counters if each.name == cost.counter]:
        if counter.uses and cost.amount > counter.uses.most:
            raise Refusal(
                f"{ability.name} would cost {cost.written}, and there are only {counter.uses.most}."
            )
    makes = tuple(
        replace(part, name=_sibling(part.name, others, "ability", "Save each part first."))
        for part in ability.makes
    )
    if len({(cost.of, cost.counter) for cost in costs}) < len(costs):
        raise Refusal("Name each cost once, with its whole amount, as in 2 stamina.")
    parts = {part.name for part in makes}
    if unfit := [other.name for other in others if other.name in parts and not other.outcomes]:
        raise Refusal(f"{listed(unfit)} can't be a part of another action. Name abilities that do something.")
    if parts and all(other.on == "hit" for other in others if other.name in parts):
        raise Refusal(f"{listed(parts)} only adds to a hit. Name an attack among the parts too.")
    if sum(part.times for part in makes) > limits.TIMES:
        raise Refusal(f"One action has at most {limits.TIMES} parts.")
    return replace(ability, costs=costs, makes=makes) if costs or makes else ability


def written(ability: Ability) -> Options:
    """Options that read back as the same ability."""
    first = ability.outcomes[0] if ability.outcomes else None
    amount = first.amount if isinstance(first, Damage | Heal) else None
    riders = ability.outcomes[bool(amount) :]
    modified = next((each for each in riders if isinstance(each, Give) and each.modifies is not None), None)
    if riders[-1:] == (modified,) and modified and modified.condition == tidy(ability.name).lower():
        riders = riders if sum(isinstance(each, Give) for each in riders) > 1 else riders[:-1]
    return Options(
        ability.name,
        ability.to_hit,
        amount,
        phrases.written_save(ability.save) if ability.save else None,
        isinstance(first, Heal),
        "; ".join(outcome.written for outcome in riders) or None,
        phrases.written_duration(ability.until) if ability.until else None,
        ability.times,
        ability.maims,
        modifiers.written(modified.modifies or ()) if modified else None,
        ability.on,
        ability.uses.written if ability.uses else None,
        ", ".join(cost.written for cost in ability.costs) or None,
        ", ".join(part.written for part in ability.makes) or None,
    )
