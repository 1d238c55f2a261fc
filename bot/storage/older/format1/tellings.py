"""Format 1 stored a telling as its finished words. Format 2 stores a template that shows the same words."""

import re
from collections.abc import Iterator

from bot.storage.older.format1.cast import LONGEST_NAME, Cast, remember
from bot.storage.older.plain import Json

_LONGEST_TEMPLATE = 2_500
_CACHED = 100
_STARTS = re.compile(r"(?<!\w)\S")
_ENDS = re.compile(r"\S(?!\w)")
_POSSESSIVE = re.compile(r"'s ")
_NUMBERED = re.compile(r" \d")
_LIKE_A_PLACEHOLDER = re.compile(r"(?i)\{(?=(?:name|blow|place|dealer|weapon|fight|saviour|limb)\})")
_NO_PROPER_NAME = re.compile(r"(?i:the|an?|some) .*|.* #?\d+|Some(thing|one)")


def telling(cast: Cast, text: str, bearer: Json, damage_type: str = "") -> Json:
    key = text, bearer["id"], bearer["name"], damage_type
    if max(len(text), len(damage_type), len(bearer["name"])) > _LONGEST_TEMPLATE:
        return {"template": text, "blow": {"types": [damage_type]}}  # too long, so validation will refuse it
    known = cast.tellings.get(key)
    return dict(known or remember(cast.tellings, key, _telling(cast, text, bearer, damage_type), _CACHED))


def _telling(cast: Cast, text: str, bearer: Json, damage_type: str) -> Json:
    blow: Json = {"types": [damage_type]} if damage_type else {}
    spans = dict.fromkeys(_own_names(cast, text, bearer["name"]), "{name}")
    for start, end in _possessors(cast, text):
        name = text[start:end]
        if name != bearer["name"] and blow.get("by", {}).get("name", name) == name:
            blow["by"] = cast.struck(name, bearer["id"], text)
            if _is_shown_unchanged(cast, blow["by"]):
                spans[start, end] = "{dealer}"

    template, done = "", 0
    for (start, end), placeholder in sorted(spans.items()):
        if start >= done:
            template, done = template + _literal(text[done:start]) + placeholder, end
    template += _literal(text[done:])
    return {"template": template if len(template) <= _LONGEST_TEMPLATE else text, "blow": blow}


def _literal(text: str) -> str:
    """Puts an invisible word joiner in typed braces, so that they are not taken for placeholders."""
    return _LIKE_A_PLACEHOLDER.sub("{\u2060", text) if "{" in text else text


def _starts(text: str, first: int, last: int) -> list[int]:
    return [found.start() for found in _STARTS.finditer(text, max(0, first), last + 1)]


def _own_names(cast: Cast, text: str, name: str) -> Iterator[tuple[int, int]]:
    end = 0
    while name and (start := text.find(name, end)) >= 0:
        end = start + len(name)
        if not _STARTS.match(text, start) or not _ENDS.match(text, end - 1) or _NUMBERED.match(text, end):
            continue
        ends = [found.end() for found in _ENDS.finditer(text, end - 1, start + LONGEST_NAME + 1)]
        around = {text[first:last] for first in _starts(text, end - LONGEST_NAME, start) for last in ends}
        if cast.names.keys().isdisjoint(around - {name}):
            yield start, end


def _possessors(cast: Cast, text: str) -> Iterator[tuple[int, int]]:
    """Finds the names of dealers, which format 1 always wrote as in "Troll's fire"."""
    for found in _POSSESSIVE.finditer(text):
        end = found.start()
        starts = [start for start in _starts(text, end - LONGEST_NAME, end) if text[start:end] in cast.names]
        if starts:
            yield starts[0], end


def _is_shown_unchanged(cast: Cast, dealer: Json) -> bool:
    """Whether {dealer} would show the name as it was. For a kind of monster it would show "the troll"."""
    name = dealer["name"]
    if not dealer["id"] or name[0].islower():
        return False
    if not dealer.get("monster"):
        return True
    words = [form for word in re.split(r"[ ,-]", name.lower()) for form in (word, word.removesuffix("s"))]
    return not _NO_PROPER_NAME.fullmatch(name) and cast.kinds.isdisjoint(words)
