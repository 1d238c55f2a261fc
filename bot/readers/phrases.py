"""Stats, conditions, saves and durations as people type them, in commands and in spreadsheets."""

import re
from collections.abc import Callable

from bot.base import limits
from bot.base.errors import Refusal
from bot.base.text import fold, listed, quote, tidy, word
from bot.dice import amounts
from bot.dice.expressions import Number
from bot.model.durations import DURATIONS, Duration, DurationKind, Save
from bot.model.fields import CreatureRef
from bot.model.stats import STAT_SPELLINGS

FOR_ANYONE = ("prone", "unconscious", "concentrating")
FOR_GMS = ("mostly dead", "dead", "destroyed")
_NOT_CONDITIONS = {
    **dict.fromkeys(("bloodied", "impaired", "disabled"), "follows from HP. Use /damage or /heal"),
    "strained": "follows from strain. Use /strain",
    "fatigue": "is a count. A GM sets it with /character edit",
    **dict.fromkeys(("bleed", "bleeding", "bleeds"), "has an amount. Use /effect add with the kind bleed"),
    **dict.fromkeys(
        ("blood loss", "losing blood"), "has an amount. Use /effect add with the kind blood-loss"
    ),
    **dict.fromkeys(("regeneration", "regenerating", "fast healing"), "has an amount. Use /effect add"),
    **dict.fromkeys(
        ("burning", "on fire", "ongoing"), "does nothing by itself. Use /effect add with the kind ongoing"
    ),
}
_PASSING = {"negates": "negates", "none": "negates", "half": "halves", "halves": "halves", "rider": "rider"}
_SAVE_FILLER = re.compile(r"\b(?:saves?|saving throw|dc|vs|against|ends|for|only|an?)\b|[,:;.()]")
_TURN = re.compile(r"(?:the )?(start|beginning|end) of (?:the )?(.+?)(?:'s|')? (?:next )?turn")
_CONCENTRATION = re.compile(r"(?:(?:the )?(.+?)(?:'s|')? )?concentration")
_A_RULE = re.compile(
    r"(?<![^\W\d])[-+−–] ?d?\d|\+ ?\d|(?<![^\W\d])d\d"
    r"|\d ?(?:rounds?|rds?|turns?|min(?:ute)?s?|hours?|days?)\b|\b(?:until|save ends|(?:dis)?advantage)\b"
)
_USER, _TARGET = ("my", "your", "user", "attacker", "caster"), ("its", "their", "target", "victim")


def read_stat(typed: str) -> str:
    name = word(typed, "stat").replace("_", " ")
    return STAT_SPELLINGS.get(fold(name), name)


def read_condition(typed: str) -> str:
    name = word(typed, "condition")
    plain = fold(name.replace("-", " ").replace("_", " "))
    if plain in _NOT_CONDITIONS:
        raise Refusal(f"{plain.title()} {_NOT_CONDITIONS[plain]}.")
    require_only_a_name(name)
    return plain if plain in (*FOR_ANYONE, *FOR_GMS) else name


def require_only_a_name(name: str) -> None:
    """Refuses a name such as "blessed +1d4", which would look like a rule but change nothing."""
    if _A_RULE.search(fold(name)):
        raise Refusal(
            f"{quote(name)} has more than a name in it. Give the name alone, what it does as modifies, "
            "such as attacks +1d4, and how long it lasts as rounds or until."
        )


def condition_named_after(ability: str) -> str:
    """The condition's name for an ability that has modifiers but names no condition."""
    name = tidy(ability[: limits.WORD_LENGTH]).lower()
    if fold(name) in (*_NOT_CONDITIONS, *FOR_GMS, "concentrating"):
        raise Refusal(f"{name.title()} can't be a condition's name. Name one as the rider.")
    return name


def read_save(typed: str) -> Save:
    words = re.findall(
        r"\d+|[^\d\s]+", _SAVE_FILLER.sub(" ", re.sub(r"(?<=\bdc)(?=\d)", " ", fold(typed[:100])))
    )
    numbers = [int(each) for each in words if each.isdecimal()]
    passing = {_PASSING[each] for each in words if each in _PASSING}
    stats = [each for each in words if not each.isdecimal() and each not in _PASSING]
    if (
        len(numbers) != 1
        or numbers[0] > limits.MODIFIER
        or len(stats) != 1
        or not stats[0].isalpha()
        or len(passing) > 1
    ):
        raise Refusal(
            f"I can't use {quote(typed)} as a save. Give a stat and a number, such as sdf 14. Add negates if "
            "passing avoids the damage, or rider if it avoids only the rider."
        )
    stat = read_stat(stats[0])
    return Save(
        stat, numbers[0], "negates" if "negates" in passing else "rider" if "rider" in passing else "halves"
    )


def written_save(save: Save) -> str:
    return f"{save.stat} {save.against}" + f" {save.passing}" * (save.passing != "halves")


def read_duration(
    typed: str, creature_named: Callable[[str], CreatureRef] | None = None, owner: str = ""
) -> Duration:
    """Reads a typed duration.

    For an ability there is no `creature_named`, since its duration can wait only on its `owner` or its
    target.
    """
    text = fold(typed[:200]).removeprefix("until ").removeprefix("for ").rstrip(".")

    def waiting_on(kind: DurationKind, name: str) -> Duration:
        if name in _USER or name in _TARGET or (owner and fold(owner).startswith(name)):
            return Duration(kind, whose="target" if name in _TARGET else "user")
        if not creature_named:
            raise Refusal(
                "An ability's duration waits on its user or its target. Write my or target's for the name."
            )
        return Duration(kind, of=creature_named(name))

    if rounds := re.fullmatch(r"(\d{1,7}) ?(?:rounds?|rds?)", text):
        if not 1 <= int(rounds[1]) <= limits.ROUNDS:
            raise Refusal(f"A duration has 1 to {limits.ROUNDS:,} rounds.")
        return Duration("rounds", int(rounds[1]))
    if re.fullmatch(r"(?:the )?(?:end of (?:the )?)?(?:fight|combat|encounter|battle)(?: ends)?", text):
        return Duration("fight")
    if turn := _TURN.fullmatch(text):
        return waiting_on("turn end" if turn[1] == "end" else "turn start", turn[2])
    if held := _CONCENTRATION.fullmatch(text):
        return waiting_on("concentration", held[1] or "my")
    if re.search(r"\bsav(?:es?|ing)\b", text):
        save = read_save(text)
        return Duration("save", save=Save(save.stat, save.against))
    examples = listed((rule.example for rule in DURATIONS.values()), "or")
    raise Refusal(f"I can't use {quote(typed)} as a duration. Write {examples}.")


def written_duration(duration: Duration) -> str:
    """An ability's duration as text that `read_duration` reads back the same."""
    if duration.save:
        return f"save {written_save(duration.save)}"
    if duration.kind == "rounds":
        return f"{duration.rounds} round{'s' * (duration.rounds > 1)}"
    return DURATIONS[duration.kind].example.replace(
        "NAME's", "target's" if duration.whose == "target" else "my"
    )


def read_fixed(typed: str) -> int:
    node = amounts.read_number(typed, "effect's amount")
    if not isinstance(node, Number) or not 1 <= node.value <= limits.HP:
        raise Refusal(f"{quote(typed)} won't do: that effect's amount is one number from 1 to {limits.HP:,}.")
    return node.value
