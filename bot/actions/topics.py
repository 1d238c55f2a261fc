"""Finding the topic of the rules that someone asks about."""

from bot import tables
from bot.base.errors import Refusal
from bot.base.text import fold, listed, quote
from bot.model.settings import RulesName


def under(rules: RulesName | None) -> list[str]:
    return [name for name, topic in tables.topics().items() if not rules or topic.only_under in (None, rules)]


def find(typed: str, rules: RulesName | None) -> str:
    """By its name or an everyday word for it, else its title, else the one that uses the word most.

    Of two that fit as well, the one for the rules in play.
    """
    key = fold(typed[:100].replace("-", " "))
    in_play = under(rules)

    def closeness(name: str) -> tuple[bool, bool, bool, bool, bool, int]:
        topic = tables.topics()[name]
        called = (name.replace("-", " "), *topic.keywords)
        uses = sum(f"{rule.id.replace('-', ' ')} {rule.text}".lower().count(key) for rule in topic.rules)
        exact = key in called or key.removesuffix("s") in called
        begun = any(word.startswith(key) for word in called)
        return exact, begun, key in fold(topic.title), uses > 0, name in in_play, uses

    best = max(tables.topics(), key=closeness)
    if not key or not any(closeness(best)[:4]):
        raise Refusal(f"No rule mentions {quote(typed)}. The topics are {listed(in_play, most=25)}.")
    return best
