"""Splits what was typed into phrases: an expression, and the words that follow it."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from msgspec import Struct
from msgspec.structs import replace

from bot.base import limits
from bot.base.errors import Refusal
from bot.base.text import quote, tidy
from bot.dice import expressions
from bot.dice.arithmetic import EXAMPLE, MISSING, OPERAND, THREAT, Problem, Scanner, keeping, plain, refusal
from bot.dice.expressions import Brackets, Negative, Node, Number, Operation, Pool, bounds, pools

_LETTER = r"[^\s\d!-@\[-`{-~×÷、]"  # of any script, with its marks
WORD = rf"{_LETTER}+(?:['-]{_LETTER}+)*"
AS_A_NOTE = "If it is only a note, put it after a #."

_WORD = re.compile(rf"\s*(?:{WORD}|\[[^\[\]]*\]|[-+,;/&().!?:'\"、])")
_COUNT = re.compile(r"\s*\d+(?!\d|\s*d\s*[\d%])", re.I)
_THREAT = re.compile(rf",?\s*({THREAT})", re.I)
_NEXT = re.compile(rf"\s*(?:([+-])|(?:[,;&]\s*|(?:and|plus)\b\s*)+)(?!\(\s*(?:{THREAT}))(?={OPERAND})", re.I)
_OPEN = re.compile(rf"\s*\((?!\s*(?:{THREAT}))(?={OPERAND})", re.I)
_BROKEN_NUMBER = re.compile(r"[.,'\s]\s*\d+(?!\d|\s*d\s*[\d%])", re.I)
_EDGE = re.compile(
    r",?\s*\(?(?:(?:with|at|w/)\s*)?(?:(dis)(?:adv(?:antage)?)?|adv(?:antage)?)(?![\w'-])", re.I
)
_PICK = re.compile(
    r",?\s*\(?(drop|keep)(?:p?ing)?\s+(?:the\s+)?(?:(\d+)\s+)?(?:(low(?:est)?|worst)|high(?:est)?|best)\b"
    r"(?:\s+(\d+))?(?:\s+(?:die|dice|rolls?)\b)?",
    re.I,
)
_CLOSE = re.compile(r"\s*\)")

# Words that would change a total, and that the reader does not act on.
_UNREAD = {
    word: hint
    for words, hint in {
        "double doubled twice triple tripled thrice times": "Multiply the dice, as in (2d6+3)x2.",
        "quarter quartered third divided": "Divide the dice, as in (8d6)/4.",
        "minus less": "Subtract with a sign, as in 2d6-1.",
        "max maximum maximised maximized maxed average avg": "Type the number itself.",
        "min minimum": "Write a minimum for each die as 2d6min2.",
        "reroll rerolls rerolling": "Write a reroll as 2d6ro<3.",
        "explode explodes exploding": "Write exploding dice as 2d6!.",
        "drop keep lowest highest": "Write 4d6 drop lowest, or 4d6kh3.",
        "dozen hundred thousand million percent": "Write the number in digits.",
    }.items()
    for word in words.split()
}


class Phrase(Struct):
    node: Node
    link: str  # to the phrase before: a sign, or "plus" for a word or a comma
    words: list[str] = []  # as typed; a mark, or all that is in square brackets, is one word
    threat: str = ""
    printed: int | None = None  # the average that a book prints beside the dice


@contextmanager
def reading(typed: str) -> Iterator[None]:
    try:
        yield
    except Problem as problem:
        raise refusal(typed, str(problem)) from None


def split(typed: str, *, numbers_in_words: bool = False) -> tuple[list[Phrase], str]:
    """The phrases, and the comment after a #."""
    body, _, comment = typed[: limits.AMOUNT_LENGTH].partition("#")
    scanner = Scanner(plain(body))
    if max(len(typed), len(scanner.text)) > limits.AMOUNT_LENGTH:  # one character can normalise to many
        raise Refusal(f"An amount has at most {limits.AMOUNT_LENGTH} characters. {EXAMPLE}")
    if has_odd_digits(body):
        raise Problem("use whole numbers in plain digits. To halve an amount, write half after it.")
    if re.match(r"[+-]\s*d\s*20(?!\d)", scanner.text, re.I):
        raise Problem("for advantage write d20 adv, for disadvantage d20 dis, and otherwise d20 alone.")
    phrases = [_phrase(scanner, "", numbers_in_words)]
    while link := scanner.take(_NEXT):
        phrases.append(_phrase(scanner, (link[1] or "plus").replace("-", "−"), numbers_in_words))
    return phrases, tidy(comment)


def has_odd_digits(typed: str) -> bool:
    """Whether it has a character such as ² or ½, which `plain` would turn into a different number."""
    return any(unicodedata.category(character) == "No" for character in typed)


