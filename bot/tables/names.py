"""What a name stands for: a kind of creature, a thing, or someone in particular."""

import re

from bot.model.fields import CreatureRef
from bot.model.stories import is_free_text
from bot.tables import nouns

ARTICLE = re.compile(r"(the|an?|some) (?=\S)", re.IGNORECASE)
POSSESSIVE = re.compile(r"^.*(['’]s|s['’]) ")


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


def is_somebody(who: CreatureRef) -> bool:
    """Whether this is a creature, or free text that names a person or a kind of creature, and not a thing."""
    if who.name.lower() in ("something", "someone"):
        return False
    if not is_free_text(who) or ends_in(who.name, nouns().kinds):
        return True
    if ends_in(who.name, nouns().things):
        return False
    return not without_article(who.name)[0].islower()
