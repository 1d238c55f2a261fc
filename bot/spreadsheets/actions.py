"""Reads actions that are written as titled sentences, with "+7 to hit" and "Hit: 7 (1d6 + 4)".

Each is read from left to right. Any words that remain are reported, so that nothing is dropped silently.
"""

import re

from msgspec.structs import replace

from bot.base import limits
from bot.base.errors import Refusal
from bot.dice.arithmetic import plain
from bot.model import conditions
from bot.model.abilities import MULTIATTACK, Ability, Cost, Uses
from bot.model.fields import ROUNDS_AN_HOUR
from bot.readers import abilities
from bot.readers.abilities import Options
from bot.spreadsheets import attacks, multiattack
from bot.spreadsheets.routines import Note

_WORD = r"[A-Z][\w'/-]{0,30}"
_TITLE = rf"{_WORD}(?: (?:{_WORD}|of|the|and|or|in|with|to)){{0,4}}(?: \([^()]{{0,80}}\))?"
_NOT_A_NAME = r"(?!(?:Hit|Miss|(?:\w+ )?Failure|Success|Melee|Ranged|Trigger|Response|\w+ Saving Throw)\b)"
ENTRY = re.compile(rf"{_NOT_A_NAME}({_TITLE})[.:] ?(?=[A-Z])")
_NEXT_ENTRY = re.compile(
    rf"(?:^|\n|(?<=\.)(?: ?/ ?| (?={_TITLE}[.:])))"
    rf"{_NOT_A_NAME}({_TITLE}|(?!The )[A-Z][\w'-]*(?: [\w'-]+){{0,3}}(?: \([^()]{{0,80}}\))?)[.:] ?(?=[A-Z])"
)
_PROSE = re.compile(
    r"\bHit: ?\d+ (?:\(|(?:\w+ )?damage)|Attack(?: Roll)?: ?[-+]|saving throw[:,.] |saving throw or"
    r"|Multiattack[.:] ?(?!makes|\d|\w+,)\w",
    re.I,
)

_DICE = r"(?:\d+ ?\(\d*d\d+(?: ?[-+] ?\d+)?\)|\d*d\d+(?: ?[-+] ?\d+)?|\d+)"
_PART = rf"{_DICE} (?:(?:magical )?[a-z]+ )?damage"
_ALWAYS = r"(?! (?:if|when|while|to|at|every|each|of|for|per|on a critical)\b)"
_TO_HIT = r"(?:[\w ]*Attack(?: Roll)?: ?([-+] ?\d+)(?: to hit)?|([-+] ?\d+) to hit)"
_SAVE = r"DC (\d+) (\w+) saving throw(?: against this \w+)?|(\w+) Saving Throw: DC (\d+)"
_ON_FAILURE = r"(?:On a fail(?:ure|ed save),|(?<!First )(?<!Second )Failure:) "
_WHO = r"(?:(?:the|a) (?:target|creature)|it) "
_HALF = (
    r",? or half as much(?: damage)? (?:on a success(?:ful (?:one|save))?|if \w+ (?:pass|succeed)\w*)"
    r"|Success: Half damage(?: only)?"
    rf"|(?:On a success(?:ful save)?|If the sav[\w ]+ (?:is successful|succeeds)), {_WHO}takes (?:only )?half"
    r" (?:the |as much )?(?:\w+ )?damage"
)
_CONDITION = (
    r"(?:(?:is|be|becomes?|falls?) (?:knocked |magically )?|has the )"
    rf"({'|'.join(conditions.HARMFUL)}|paralyzed)(?: condition)?"
)
# The bot knows no sizes or kinds, so a rider that is limited by them lands on anyone, and the limit is named.
_LIMIT = r"(If the target is (?:an? )?(?:\w+ or smaller ?)?(?:creature|humanoid)?(?: other than [\w ]+)?), "
_EACH_TURN = "at the end of each of its turns"
_REPEATS = (
    rf"[.,] (?:and )?(?={_EACH_TURN}|[^.]* sav\w+(?: throw)? {_EACH_TURN})(?:{_EACH_TURN}, )?"
    rf"{_WHO}(?:can )?repeats? the sav(?:e|ing throw)(?: {_EACH_TURN})?"
    r", ending the \w+ on itself on a success"
)
_ROUNDS = {"round": 1, "minute": 10, "hour": ROUNDS_AN_HOUR}
_UNTIL_ESCAPED = ("prone", "grappled")
_BREATHES = r"^The [\w -]+ (?:exhales|breathes|spits|sprays)\b"
# Words that only say where the targets stand, which the GM judges.
_PLACING = re.compile(
    rf"{_BREATHES}(?![^.]*\b(?:if|provided)\b)[^.]*|(?:the|this) [\w -]+ can see|\d+"
    r"|\b(?:reach|range|ft|feet|foot|long|wide|radius"
    r"|one|each|all|any|targets?|creatures?|enemy|in|an?|the|that|or|and|of|it|within|can see|area|line|cone"
    r"|sphere|cube|emanation(?: originating from the \w+)?|must|make|succeed on)\b|\W",
    re.I,
)
_NEEDS_MORE = re.compile(r"grappl|swallow|prone|charmed|frightened|incapacitated|attack|damage", re.I)