def _phrase(scanner: Scanner, link: str, numbers_in_words: bool) -> Phrase:
    phrase = Phrase(scanner.sum(), link)
    if opening := scanner.take(_OPEN):
        _read_printed(phrase, scanner.sum(), spaced=opening[0] != "(")
        scanner.close()
    if _BROKEN_NUMBER.match(scanner.rest) and not _THREAT.match(scanner.text, scanner.position):
        raise Problem("use whole numbers, with no point, comma or space inside, such as 1000.")
    if scanner.rest.lstrip().startswith("!") and pools(phrase.node):
        raise Problem("to explode dice on their top face, put one ! right after them, as in 2d6!+3.")
    while scanner.rest:
        start = scanner.position
        if found := scanner.take(_THREAT):
            phrase.threat = f"{phrase.threat} {found[1].strip('/() ')}".strip()
        elif _NEXT.match(scanner.text, start):
            break
        elif found := scanner.take(_EDGE) or scanner.take(_PICK):
            phrase.node = (
                _with_edge(phrase.node, found) if found.re is _EDGE else _with_pick(phrase.node, found)
            )
            if "(" in found[0] and not scanner.take(_CLOSE):
                phrase.words.append("(")
        elif re.match(r"\s*(?:[x×*/÷]\s*[\d(]|d\s*[\d%]|hv\b)", scanner.rest, re.I):
            raise Problem(
                f"I don't understand {quote(scanner.rest)}. Put dice and arithmetic before the words."
            )
        elif found := scanner.take(_WORD) or (scanner.take(_COUNT) if numbers_in_words else None):
            if re.fullmatch(r"[a-z]{1,3}[<>=\d].*", scanner.text[start:], re.I):
                raise Problem(
                    f"I don't understand {quote(scanner.text[start:])}. Dice take !, ro<3, min2 or kh3."
                )
            phrase.words.append(found[0].strip())
        else:
            raise Problem(f"I don't understand {quote(scanner.rest)}. Put + between amounts. {AS_A_NOTE}")
    _check_words(phrase.words)
    return phrase


def _check_words(words: list[str]) -> None:
    if words and words[-1].lower() in ("+", "-", "/", "plus"):
        raise Problem(MISSING)
    if words.count("(") != words.count(")"):
        raise Problem(f"I don't understand {quote(sentence(words))}: a bracket has no partner.")
    for word in words:
        refuse_unread(word.lower())


def refuse_unread(word: str) -> None:
    if word in _UNREAD:
        raise Problem(f"{quote(word)} would change the result. {_UNREAD[word]} {AS_A_NOTE}")


def _read_printed(phrase: Phrase, inside: Node, *, spaced: bool) -> None:
    """7 (1d8 + 3), or the other way round."""
    average, dice = (inside, phrase.node) if isinstance(inside, Number) else (phrase.node, inside)
    if not isinstance(average, Number) or not pools(dice):
        raise Problem("a sign is missing before the bracket. To multiply, write 2x(1d6+1).")
    if not spaced and abs(2 * average.value - sum(checked_bounds(dice))) > 2:
        raise Problem(f"{average.value} is not the average of those dice. To multiply, write 2x(1d6+1).")
    phrase.node, phrase.printed = dice, average.value


def _with_edge(node: Node, found: re.Match[str]) -> Node:
    every = pools(node)
    meant = [pool for pool in every if pool.sides == 20] or every
    if len(meant) != 1 or meant[0].count != 1:
        raise Problem("advantage and disadvantage need one die to roll twice, as in d20+5 adv or 2d20kh1+5.")
    twice = replace(meant[0], count=2, lowest=bool(found[1]))
    return expressions.with_pools(node, lambda pool: twice if pool == meant[0] else pool)


def _with_pick(node: Node, found: re.Match[str]) -> Node:
    meant = [pool for pool in pools(node) if pool.count > 1]
    if len(meant) != 1 or meant[0].keep < meant[0].count:
        raise Problem(f"I can't tell which dice {quote(found[0])} is for. Write it as 4d6dl1 or 4d6kh3.")
    count = int(found[2] or found[4] or 1)
    picked = keeping(meant[0], count, drop=found[1].lower() == "drop", lowest=bool(found[3]))
    return expressions.with_pools(node, lambda pool: picked if pool == meant[0] else pool)


def sentence(words: Iterable[str]) -> str:
    text = re.sub(r" ([,;.!?:)])|(\() ", r"\1\2", " ".join(words))
    return re.sub(r"\(\)", "", text).strip(" ,;.:-/&")


def summed(phrases: list[Phrase]) -> Node:
    node = phrases[0].node
    for phrase in phrases[1:]:
        node = expressions.joined(node, "−" if phrase.link == "−" else "+", phrase.node)
    return node


def halved(node: Node) -> Node:
    return Operation("÷", Brackets(node) if isinstance(node, Operation) else node, Number(2))


def leftmost(node: Node) -> Number | expressions.HealingValues | Pool | Negative:
    while isinstance(node, Operation | Brackets):
        node = node.left if isinstance(node, Operation) else node.inner
    return node


def checked_bounds(node: Node) -> tuple[int, int]:
    try:
        return bounds(node)
    except ZeroDivisionError:
        raise Problem("it could divide by zero.") from None


def check(*nodes: Node, hv: bool = False) -> None:
    """Refuses the parts of an amount unless they can be rolled and stored, as a critical hit too."""
    if sum(pool.count for node in nodes for pool in pools(node)) > limits.DICE:
        raise Problem(f"roll 1 to {limits.DICE} dice at once.")
    if not hv and any(map(expressions.uses_hv, nodes)):
        raise Problem("hv, the Healing Value, works only in /heal and /temp.")
    for node in nodes:
        match node:
            case Operation("−", Number(low), Number(high)) if low < high:
                span = high - low + 1
                dice = expressions.written(expressions.plus(Pool(1, span, 1), low - 1))
                raise Problem(f"that is a range. Type one number, or dice such as {dice}.")
        check_length(expressions.written(node))
    plainly, critically = (
        sum(max(map(abs, checked_bounds(node))) for node in each)
        for each in (nodes, map(expressions.doubled, nodes))
    )
    if plainly > limits.AMOUNT or critically > expressions.TOTAL // 10:
        raise Problem(f"a total may not pass {limits.AMOUNT:,}.")


def check_length(text: str) -> None:
    if len(text) > limits.AMOUNT_LENGTH:
        raise Problem(f"written out in full, an amount has at most {limits.AMOUNT_LENGTH} characters.")
