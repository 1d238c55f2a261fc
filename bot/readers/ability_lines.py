"""Reads a whole ability from one line: `Bless: attacks +1d4, until my concentration, 2/day`.

Each clause is sorted into one of the options of /ability add, which are then read as usual.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from bot.base import limits
from bot.base.errors import Refusal
from bot.base.text import clean, fold, items, quote, tidy, whole_number
from bot.model import conditions
from bot.model.abilities import Ability
from bot.readers import abilities, modifiers, outcomes
from bot.readers.modifiers import USUAL, Known

EXAMPLES = ("Axe: +4 to hit, 1d8+2 slashing", "Bless: attacks +1d4, until my concentration, 2/day")

_LISTS = {"rider": "; ", "modifies": ", ", "cost": ", ", "makes": ", "}  # options that take several clauses
_PASSING = r"(?:for |only )?(?:half|halves|negates|rider)"
# The first pattern that fits a clause names its option, and its last group is that option's text.
_CLAUSES = {
    r"([-+−] ?\d+)(?: to[- ]hit)?|to[- ]hit:? ([-+−]? ?\d+)": "to_hit",
    rf"on ({'|'.join(abilities.AIMS)})|(self|allies|foes|anyone)": "on",
    r"((?:until|for) .+|\d+ rounds?|(?:my )?concentration|.*\bsave ends\b.*)": "until",
    r"(?:uses:? )?(recharge.*|at[- ]will|\d+ uses?|(?:\d+|once|twice)(?: uses?| times)?"
    r"(?: ?/ ?| per | an? )[a-z ]+)": "uses",
    r"(twice)|(\d+) times|[x×] ?(\d+)": "times",
    r"(maims)": "maims",
    r"costs?:? (.+)|(\d+ (?:target(?:'s)? )?(?:stamina|strain))": "cost",
    r"makes:? (.+)": "makes",
    r"gives:? (.+)": "rider",
    rf"(.*\b(?:dc ?\d|save\b|saving throw).*|{_PASSING})": "save",
}
_BARE_SAVE = re.compile(rf"[a-z]+ [1-9]\d*(?: {_PASSING})?", re.IGNORECASE)


def _name_and_rest(line: str) -> tuple[str, str]:
    """Without a colon, the name ends where the numbers start: Axe +4 1d8. Numbers alone are an Attack."""
    name, colon, rest = line.partition(":")
    if not colon and re.match(r"(?i)[-+−]\d|\d*d\d|\d+(?: \w+)?$", line):
        name, rest = "Attack", line
    elif not colon and (found := re.match(r"(.*?) ((?:[-+−]|d?\d|heals? |temp ).*)", line, re.IGNORECASE)):
        name, rest = found.groups()
    if not rest.strip():
        raise Refusal(f"Give a name, a colon and what it does, as in {EXAMPLES[0]}.")
    if several := re.fullmatch(r"(\d{1,2}) (\D+)", name.strip()):  # 2 Claws
        name, rest = several[2], f"{rest}, {several[1]} times"
    if noted := re.fullmatch(r"(.+?) ?\((recharge[^)]*|\d+ ?/[^)]*)\)", name.strip(), re.IGNORECASE):
        name, rest = noted[1], f"{rest}, {noted[2]}"
    name = " ".join(items(name))
    return clean(name[:1].upper() + name[1:], "ability's name", limits.NAME_LENGTH), rest


def _clauses(rest: str) -> Iterator[str]:
    """Commas part them. So does the start of a duration, and the damage after a to-hit."""
    for clause in items(rest.rstrip(". ").replace(";", ",")):
        if rolled := re.fullmatch(r"([-+−]\d+(?: to hit)?) (?:for )?(\(?d?\d.*)", clause, re.IGNORECASE):
            yield rolled[1]
            clause = rolled[2]
        yield from re.split(r"(?i) (?=until |for \d+ rounds?\b|on (?:a )?hit$)", clause)


def _sorted(clause: str, last: str, known: Known, siblings: Sequence[Ability]) -> tuple[str, str]:
    """The option that a clause belongs to, and its text. `last` is the option of the clause before."""
    for pattern, option in _CLAUSES.items():
        if found := re.fullmatch(pattern, clause, re.IGNORECASE):
            if option == "save" and modifiers.looks_like_one(re.sub(_PASSING, "", clause)):
                break
            return option, found[found.lastindex or 1]
    meant = fold(re.sub(r"^\d+ ", "", clause)).removesuffix("s")
    for sibling in siblings:
        is_named = f" {fold(sibling.name).removesuffix('s')}".endswith(f" {meant}")
        if is_named and (sibling.is_counter or last == "makes" or clause[0].isdigit()):
            return "cost" if sibling.is_counter else "makes", clause
    if outcomes.named(clause, known.types):
        return "rider", clause
    if modifiers.looks_like_one(clause) and not re.fullmatch(r"\+ ?\d*d\d+(?: (?!to\b)\w+)?", clause):
        return "modifies", clause
    if re.match(r"(?i)[+(]? ?d?\d", clause):
        return ("modifies" if re.search(r"(?i)\b(?:attacks?|saves|checks)$", clause) else "amount"), clause
    if conditions.key(clause) in (*conditions.HARMFUL, *known.conditions):
        return "rider", clause
    if _BARE_SAVE.fullmatch(clause):
        return "save", clause
    if last in ("modifies", "makes"):  # a list goes on, as in resistance fire, cold
        return last, clause
    raise Refusal(
        f"I don't understand {quote(clause)}. For a condition of your own, write gives {clause[:30]}. "
        f"A whole line looks like this: {EXAMPLES[1]}."
    )


def read(line: str, known: Known = USUAL, siblings: Sequence[Ability] = (), owner: str = "") -> Ability:
    """`siblings` are the owner's other abilities, which it may make or take uses from."""
    if len(line) > limits.TELLING_LENGTH:
        raise Refusal(f"An ability's line has at most {limits.TELLING_LENGTH} characters.")
    name, rest = _name_and_rest(tidy(line))
    sorted_out: dict[str, list[str]] = defaultdict(list)
    option = ""
    for clause in _clauses(rest):
        option, text = _sorted(clause, option, known, siblings)
        if sorted_out[option] and option not in (*_LISTS, "save"):
            remedy = " Join parts with +, or write ongoing before what strikes each round." * (
                option == "amount"
            )
            raise Refusal(
                f"{quote(sorted_out[option][0])} and {quote(text)} say the same kind of thing.{remedy}"
            )
        sorted_out[option].append(text)
    given = {option: _LISTS.get(option, " ").join(texts) for option, texts in sorted_out.items()}
    to_hit, times = given.pop("to_hit", None), given.pop("times", "1")
    options = abilities.Options(
        name,
        whole_number(to_hit, "to hit", -limits.MODIFIER, limits.MODIFIER) if to_hit else None,
        times=2 if fold(times) == "twice" else whole_number(times, "times", 1, limits.TIMES),
        maims=bool(given.pop("maims", "")),
    )._replace(**given)  # type: ignore[arg-type]
    return abilities.linked(abilities.read(options, known, owner), siblings)
