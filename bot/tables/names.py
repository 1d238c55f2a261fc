"""What a name stands for: a kind of creature, a thing, or someone in particular."""

import re

from bot.model.fields import CreatureRef
from bot.model.stories import is_free_text
from bot.tables import narration, nouns

ARTICLE = re.compile(r"(the|an?|some) (?=\S)", re.IGNORECASE)
POSSESSIVE = re.compile(r"^.*(['’]s|s['’]) ")
PLURAL = re.compile(r"[^sua'’]s$")
_PLURAL_ENDINGS = {
    r"(?<=folk|fish|deer|drow)$|(?<=sheep|spawn)$|(?<=\belk)$": "",
    r"(?:(?<=l|r)|(?<=thie))f$": "ves",
    r"(?<!hu)(?<!sha)man$": "men",
    r"(?<![aeou])y$": "ies",
    r"(?<=\bm|\bl)ouse$": "ice",
    r"(?:(?<=s|x|z)|(?<=ch|sh))(?<!arch)$": "es",
}
UNKNOWN = ("something", "someone")
_ARMED = re.compile(
    r"(.+?)(?:['’]s|(?<=s)['’]|,? with(?: (?:an?|the|his|her|its|their))?) (.+)", re.IGNORECASE
)


def without_article(name: str) -> str:
    return name[article.end() :] if (article := ARTICLE.match(name)) else name


def head(name: str) -> str:
    """The words that say what something is: "Cultist" in "Cultist of Orcus"."""
    return re.split(r" (?:of|at|in|on|with|from|for) | \(|,", name, maxsplit=1)[0]


def last_word(name: str) -> str:
    return head(name).rpartition(" ")[2].rpartition("-")[2].lower()


def ends_in(name: str, words: frozenset[str]) -> bool:
    """Whether the name's last word, or the singular of that word, is one of these."""
    last = last_word(name)
    return last in words or last.removesuffix("s") in words


def is_a_kind(name: str) -> bool:
    """Whether the name is a kind of creature, as "Cave Troll" is and "Grub the Troll" is not."""
    words = head(name).lower().split()
    named = "the" in words or POSSESSIVE.match(name) or nouns().titles.intersection(words[:-1][:1])
    return not named and ends_in(name, nouns().kinds)


def is_a_thing(name: str) -> bool:
    """Whether typed words are a known thing, such as a trap. A weapon with a capital, as Pike, is a name."""
    words = name.split()
    if ends_in(name, nouns().kinds) or (words[1:] and words[0].lower() in nouns().titles):
        return False
    is_a_weapon = words[-1].islower() and narration().blows.weapon_called(head(name))
    return bool(is_a_weapon) or ends_in(name, nouns().things)


def is_somebody(who: CreatureRef) -> bool:
    """Whether this is a creature, or any typed words but a known thing."""
    return who.name.lower() not in UNKNOWN and not (is_free_text(who) and is_a_thing(who.name))


def is_plural(name: str) -> bool:
    """Whether the name is of several, as "the orcs" is and "james" is not."""
    last = last_word(name)
    is_common = last[:-1] in nouns().kinds | nouns().things or (ARTICLE.match(name) and name.islower())
    return last in nouns().plurals or bool(is_common and PLURAL.search(last))


def plural_of(called: str) -> str:
    """A kind's plural, without its article: "a cultist of Orcus" gives "cultists of Orcus"."""
    kind = without_article(called)
    if is_plural(kind) or (PLURAL.search(last_word(kind)) and last_word(kind) not in nouns().kinds):
        return kind
    noun = head(kind)
    irregular = (re.sub(end, plural, noun) for end, plural in _PLURAL_ENDINGS.items() if re.search(end, noun))
    return next(irregular, f"{noun}s") + kind[len(noun) :]


def read_by(typed: str) -> tuple[str, str]:
    """The dealer and the weapon in what was typed as `by`: "Grukk's axe" is Grukk, with an axe."""
    armed = _ARMED.fullmatch(typed)
    if armed and (is_a_thing(armed[2]) or narration().blows.weapon_called(armed[2])):
        return armed[1], armed[2]
    return typed, ""
