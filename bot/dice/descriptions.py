"""What the words after some damage dice say about the blow."""

from itertools import groupby

from msgspec import Struct

from bot.base.text import quote
from bot.dice.arithmetic import Problem
from bot.dice.damage_types import KNOWN, QUALITIES, Word, classify, near_miss, own_type, written_type
from bot.dice.phrases import AS_A_NOTE, refuse_unread, sentence

# Words that ask for more than one plain hit.
_ELSEWHERE = {
    word: hint
    for words, hint in {
        "temp temporary thp": "For temporary HP, use /temp.",
        "heal heals healing": "To restore HP, use /heal.",
        "ongoing persistent per": "For damage in each round, use /effect add.",
        "save saves saving dc": "Give a save in the save option, such as sdf 14.",
        "not no non without": "Write only what the blow is.",
        "ignore ignores ignoring bypass bypasses bypassing resisted resistant resistance vulnerable "
        "vulnerability immune": "The target's defences are applied for you; see /defence add.",
    }.items()
    for word in words.split()
}
_MEANINGFUL = KNOWN.union(QUALITIES, ("critical", "crit", "half", "advantage"))
_INSTRUMENTAL = ("from", "with", "by", "using", "via", "as", "in", "-", ":")


class Description(Struct):
    types: list[str] = []
    qualities: list[str] = []
    flavour: list[str] = []
    critical: bool = False
    half: bool = False


def describe(text: str, known: frozenset[str], *, only_types: bool = False) -> Description:
    """Types come first. From a word such as "to" or "plus" on, the rest is an aside."""
    words = classify(text, known)
    for word in words:
        if word.kind == "other" and not word.insisted:
            refuse_unread(word.text)
            if word.text in _ELSEWHERE:
                raise Problem(
                    f"{quote(word.text)} would change the result. {_ELSEWHERE[word.text]} {AS_A_NOTE}"
                )
    if words and words[0].text in ("and", "&"):
        words[0] = Word("aside", "plus")
    cut = next((place for place, word in enumerate(words) if word.kind == "aside"), len(words))
    found = Description()
    _read_head(found, words[:cut], known, only_types)
    if words[cut:]:
        _read_aside(found, words[cut:])
    if "all" in found.types:
        raise Problem("all is for defences. Name the blow's own type, or none.")
    return found


def _read_head(found: Description, words: list[Word], known: frozenset[str], only_types: bool) -> None:
    words = [word for word in words if word.kind not in ("filler", "mark")]
    typed = any(word.kind == "type" for word in words)
    runs: list[Word] = []
    for (kind, insisted), group in groupby(words, lambda word: (word.kind, word.insisted)):
        run = list(group)
        runs += [Word(kind, " ".join(word.text for word in run), insisted)] if kind == "other" else run
    for place, word in enumerate(runs):
        beside = [*runs[max(0, place - 1) : place], *runs[place + 1 : place + 2]]
        if word.kind == "or":
            raise Problem("a hit needs to know its type. Choose one, or join them with and if it is both.")
        if word.kind == "type":
            if found.types and [w.kind for w in beside] == ["type", "other"]:  # piercing ice knife
                raise Problem(f"if it is {word.text} damage too, join the types with and. {AS_A_NOTE}")
            found.types.append(word.text)
        elif word.kind != "other":
            _read_keyword(found, word)
        elif not typed or (word.insisted and not any(w.kind == "type" and w.insisted for w in beside)):
            found.types.append(own_type(word.text, known, insisted=word.insisted))
        elif any(w.kind == "and" for w in beside) and not any(w.kind == "type" for w in beside):
            if only_types:
                found.types.append(own_type(word.text, known, insisted=False))
            elif " " not in word.text or any(w.text in ("and", "&") for w in beside):
                own = written_type(own_type(word.text, known, insisted=False))
                raise Problem(f"is {quote(word.text)} a damage type? If so, write {own}. {AS_A_NOTE}")
            else:
                _read_flavour(found, word.text)
        else:
            _read_flavour(found, word.text)


def _read_keyword(found: Description, word: Word) -> None:
    if word.kind == "quality":
        found.qualities.append(word.text)
    found.critical |= word.kind == "critical"
    found.half |= word.kind == "half"


def _read_flavour(found: Description, text: str) -> None:
    for word in text.split():
        if len(word) > 3 and (meant := near_miss(word, _MEANINGFUL, stems=False)):
            raise Problem(f"I don't know {quote(word)}. Did you mean {meant}? {AS_A_NOTE}")
    found.flavour.append(text)


def _read_aside(found: Description, words: list[Word]) -> None:
    opening = words[0].text
    said = [word for word in words if word.kind not in ("filler", "mark", "aside", "and")]
    if any(word.kind in ("critical", "half") for word in said):
        if any(word.kind in ("critical", "half") for word in said[:-1]) or any(
            word.text in ("on", "if", "when", "unless") for word in words
        ):
            raise Problem(f"put crit or half right after the dice, if it applies to this hit. {AS_A_NOTE}")
        _read_keyword(found, last := said.pop())
        words = [word for word in words if word is not last] if said else []
    if opening in _INSTRUMENTAL:
        found.qualities += [word.text for word in said if word.kind == "quality"]
    found.types += [word.text for word in said if word.kind == "type" and word.insisted]
    named = [word.text for word in said if word.kind == "type"]
    if named and not found.types and opening not in ("plus", "+"):
        if opening not in _INSTRUMENTAL or any(word.kind in ("other", "or") for word in said):
            raise Problem(f"if the damage is {named[0]}, put that word right after the dice. {AS_A_NOTE}")
        found.types += named
    else:
        found.flavour.append(sentence(word.text for word in words))
