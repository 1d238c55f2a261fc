"""Reads dice notation as people type it."""

import re
import unicodedata
from functools import lru_cache

from msgspec import Struct

from bot.base import limits
from bot.base.errors import Refusal
from bot.base.text import quote, tidy, word
from bot.dice.expressions import Brackets, HealingValues, Negative, Node, Number, Operation, Pool, bounds

_SIGNS = str.maketrans(dict.fromkeys("-‐‑‒–—", "−") | {"*": "×", "/": "÷"})
_TOKEN = re.compile(
    r"""\s*(?:
        (?P<count>\d*)\s*d\s*(?P<sides>\d+|%)(?:\s*k(?P<end>[hl]?)(?P<keep>\d*)(?![a-wyz]))?
      | (?P<hv>\d*)\s*hv(?![a-wyz])
      | (?P<number>\d+)
      | (?P<sign>[+−×÷()]|x(?=\s*[\d(]))
    )""",
    re.VERBOSE,
)
_FILLER = re.compile(r"\b(?:damage|dmg|hp|hit points?|points?|of)\b")
_LABEL = re.compile(r"[^\W\d_](?:[^\W\d_]|[ '−])*")
_EXAMPLE = "Write a number or dice, such as 7, 2d6+3 or 2d6+3 fire."


class Amount(Struct, frozen=True):
    node: Node
    label: str  # the word after the dice: a damage type
    uses_hv: bool


class _Parser:
    def __init__(self, typed: str) -> None:
        self.typed = typed
        self.text = unicodedata.normalize("NFKC", tidy(typed)).lower().translate(_SIGNS)
        self.position = 0
        self.dice = 0
        self.uses_hv = False

    def refuse(self, problem: str) -> Refusal:
        return Refusal(f"I can't use {quote(self.typed)}: {problem}")

    def sign(self, wanted: str) -> str | None:
        token = _TOKEN.match(self.text, self.position)
        if token and token["sign"] and (sign := token["sign"].replace("x", "×")) in wanted:
            self.position = token.end()
            return sign
        return None

    def sum(self, depth: int) -> Node:
        node = self.product(depth)
        while sign := self.sign("+−"):
            node = Operation(sign, node, self.product(depth))
        return node

    def product(self, depth: int) -> Node:
        node = self.factor(depth)
        while sign := self.sign("×÷"):
            node = Operation(sign, node, self.factor(depth))
        return node

    def factor(self, depth: int) -> Node:
        if depth > limits.NESTING:
            raise self.refuse(f"brackets and signs nest at most {limits.NESTING} deep.")
        match self.sign("+−("):
            case "+":
                return self.factor(depth + 1)
            case "−":
                return Negative(self.factor(depth + 1))
            case "(":
                inner = self.sum(depth + 1)
                if not self.sign(")"):
                    raise self.refuse("a bracket is not closed.")
                return Brackets(inner)
        token = _TOKEN.match(self.text, self.position)
        if not token or token["sign"]:
            raise self.refuse(f"a number or a die is missing. {_EXAMPLE}")
        self.position = token.end()
        if token["number"]:
            return Number(int(token["number"]))
        if token["sides"]:
            return self.pool(token)
        self.uses_hv = True
        return HealingValues(int(token["hv"] or 1))

    def pool(self, token: re.Match[str]) -> Pool:
        count = int(token["count"] or 1)
        sides = 100 if token["sides"] == "%" else int(token["sides"])
        keep = count if token["keep"] is None else int(token["keep"] or 1)
        self.dice += count
        if not 1 <= sides <= limits.SIDES:
            raise self.refuse(f"a die has 1 to {limits.SIDES:,} sides.")
        if count < 1 or self.dice > limits.DICE:
            raise self.refuse(f"roll 1 to {limits.DICE} dice at once.")
        if not 1 <= keep <= count:
            raise self.refuse(f"of {count} dice, keep 1 to {count}.")
        return Pool(count, sides, keep, token["end"] == "l")

    def label(self) -> str:
        rest = self.text[self.position :]
        if re.match(r"[.,'\s]\s*\d", rest):
            raise self.refuse("use whole numbers, with no point, comma or space inside, such as 1000.")
        label = tidy(_FILLER.sub("", rest.strip(" []()").removesuffix(".")))
        if not label and "(" not in rest and ")" not in rest:
            return ""
        if re.match(r"\W*[^\W\d]{3,}.*[+,]", rest):
            raise self.refuse("one amount has one type, written last. Deal each type as its own hit.")
        if label in ("adv", "advantage", "dis", "disadvantage"):
            raise self.refuse("write advantage as 2d20kh1 and disadvantage as 2d20kl1.")
        if (len(label) < 3 and label.isascii()) or not _LABEL.fullmatch(label):
            raise self.refuse(f"I don't understand {quote(rest)}. {_EXAMPLE}")
        return word(label.replace("−", "-"), "word after the dice")


@lru_cache(maxsize=1024)
def parse(typed: str, *, hv: bool = False) -> Amount:
    if len(typed) > limits.AMOUNT_LENGTH:
        raise Refusal(f"An amount has at most {limits.AMOUNT_LENGTH} characters. {_EXAMPLE}")
    parser = _Parser(typed)
    if len(parser.text) > limits.AMOUNT_LENGTH:  # one character can normalise to many
        raise parser.refuse(_EXAMPLE)
    amount = Amount(parser.sum(0), parser.label(), parser.uses_hv)
    if amount.uses_hv and not hv:
        raise parser.refuse("hv, the Healing Value, works only in /heal and /temp.")
    try:
        low, high = bounds(amount.node)
    except ZeroDivisionError:
        raise parser.refuse("it could divide by zero.") from None
    if max(-low, high) > limits.AMOUNT:
        raise parser.refuse(f"a total may not pass {limits.AMOUNT:,}.")
    return amount


def parse_gain(typed: str, if_negative: str, *, hv: bool = False) -> Amount:
    """An amount that cannot be turned around with a minus sign."""
    amount = parse(typed, hv=hv)
    node = amount.node
    while isinstance(node, Operation | Brackets):
        node = node.left if isinstance(node, Operation) else node.inner
    if isinstance(node, Negative):
        raise Refusal(f"An amount can't start with a minus. {if_negative}")
    return amount


def parse_pool(typed: str) -> Pool:
    amount = parse(typed)
    pool = amount.node
    if (
        amount.label
        or not isinstance(pool, Pool)
        or pool.count > 10
        or not 2 <= pool.sides <= 200 // pool.count
    ):
        raise Refusal(
            f"{quote(typed)} won't do: give dice alone, such as 1d20, 2d10 or 2d20kh1 "
            "(up to 10 dice, with 200 sides between them)."
        )
    return pool
