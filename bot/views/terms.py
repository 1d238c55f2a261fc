"""The game's terms, as every message writes them."""

from fractions import Fraction

from bot.base.text import listed
from bot.model.creature import CheckKind, Defence, Effect, Formula, Injury
from bot.model.events import Counter
from bot.model.fields import ROUNDS_A_DAY, ROUNDS_A_PHASE, ROUNDS_AN_HOUR, Stat
from bot.rules import checks
from bot.rules.checks import Terms
from bot.views.markdown import counted, escape, number, percent

STATS: dict[Stat, str] = {"lif": "LIF", "sdf": "SDF", "con": "CON", "resilience": "Resilience"}

COUNTERS: dict[Counter, str] = {
    "hp": "HP",
    "temp": "Temp",
    "wounds": "Wounds",
    "scars": "Scars",
    "strain": "Strain",
    "fatigue": "Fatigue",
    "blood_loss": "Blood Loss",
    "stamina": "Stamina",
    "boxes": "Boxes",
}

# Conditions are in lower case here: on a sheet, a capital means that one is held.
CHECKS: dict[CheckKind, str] = {
    "prone": "SDF check to stay up",
    "life": "LIF check",
    "strain": "CON save against losing 1 HP",
    "sprint": "SDF save against strain",
    "injury": "Resilience check",
    "bleed": "Resilience check against blood loss",
    "clot": "Resilience check to recover blood",
    "mend": "Resilience check to mend an injury",
}


def checks_named(kind: CheckKind, count: int) -> str:
    name = CHECKS[kind]
    return name if count == 1 else f"{count} {name.replace('check', 'checks', 1).replace('save', 'saves', 1)}"


def condition(name: str) -> str:
    return "Mostly Dead" if name == "mostly dead" else escape(name[:1].upper() + name[1:])


def types(words: tuple[str, ...]) -> str:
    return escape(listed(words, "or"))


def effect(held: Effect) -> str:
    if held.kind == "blood-loss":
        return f"Losing blood, {counted(held.amount, 'level')} a round"
    text = f"{held.kind.replace('-', ' ').title()} {held.amount}"
    if held.trigger:
        text += f", triggered by {types(held.trigger)}"
    return f"{text}, overcome by {types(held.overcome_by)}" if held.overcome_by else text


def defence(held: Defence) -> str:
    against = "all damage" if held.type == "all" else escape(held.type)
    return (
        f"Reduction {held.amount} against {against}" if held.amount else f"{held.kind.title()} to {against}"
    )


def injury(held: Injury) -> str:
    facts = [counted(held.boxes, "box", "boxes") if held.boxes else "", held.keyword, escape(held.type)]
    return f"**{held.severity.title()}** injury: {escape(held.name)} ({', '.join(filter(None, facts))})"


def formula(held: Formula, level: int) -> str:
    scores = " + ".join(map(str, (*held.race_attributes, *held.class_attributes)))
    each_level = [
        held.race_per_level,
        held.class_per_level,
        *([held.level_bonus] if held.level_bonus else []),
    ]
    bonus = f" + {number(held.base_bonus)}" if held.base_bonus else ""
    per_level = " + ".join(map(number, each_level))
    return f"({scores}) ÷ 3{bonus} + level {level} × ({per_level}) = {held.total(level)}"


def span(rounds: int) -> str:
    parts = []
    for unit, size in (
        ("day", ROUNDS_A_DAY),
        ("hour", ROUNDS_AN_HOUR),
        ("phase", ROUNDS_A_PHASE),
        ("round", 1),
    ):
        count, rounds = divmod(max(0, rounds), size)
        parts += [counted(count, unit)] if count else []
    return listed(parts) or "no time"


def chances(terms: Terms) -> str:
    by_result = {"passed": Fraction(0)} | dict(reversed(checks.chances(terms).items()))
    words = {"passed": "to pass", "failed": "to fail", "fumbled": "to fumble"}
    return ", ".join(
        f"{percent(chance).replace('.00', '')} {words.get(result, result)}"
        for result, chance in by_result.items()
        if result != "failed"
    )
