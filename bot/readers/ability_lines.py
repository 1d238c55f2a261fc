"""Reads a whole ability from one line: `Bless: attacks +1d4, until my concentration, 2/day`.

Everyday wordings are first put into the usual ones. Each clause is then sorted into one of the options of
/ability add, and those are read as usual.
"""

import re
from collections.abc import Sequence

from bot.base import limits
from bot.base.errors import Refusal
from bot.base.text import clean, fold, items, quote, tidy, whole_number
from bot.model import conditions
from bot.model.abilities import Ability
from bot.model.stats import OTHER_MODIFIERS
from bot.readers import abilities, modifiers, outcomes
from bot.readers.modifiers import USUAL, Known

EXAMPLES = ("Axe: +4 to hit, 1d8+2 slashing", "Bless: attacks +1d4, until my concentration, 2/day")

_NUMBERS = {"a": 1, "an": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
_BONUS = r"[-+−] ?\d+(?![\w/]| ?[-+−] ?\d)"
_DICE = r"(?:\d*d\d+|\d+)(?: ?[-+−] ?(?:\d*d\d+|\d+))*"
_STAT = f"(?:con|sdf|lif|{'|'.join((*OTHER_MODIFIERS, *OTHER_MODIFIERS.values()))}|constitution)"
_SAVE = rf"(?:dc ?\d+ {_STAT}|{_STAT}(?: saves?| saving throw)? (?:dc ?)?\d+)(?: saves?| saving throw)?"
_PASSED = r"(?:on (?:a )?(?:success(?:ful save)?|save|pass)|if (?:it )?saved?)"
_PASSING = r"(?:for |only )?(?:half|halves|negates|rider)"
_START, _END = r"(?:^|(?<=, ))", r"(?=,|$)"  # of a clause

# Each is applied in turn to all that follows the name.
_REWORDINGS = {
    r" ?; ?| ?[,，] ?": ", ",
    r"\((?=[^()]*[a-ce-z][^()]*\))([^()]*)\)": r", \1,",  # words in brackets are a clause, but dice are not
    rf"{_START}1?d20 ?({_BONUS})(?: to hit)?{_END}": r"\1 to hit",
    rf"{_START}({_BONUS}) vs\.? (?:ac|armou?r){_END}": r"\1 to hit",
    rf"{_START}({_BONUS}(?: to hit)?) (?:for )?(?=\(?d?\d)": r"\1, ",
    rf"{_START}(?:damage|dmg|hit):? (?=d?\d)": "",
    rf"{_START}(\d+) ?[x×] (?=\d*d\d)": r"\1 times, ",
    rf"{_START}(?:an )?extra (?=d?\d)|{_START}(?={_DICE} extra\b)": "+",
    r"(?<=\d) extra(?: damage)?\b": "",
    rf"{_START}([^,]*?\d[^,]*?) (?:each|per|every) round{_END}": r"ongoing \1",
    rf"{_START}(?:restores?|regains?) ({_DICE})(?: hp| hit points){_END}": r"heals \1",
    rf"{_START}({_DICE}) heal(?:ing|s)?{_END}": r"heals \1",
    rf"{_START}heals? (self|allies) ": r"\1, heals ",
    rf"\bhalf(?: damage)? {_PASSED}": "half",
    rf"\b(?:no damage|nothing) {_PASSED}": "negates",
    rf"\b({_SAVE}) or (?:be |is )?": r"\1 rider, ",
    rf"(?<=[\w)])(?<!\bends)(?<!\buntil)(?<!\bsave) (?={_SAVE}\b)": ", ",
    rf"{_START}(?:knocks?|knocked|falls?) (?=prone|unconscious)": "",
    r"(?<=[\w)])(?<!\bfor)(?<!\bup to) "
    r"(?=until |for \d+ (?:round|min|hour)|\d+ rounds?\b(?! of)|on (?:a )?hit\b)": ", ",
}
_LISTS = {"rider": "; ", "modifies": ", ", "cost": ", ", "makes": ", ", "amount": " + ", "save": " "}
# The first pattern that fits a clause names its option, and its last group is that option's text.
_CLAUSES = {
    r"([-+−] ?\d+)(?: to[- ]hit)?|to[- ]hit:? ([-+−]? ?\d+)": "to_hit",
    r"(?:attack|atk):? ?([-+−] ?\d+)|([-+−] ?\d+) (?:attack|atk)": "attack",
    r"crit(?:s|ical)?(?: on)?(?: a)? (\d+ ?[-–] ?\d+)": "crit",
    rf"on ({'|'.join(abilities.AIMS)})|(self|allies|foes|anyone)": "on",
    rf"({_PASSING})": "save",
    r"((?:until|for) .+|\d+ rounds?|(?:my )?concentration|.*\bsave ends\b.*)": "until",
    r"(?:as )?(?:an? )?(reaction)": "reaction",
    r"(?:uses:? )?(recharge.*|at[- ]will|\d+ uses?|(?:\d+|once|twice)(?: uses?| times)?"
    r"(?: ?/ ?| per | an? )[a-z ]+)": "uses",
    r"(twice)|(\d+) times|[x×] ?(\d+)": "times",
    r"(maims)": "maims",
    r"(?:costs?|uses|spends?|burns?):? (.+)|(\d+ (?:target(?:'s)? )?(?:stamina|strain))": "cost",
    r"makes:? (.+)": "makes",
    r"gives:? (.+)": "rider",
    rf"({_SAVE}(?: {_PASSING})?)": "save",
}
_ANY_SAVE = re.compile(
    rf"[a-z]+ [1-9]\d*(?: {_PASSING})?|.*\b(?:dc ?\d|save\b|saving throw).*", re.IGNORECASE
)
_NOT_TRACKED = re.compile(
    r"(?i)\d ?-?(?:ft|feet|foot|m|metres?|meters?|squares?)\b"
    r"|\b(?:reach|range|radius|cone|(?:bonus|free|swift) action)\b"
)


def _name_and_rest(line: str) -> tuple[str, str]:
    """Splits off the name. With no colon it ends where the numbers start; with no name it is Attack."""
    name, colon, rest = line.partition(":")
    if not colon and re.match(r"(?i)[-+−]\d|\d*d\d|\d+(?: \w+)?$", line):
        name, rest = "Attack", line
    elif not colon and (
        found := re.match(r"(?i)(.*?)(?:\.| [-–—])? ((?:[-+−]?d?\d|\(|heals? |temp ).*)", line)
    ):
        name, rest = found[1], found[2].replace("). ", "), ")
    if not rest.strip():
        raise Refusal(f"Give a name, a colon and what it does, as in {EXAMPLES[0]}.")
    if noted := re.fullmatch(r"(?i)(.+?) ?\((recharge[^)]*|\d+ ?/[^)]*)\)", name.strip()):
        name, rest = noted[1], f"{rest}, {noted[2]}"
    if several := re.fullmatch(r"(\d{1,2}) (\D+)|(\D+) [x×](\d{1,2})", name.strip()):  # 2 Claws, Potion x3
        counts = "uses" if "heal" in fold(rest) else "times"
        name, rest = several[2] or several[3], f"{rest}, {several[1] or several[4]} {counts}"
    name = " ".join(items(name))
    return clean(name[:1].upper() + name[1:], "ability's name", limits.NAME_LENGTH), rest


def _is_a_condition(text: str, known: Known) -> bool:
    return conditions.key(text) in (*conditions.HARMFUL, "invisible", *known.conditions)


def _in_figures(text: str) -> str:
    count, _, rest = text.partition(" ")
    return f"{_NUMBERS[fold(count)]} {rest}" if rest and fold(count) in _NUMBERS else text


def _sibling(clause: str, siblings: Sequence[Ability]) -> Ability | None:
    """The owner's ability that a clause names, with or without a count: 2 Claws, a slot, Claw x2."""
    meant = fold(re.sub(r"^\d+ | [x×] ?\d+$", "", _in_figures(clause))).removesuffix("s")
    return next((s for s in siblings if f" {fold(s.name).removesuffix('s')}".endswith(f" {meant}")), None)


def _clauses(rest: str, known: Known, siblings: Sequence[Ability]) -> list[str]:
    """Splits the line at commas, and at an `and` before a condition or another of the owner's abilities."""
    text = rest.strip(". ")
    for pattern, usual in _REWORDINGS.items():
        text = ", ".join(items(re.sub(pattern, usual, text, flags=re.IGNORECASE)))
    found: list[str] = []
    for clause in items(text):
        first, *others = re.split(r"(?i) (?:and|plus) ", clause)
        is_a_list = all(_is_a_condition(each, known) or _sibling(each, siblings) for each in others)
        goes_together = not is_a_list or outcomes.is_removal(first) or modifiers.looks_like_one(first)
        found += [clause] if goes_together else [first, *others]
    return found


def _sorted(clause: str, last: str, known: Known, siblings: Sequence[Ability]) -> tuple[str, str]:
    """The option that a clause belongs to, and its text. `last` is the option of the clause before."""
    for pattern, option in _CLAUSES.items():
        if found := re.fullmatch(pattern, clause, re.IGNORECASE):
            text = found[found.lastindex or 1]
            return option, _in_figures(text) if option in ("cost", "makes") else text
    is_a_condition = _is_a_condition(clause, known)
    sibling = None if is_a_condition else _sibling(clause, siblings)
    if sibling and (sibling.is_counter or last in ("", "makes")):
        return "cost" if sibling.is_counter else "makes", _in_figures(clause)
    if is_a_condition or outcomes.named(clause, known.types):
        return "rider", clause
    if _NOT_TRACKED.search(clause) and not modifiers.looks_like_one(clause):
        raise Refusal(f"The bot does not track distances or kinds of action, so leave out {quote(clause)}.")
    if modifiers.looks_like_one(clause) and not re.fullmatch(
        r"(?i)\+ ?\d*d\d[\d+]*(?: (?!to\b)\w+){0,2}", clause
    ):
        return "modifies", clause
    if re.match(r"(?i)[+(]? ?d?\d", clause):
        is_to_rolls = re.search(r"(?i)\b(?:attacks?|saves?|checks?|rolls|throws|initiative)$", clause)
        return "modifies" if is_to_rolls else "amount", clause
    if _ANY_SAVE.fullmatch(clause):
        return "save", clause
    if last in ("modifies", "makes"):  # a list goes on, as in resistance fire, cold
        return last, clause
    raise Refusal(
        f"I don't understand {quote(clause)}. For a condition of your own, write gives {clause[:30]}. "
        f"A whole line looks like this: {EXAMPLES[1]}."
    )


def _add(given: dict[str, str], option: str, text: str) -> None:
    if option not in given:
        given[option] = text
    elif option in _LISTS:
        given[option] += _LISTS[option] + (text.lstrip("+ ") if option == "amount" else text)
    else:
        raise Refusal(f"{quote(given[option])} and {quote(text)} say the same kind of thing. Keep one.")


def _settle(given: dict[str, str]) -> None:
    """Decides the clauses whose meaning depends on the rest of the line."""
    if bonus := given.pop("attack", ""):  # beside damage, attack +5 is its to-hit
        if "amount" in given and "to_hit" not in given:
            given["to_hit"] = bonus
        else:
            _add(given, "modifies", f"attacks {bonus}")
    if "until" in given and "rider" not in given and re.fullmatch(r"(?i)\+.*damage", given.get("amount", "")):
        _add(given, "modifies", given.pop("amount"))  # extra damage with a duration is a modifier
    if critical := given.pop("crit", ""):
        given["amount"] = f"{given.get('amount', '')} crit {critical}"
    if given.pop("reaction", ""):
        if "uses" in given:
            raise Refusal("A reaction is 1/round, and an ability has one limit. Leave out one of the two.")
        given["uses"] = "1/round"
    save = given.get("save", "")
    if fold(given.get("until", "")) in ("save ends", "until save ends") and save:
        given["until"] = f"save {re.sub(_PASSING, '', fold(save))}"
    is_rolled = "to_hit" in given or abilities.AIMS.get(fold(given.get("on", ""))) == "hit"
    if save and is_rolled and given.keys() & {"rider", "modifies"} and not re.search(_PASSING, fold(save)):
        _add(given, "save", "rider")  # after a hit, a save is only against the rider


def read(line: str, known: Known = USUAL, siblings: Sequence[Ability] = (), owner: str = "") -> Ability:
    """Reads one line. `siblings` are the owner's other abilities, which it may make or take uses from."""
    if len(line) > limits.TELLING_LENGTH:
        raise Refusal(f"An ability's line has at most {limits.TELLING_LENGTH} characters.")
    name, rest = _name_and_rest(tidy(line))
    others = [each for each in siblings if fold(each.name) != fold(name)]
    given: dict[str, str] = {}
    option = ""
    for clause in _clauses(rest, known, others):
        last = option
        option, text = _sorted(clause, last, known, others)
        if last == "modifies" and _is_a_condition(clause, known) and re.search(r"(?i)immun\D*$", given[last]):
            option = last  # as in immunity poisoned, frightened
        _add(given, option, text)
    _settle(given)
    to_hit, times = given.pop("to_hit", None), given.pop("times", "1")
    options = abilities.Options(
        name,
        whole_number(to_hit, "to hit", -limits.MODIFIER, limits.MODIFIER) if to_hit else None,
        times=2 if fold(times) == "twice" else whole_number(times, "times", 1, limits.TIMES),
        maims=bool(given.pop("maims", "")),
    )._replace(**given)  # type: ignore[arg-type]
    return abilities.linked(abilities.read(options, known, owner), siblings)