class _Words:
    """The text of an action that is still to be read, and what was passed over on the way."""

    def __init__(self, text: str) -> None:
        self.rest = text
        self.passed: list[str] = []

    def take(self, pattern: str) -> re.Match[str] | None:
        if found := re.match(pattern, self.rest, re.I):
            self.rest = self.rest[found.end() :]
        return found

    def pass_over(self, text: str) -> None:
        self.passed += [piece for piece in re.split(r"(?<=[.)]), ", text) if _PLACING.sub("", piece)]

    @property
    def unread(self) -> str:
        pieces = (re.sub(r"^[ ,.]*(?:and )?", "", piece).rstrip(" ,.") for piece in (*self.passed, self.rest))
        return " … ".join(filter(None, pieces))


def is_prose(cell: str) -> bool:
    return bool(_PROSE.search(cell))


def entries(cell: str) -> list[tuple[str, str]]:
    """Each title with its sentences. Text before the first title has an empty one."""
    text = "\n".join(plain(re.sub(r"<[^<>]{1,40}>|[*_]", " ", line)) for line in cell.splitlines())
    before, *pieces = _NEXT_ENTRY.split(text.replace(" .", ".").replace(" :", ":"))
    named = [("", before)] * bool(before.strip()) + list(zip(pieces[::2], pieces[1::2], strict=True))
    return [(title, " ".join(body.split())) for title, body in named]


def name_and_uses(title: str) -> tuple[str, Uses | None, str]:
    """A title's name, its uses, and whatever else its brackets say, such as "Bear Form Only"."""
    name, _, remark = title.removesuffix(")").partition(" (")
    remark = re.sub(r"(?i)recharges after an? (short|long)(?: or long)? rest", r"1/\1 rest", remark)
    uses = re.search(r"(?i)recharge[^,;]*|\d+ ?/[^,;]*", remark)
    rest = remark.replace(uses[0], "", 1) if uses else remark
    return attacks.ability_name(name), abilities.read_uses(uses[0]) if uses else None, rest.strip(" ,;")


def read(cell: str, note: Note) -> list[Ability]:
    found: dict[Ability, str] = {}  # each with its text
    named, shared = entries(cell), ""
    routines = [entry for entry in named if entry[0].lower().startswith(MULTIATTACK.lower())]
    for title, body in (entry for entry in named if entry not in routines):
        uses = None
        try:
            name, uses, remark = name_and_uses(title)
            if uses and re.fullmatch(r"[\w ]+ uses one of the following [\w ]+[.:]", body):
                found[Ability(shared := name, uses=uses)] = body
                continue
            words = _Words(body)
            ability = replace(abilities.read(_options(name, words)), uses=uses)
        except Refusal:
            note(f"{title}: {body}".removeprefix(": "))
            if uses:  # the GM plays it, and the bot still counts its uses
                found[Ability(name, uses=uses)] = body
            continue
        if shared and ability.to_hit is None and not uses:  # a dragon's breaths recharge together
            ability = replace(ability, costs=(Cost(1, "uses", shared),))
        found[ability] = body
        if unread := " … ".join(filter(None, (remark, words.unread))):
            note(f"{name}, in part: {unread}")
    joined = multiattack.read(*routines[0], found, note) if routines else []
    for title, body in routines[1:]:
        note(f"{title}: {body}")
    return [*joined, *found]


