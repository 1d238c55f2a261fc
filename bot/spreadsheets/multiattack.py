"""Reads a Multiattack's sentence. Of several choices, the first is the usual action."""

import re
from collections.abc import Mapping

from bot.base.text import listed
from bot.model.abilities import MULTIATTACK, Ability, Repeat
from bot.spreadsheets.routines import Note

_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_COUNTS = {word: n for n, word in enumerate(_NUMBERS, 1)}
_COUNTS |= {"once": 1, "twice": 2, "a": 1} | {str(n): n for n in range(1, 11)}
_COUNT = "|".join(_COUNTS)
_SENTENCE = re.compile(
    rf"(?P<before>.*?)(?:\b(?:makes?|attacks) (?:either )?|^|(?=uses [^.]* and makes ))"
    rf"(?P<list>(?:{_COUNT}|uses) [^.]*)\.?(?P<after>.*)"
)
_TOTAL = re.compile(rf"^({_COUNT}) (?:\w+ )?attacks ?[-:,] ?(?=(?:{_COUNT}) )")
_ANOTHER_CHOICE = re.compile(rf"[-,; ]+or (?:\w+ )?(?:makes|uses|can|{_COUNT}) .*")
_FILLER = re.compile(r"\b(?:attacks?|melee|ranged|weapon|other|with|using|to|its|his|her|their|the|an?)\b")


def read(title: str, body: str, among: Mapping[Ability, str], note: Note) -> list[Ability]:
    """The Multiattack, if any can be read. `among` are the creature's other actions, each with its text."""
    sentence = _SENTENCE.fullmatch(re.sub(r",(?: either)? (using|with)", r" \1", body.lower()))
    if not sentence:
        note(f"{title}: {body}")
        return []
    first = _ANOTHER_CHOICE.sub("", sentence["list"])
    total = _TOTAL.match(first)
    pieces = re.split(r",? and |, ", _TOTAL.sub("", first))
    parts = [part for piece in pieces if (part := _part(piece, among, sentence["list"]))]
    is_whole = (
        len(parts) == len(pieces)
        and (not total or _COUNTS[total[1]] == sum(part.times for part in parts))
        and not (sentence["after"] or "(" in title)
        and not re.search(r"\b(?:or|if|uses?|form|while|when)\b", sentence["before"])
        and not re.search(r"\bor\b", sentence["list"])
    )
    if not parts:
        note(f"{title}: {body}")
    elif not is_whole:
        note(f"{title}, read as {listed(part.written for part in parts)}: {body}")
    return [Ability(MULTIATTACK, makes=tuple(parts))] if parts else []


def _part(piece: str, among: Mapping[Ability, str], sentence: str) -> Repeat | None:
    if made := re.fullmatch(rf"(?:it )?(?:makes )?({_COUNT}) (.*?)(?: or .*)?", piece):
        count, phrase = made[1], made[2]
    elif used := re.fullmatch(r"(?:it )?uses (?!either)(.*?)(?: (twice))?(?: or .*)?", piece):
        count, phrase = used[2] or "once", used[1]
    else:
        return None
    if wanted := _stems(_FILLER.sub(" ", phrase)):
        fitting = [each for each in among if each.outcomes and wanted <= _stems(each.name)]
        fitting.sort(key=lambda each: wanted != _stems(each.name))
    else:  # "two melee attacks": the first of that kind, but not one that the sentence goes on to limit
        kind = "ranged" if "ranged" in phrase else "melee" if "melee" in phrase else ""
        rolled = [each for each in among if each.to_hit is not None and not each.is_limited]
        fitting = [each for each in rolled if kind in among[each][:30].lower()]
        fitting.sort(key=lambda each: _stems(each.name) <= _stems(sentence))
    return Repeat(fitting[0].name, _COUNTS[count]) if fitting else None


def _stems(text: str) -> set[str]:
    """The words without their endings, so that "claws" matches Claw and "hooves" matches Hoof."""
    return {re.sub(r"(?:ves|fe?|e?s|e)$", "", word) for word in re.findall(r"[^\W\d]+", text.lower())}
