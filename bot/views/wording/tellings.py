"""Filling in a telling with what is known of its blow."""

import re
from collections.abc import Callable

from bot import tables
from bot.model.fields import CreatureRef
from bot.model.narration import OF_A_WEAPON, PLACEHOLDER, ability_name
from bot.model.stories import Battle, Blow, Telling

Known = Callable[[CreatureRef], CreatureRef]

_COPY_NUMBER = re.compile(r"(?<=\S) #?\d+$")
_ARTICLE = re.compile(r"(the|an?|some) (?=\S)", re.IGNORECASE)
_TAKES_AN = re.compile(r"(?!uni|eu|one\b)[aeiou]|hono|hour|heir", re.IGNORECASE)
_POSSESSIVE = re.compile(r"^.*(['’]s|s['’]) ")
_PLURAL = re.compile(r"[^sua'’]s$")
_SENTENCE_START = re.compile(r"(^|[.!?][\"'”’]?\s|\n)[\s\"'“‘]*$")


def told(telling: Telling, bearer: CreatureRef, known: Known) -> str:
    blow = telling.blow
    weapon = tables.narration().blows.weapon(blow)
    # A typed telling may ask for a fact that nobody knows, so each has a stand-in.
    words = {
        "name": called(known(bearer), definite=True),
        "blow": _blow(blow, known),
        "limb": telling.place or "limb",
        "place": telling.place or "body",
        "dealer": called(known(blow.by)) if blow.by else "someone",
        "weapon": weapon.noun if weapon else "weapon",
        "fight": _in_a_sentence(battle_name(blow.battle, known)) or "the fight",
        "saviour": called(known(blow.saviour)) if blow.saviour else "someone",
    }

    def fill(found: re.Match[str]) -> str:
        word = words.get(found[1][:1].lower() + found[1][1:])
        if word is None:
            return found[0]
        capital = found[1][0].isupper() or _SENTENCE_START.search(telling.template[: found.start()])
        return word[0].upper() + word[1:] if capital else word

    # One pass, so that braces in a name stay braces.
    return PLACEHOLDER.sub(fill, telling.template)[:2_000]


def called(who: CreatureRef, *, definite: bool = False) -> str:
    """As the middle of a sentence has it: "Wren", "the troll", or for one of several, "a goblin"."""
    if who.id and not who.monster:
        return who.name
    name, copies = _COPY_NUMBER.subn("", who.name)
    if article := _ARTICLE.match(name):
        rest = name[article.end() :]
        return article[0].lower() + (_lowered(rest) if _is_a_kind(rest) else rest)
    if copies:
        kind = _lowered(name)
        return f"{'the' if definite else 'an' if _TAKES_AN.match(kind) else 'a'} {kind}"
    if _is_a_kind(name) or (not who.id and _is_a_thing(name)):
        return f"the {_lowered(name)}"
    return name.lower() if name in ("Something", "Someone") else name


def battle_name(battle: Battle | None, known: Known) -> str:
    if battle is None:
        return ""
    return battle.name or (f"the fight with {called(known(battle.foe))}" if battle.foe else "")


def _in_a_sentence(fight: str) -> str:
    """ "Battle of the Mill" needs an article after "since", where "Red Ford" does not."""
    if article := _ARTICLE.match(fight):
        return article[0].lower() + fight[article.end() :]
    return f"the {fight}" if _last_word(fight) in tables.nouns().fights else fight


def _head(name: str) -> str:
    """The words that say what something is: "Cultist" in "Cultist of Orcus"."""
    return re.split(r" (?:of|at|in|on|with|from|for) | \(|,", name, maxsplit=1)[0]


def _last_word(name: str) -> str:
    return _head(name).rpartition(" ")[2].rpartition("-")[2].lower()


def _is_a_kind(name: str) -> bool:
    nouns, words = tables.nouns(), _head(name).lower().split()
    named = "the" in words or _POSSESSIVE.match(name) or nouns.titles.intersection(words[:-1][:1])
    return not named and not nouns.kinds.isdisjoint({_last_word(name), _last_word(name).removesuffix("s")})


def _is_a_thing(text: str) -> bool:
    """Whether free text with no article wants one."""
    if text.lower().startswith(("some", "his ", "her ", "their ", "my ")) or _POSSESSIVE.match(text):
        return False
    last = _last_word(text)
    return text[0].islower() or not tables.nouns().things.isdisjoint({last, last.removesuffix("s")})


def _lowered(kind: str) -> str:
    """Words that we do not know keep their capitals, as in "Thayan wizard", but for the last."""
    nouns, head = tables.nouns(), _head(kind)
    *before, last = head.split(" ")
    common = (nouns.kinds, nouns.qualities, nouns.things)
    words = [
        w.lower() if any(w.lower().rpartition("-")[2] in known for known in common) else w for w in before
    ]
    return " ".join([*words, last.lower()]) + kind[len(head) :]


def _blow(blow: Blow, known: Known) -> str:
    """Always singular, since tellings put a verb after it."""
    noun = _noun(blow)
    if blow.by is None:
        return f"the {noun}"
    by = known(blow.by)
    dealer = called(by)
    if dealer == "something":
        return f"the {noun} from nowhere"
    if _PLURAL.search(_last_word(dealer)) and not dealer[0].isupper():
        return f"the {noun} from {dealer}"
    is_somebody = (
        by.id or _last_word(dealer) in tables.nouns().kinds or dealer.istitle() or dealer == "someone"
    )
    return f"{dealer}'s {noun}" if is_somebody else re.sub("^an? ", "the ", dealer)


def _noun(blow: Blow) -> str:
    narration = tables.narration()
    ability = _POSSESSIVE.sub("", ability_name(blow))
    weapon, damage = narration.blows.weapon(blow), narration.blows.damage(blow)
    if weapon and weapon.harm in OF_A_WEAPON and damage and damage.harm not in OF_A_WEAPON:
        return damage.noun  # the tellings are of the spider's poison, not of its bite
    if weapon:
        *before, last = ability.lower().split()
        # A bow's qualities are not its arrow's.
        return " ".join([*before, weapon.noun]) if last.startswith(weapon.noun) else weapon.noun
    vague = ability.lower() in narration.blows.vague or not any(map(str.isalpha, ability))
    if not vague and not _PLURAL.search(_last_word(ability)):
        name = ability.removeprefix("The ")
        return name.lower() if " " in name and name[1:].islower() else name  # Chill touch, but Mind Blast
    if damage:
        return damage.noun
    return f"{blow.types[0]} blow" if blow.types else "blow"