def _options(name: str, words: _Words) -> Options:
    if to_hit := words.take(_TO_HIT):
        return _attack(Options(name, attacks.to_hit(to_hit[1] or to_hit[2])), words)
    if save := words.take(rf"(.*?)(?:{_SAVE})"):
        targets = words.take(rf"(, [^:]*?)(?=\. {_ON_FAILURE})") if save[4] else None
        around = save[1] + (targets[1] if targets else "")
        if _NEEDS_MORE.search(re.sub(rf"{_BREATHES}[^.]*", "", around)):
            raise Refusal("It depends on something else.")
        words.pass_over(re.sub(r"(?i)(?:it )?must (?:make|succeed on) an? $", "", around))
        return _save(Options(name), f"{save[3] or save[4]} {save[2] or save[5]}", words)
    if heals := words.take(
        rf"[\w ]+ touches [\w ]+\. The target (?:magically )?regains ({_DICE}) hit points"
    ):
        return Options(name, amount=heals[1], heals=True)
    raise Refusal("It is no attack, save or healing.")


def _damage(words: _Words) -> str | None:
    first = words.take(rf"{_PART}(?! (?:at|every|each|of|for|per)\b)")
    if not first:
        return None
    if other := words.take(rf",? or {_PART} (?:if|with|when|in)[^.,]*"):  # with two hands, perhaps
        words.passed.append(other[0])
    parts = [first[0]]
    while more := words.take(rf",? (?:plus|and) ({_DICE} [a-z]+ damage){_ALWAYS}"):
        parts.append(more[1])
    return " plus ".join(parts)


def _attack(options: Options, words: _Words) -> Options:
    reach = words.take(r"(.*?)\bHit: ?") or words.take(rf"(.*?(?:ft|feet|target)\.) (?={_PART})")
    if not reach:
        raise Refusal("It does not say what a hit does.")
    words.pass_over(reach[1])
    options = options._replace(amount=_damage(words))
    trial = _Words(words.rest)
    limit = trial.take(rf"(?:, and |\. |^)(?:{_LIMIT})?{_WHO}")
    save = trial.take(r"must succeed on a DC (\d+) (\w+) saving throw or ")
    against = f"{save[2]} {save[1]}" if save else ""
    if limit and (with_rider := _rider(options, against, trial)):
        words.rest = trial.rest
        words.passed += [limit[1]] * bool(limit[1] and limit[1].lower() != "if the target is a creature")
        words.passed += trial.passed
        return with_rider._replace(save=f"{against} rider" if save else None)
    return options


def _save(options: Options, against: str, words: _Words) -> Options:
    if not words.take(rf",? taking | or (?:takes? )?|\. {_ON_FAILURE}(?:{_WHO}(?:takes )?)?|\. {_WHO}takes "):
        raise Refusal("It does not say what a failure does.")
    taken_first = words.rest
    options = options._replace(amount=_damage(words))
    words.take(r" (?:on a failed save|if \w+ fails?)")
    trial = _Words(words.rest)
    if (words.rest == taken_first or trial.take(rf",? and (?:{_WHO})?")) and (
        with_rider := _rider(options, against, trial)
    ):
        options, words.rest = with_rider, trial.rest
        words.passed += trial.passed
    words.rest, halves = re.subn(_HALF, "", words.rest, count=1, flags=re.I)
    if options.amount and re.search(r"(?i)\bhalf\b[^.]*damage|\bsuccess[^.]*\d[^.]*damage", words.rest):
        raise Refusal("It is not clear what a success does.")
    return options._replace(save=f"{against} {'half' if halves else 'negates'}")


def _rider(options: Options, against: str, words: _Words) -> Options | None:
    """The options with a condition added, or None if the condition or its end can't be read.

    Prone and grappled need no end, since they last until their victim acts.
    """
    condition = words.take(_CONDITION)
    if not condition:
        return None
    name, until = conditions.key(condition[1]), None
    turn = words.take(r" until the (start|end) of (its|the target's|the [\w -]+'s) next turn")
    span = words.take(r" for (\d{1,3}) (round|minute|hour)s?")
    if against and words.take(_REPEATS):
        until = f"save {against}"
        words.passed += [f"it lasts no longer than{span[0].removeprefix(' for')}"] if span else []
    elif turn:
        whose = "its" if turn[2].lower() in ("its", "the target's", "the creature's") else "my"
        until = f"{turn[1]} of {whose} turn"
    elif span:
        until = f"{min(int(span[1]) * _ROUNDS[span[2].lower()], limits.ROUNDS)} rounds"
    is_over = re.match(r"$|\.| ?\(escape|, (?:and|or half)", words.rest)
    return (
        options._replace(rider=name, until=until) if is_over and (until or name in _UNTIL_ESCAPED) else None
    )
