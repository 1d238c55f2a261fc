"""Filling in a telling with what is known of its blow."""

import re
from collections.abc import Callable

from bot import tables
from bot.model.blows import OF_A_WEAPON, VAGUE, ability_name
from bot.model.fields import CreatureRef
from bot.model.narration import PLACEHOLDER
from bot.model.stories import Battle, Blow, Telling, is_free_text
from bot.tables import names
from bot.tables.names import ARTICLE, POSSESSIVE

Known = Callable[[CreatureRef], CreatureRef]

_COPY_NUMBER = re.compile(r"(?<=\S) #?\d+$")
_TAKES_AN = re.compile(r"(?!uni|eu|one\b)[aeiou]|hono|hour|heir", re.IGNORECASE)
_RULERS = frozenset({"king", "queen", "lord"})  # there is only one, so "the Troll King" keeps its capitals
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
        "fight": fight_called(blow.battle, known) or "the fight",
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
    """A name for the middle of a sentence: "Wren", "the troll", or for one of several, "a goblin"."""
    if is_free_text(who):
        return _as_typed(who.name)
    if not who.monster:
        return who.name
    name, copies = _COPY_NUMBER.subn("", who.name)
    if ARTICLE.match(name):
        return _as_typed(name)
    if copies:
        return f"the {_lowered(name)}" if definite else indefinite(_lowered(name))
    if names.is_a_kind(name):
        return f"the {name if names.last_word(name) in _RULERS else _lowered(name)}"
    return name.lower() if name.lower() in names.UNKNOWN else name


def _as_typed(name: str) -> str:
    """A name keeps its letters. A known kind or thing gains "the", and a thing loses its capitals."""
    if article := ARTICLE.match(name):
        return article[0].lower() + name[article.end() :]
    if name.lower() in names.UNKNOWN:
        return name.lower()
    if name.lower().startswith(("his ", "her ", "their ", "my ")) or POSSESSIVE.match(name):
        return name
    if names.is_a_thing(name):
        return f"the {_lowered(name)}"
    return f"the {name}" if names.is_a_kind(name) else name


def indefinite(noun: str) -> str:
    """The noun with "a" or "an" before it, unless it is plural."""
    if names.PLURAL.search(names.last_word(noun)):
        return noun
    return f"{'an' if _TAKES_AN.match(noun) else 'a'} {noun}"


def battle_name(battle: Battle | None, known: Known) -> str:
    """Its own name, or else its foe's. A numbered monster stands for all of its kind."""
    if battle is None or battle.name or not battle.foe:
        return battle.name if battle else ""
    foe = known(battle.foe)
    if foe.monster and _COPY_NUMBER.search(foe.name):
        return f"the fight with the {names.plural_of(called(foe))}"
    return f"the fight with {called(foe)}"


def fight_called(battle: Battle | None, known: Known) -> str:
    """A fight's name for the middle of a sentence: "Red Ford", but "the Battle of the Mill"."""
    fight = battle_name(battle, known)
    if article := ARTICLE.match(fight):
        return article[0].lower() + fight[article.end() :]
    return f"the {fight}" if names.last_word(fight) in tables.nouns().fights else fight


def _lowered(kind: str) -> str:
    """The kind in lower case, except for unknown words before the last, as in "Thayan wizard"."""
    nouns, head = tables.nouns(), names.head(kind)
    *before, last = head.split(" ")
    common = (nouns.kinds, nouns.qualities, nouns.things)
    words = [
        w.lower() if any(w.lower().rpartition("-")[2] in known for known in common) else w for w in before
    ]
    return " ".join([*words, last.lower()]) + kind[len(head) :]


def _blow(blow: Blow, known: Known) -> str:
    """The words for {blow}. They are always singular, since tellings put a verb after them."""
    noun = _noun(blow)
    if blow.by is None:
        return f"the {noun}"
    by = known(blow.by)
    dealer = called(by)
    if dealer == "something":
        return f"the {noun} from nowhere"
    somebody = names.is_somebody(by) or dealer == "someone"
    if somebody and noun == VAGUE:
        noun = "attack"  # true of a bite, an arrow or a spell, as "blow" is not
    if somebody and noun in dealer.split():
        return f"the {noun}"  # not "the fire cultist's fire"
    if names.is_plural(dealer):
        return f"the {noun} from {dealer}"
    return f"{dealer}'s {noun}" if somebody else re.sub("^an? ", "the ", dealer)


def _noun(blow: Blow) -> str:
    """The weapon, the ability or the kind of damage, whichever is the first that is known."""
    blows = tables.narration().blows
    ability = POSSESSIVE.sub("", ability_name(blow)) if blows.is_named(blow) else ""
    weapon, damage = blows.weapon(blow), blows.damage(blow)
    if weapon:
        *before, last = ability.lower().split() or [""]
        is_solid = not before or not blows.solid.isdisjoint(blow.types)  # a "Grave bolt" is not
        if is_solid and weapon.harm in OF_A_WEAPON and damage and damage.harm not in OF_A_WEAPON:
            return damage.noun  # the telling was chosen for the spider's poison, not for its bite
        # "Rusty Axe" keeps its adjective, but a "Heavy Crossbow" does not shoot a heavy bolt.
        return " ".join([*before, weapon.noun]) if last.startswith(weapon.noun) else weapon.noun
    if ability and not names.PLURAL.search(names.last_word(ability)):
        name = ability.removeprefix("The ")
        return name.lower() if " " in name and name[1:].islower() else name  # Chill touch, but Mind Blast
    return damage.noun if damage else VAGUE
