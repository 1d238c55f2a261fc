"""Refuses words that would change a total but that the bot cannot act on, so that none passes as a note."""

import re
from collections.abc import Iterable

from bot.base.text import quote
from bot.dice.arithmetic import Problem

AS_A_NOTE = "If it is only a note, put it after a #."

# Each rule is a pattern, which is matched against whole words in lower case, and what to type instead.
Rules = tuple[tuple[re.Pattern[str], str], ...]


def _rules(hints: dict[str, str]) -> Rules:
    return tuple((re.compile(rf"(?<!\S)(?:{pattern})(?!\S)"), hint) for pattern, hint in hints.items())


_STAT = (
    "str|dex|con|int|wis|cha|lif|sdf|strength|dexterity|constitution|intelligence|wisdom|charisma|resilience|"
    "mod|modifier|prof|proficiency|pb"
)
_QUANTITY = rf"{_STAT}|levels?|lvl|bonus|penalty|one|two|three|four|five|six|seven|eight|nine|ten"
_AS_A_NUMBER = "Type the number that it stands for, as in 1d8+3."

IN_ANY_ROLL = _rules(
    {
        "doubled?|twice|tripled?|thrice|times": "Multiply the dice, as in (2d6+3)x2.",
        "quarter|quartered|third|divided|halve": "Divide the dice, as in (8d6)/4.",
        "minus|less": "Subtract with a sign, as in 2d6-1.",
        "max|maximum|maximi[sz]ed|maxed|average|avg": "Type the number itself.",
        "min|minimum": "Write a minimum for each die as 2d6min2.",
        "rerolls?|rerolling": "Write a reroll as 2d6ro<3.",
        "explodes?|exploding": "Write exploding dice as 2d6!.",
        "drop|keep|lowest|highest": "Write 4d6 drop lowest, or 4d6kh3.",
        "dozen|hundred|thousand|million|percent|and a half": "Write the number in digits.",
        "^d ?(?:f|fate|fudge)": "For four Fate dice, write 4d3-8.",
        "^d(?:x|four|six|eight|ten|twelve|twenty)?": "Give the die's sides in digits, as in 2d6.",
        # Bestiaries print a bite's side effect as "1d6 + poison", which adds nothing to the total.
        r"\+ (?!(?:poison|disease|paralysis)\b)\S+": (
            "After a +, give a number or dice, as in 1d8+3 or 1d8 slashing + 1d6 fire."
        ),
        rf"(?:plus|-|/|x) (?:\S+ )?(?:{_QUANTITY})|x(?:{_QUANTITY})|^x": _AS_A_NUMBER,
    }
)
IN_ANY_AMOUNT = _rules(
    {
        _STAT: "To add a stat, type its number, as in 1d8+3. To lower one, use /stat.",
        "ongoing|persistent|per|(?:each|every|a|/) (?:round|turn)": (
            "For something that happens in each round, use /effect add and give it the amount alone."
        ),
        r"^- \w+$": _AS_A_NUMBER,
        "to hit": "Give an attack's bonus in the to_hit option.",
    }
)
IN_DAMAGE = IN_ANY_AMOUNT + _rules(
    {
        "temp|temporary|thp": "For temporary HP, use /temp.",
        "heals?|healing": "To restore HP, use /heal.",
        "saves?|saving|dc": "Give a save in the save option, such as sdf 14.",
        "not?|non|without": "Write only what the blow is.",
        "ignores?|ignoring|bypass|bypasses|bypassing|resisted|resistant|resistance|vulnerable|vulnerability|"
        "immune|reduced": "The target's defences are applied for you; see /defence add.",
        "^(?:rounds?|turns?|minutes?|hours?|feet|foot|ft|squares?|wounds?|dice)": (
            "Every number in an amount counts as damage."
        ),
    }
)
IN_HEALING = _rules({"^wounds?": "The amount is in HP. To remove wounds, use /recover."})
AFTER_A_PLAIN_NUMBER = _rules(
    {
        "^(?:hit )?(?:die|dice)": "Type the dice themselves, as in 2d8.",
        "^(?:healing )?(?:values?|surges?)": "Write Healing Values as 2hv.",
    }
)


def refuse(words: Iterable[str], rules: Rules) -> None:
    """`words` are those that follow one expression. A rule that starts with ^ is for the first of them."""
    text = " ".join(words).lower()
    for pattern, hint in rules if text else ():
        if found := pattern.search(text):
            raise Problem(f"{quote(found[0])} would change the result. {hint} {AS_A_NOTE}")
