"""Finding the topic of the rules that someone asks about."""

from bot import tables
from bot.base.errors import Refusal
from bot.base.text import fold, listed, quote
from bot.model.settings import RulesName


def under(rules: RulesName | None) -> list[str]:
    return [name for name, topic in tables.topics().items() if not rules or topic.only_under in (None, rules)]


def find(typed: str, rules: RulesName | None) -> str:
    """By its name or an everyday word for it, else its title, else the one that uses the word most."""
    key = fold(typed[:100].replace("-", " "))

    def closeness(name: str) -> tuple[bool, bool, bool, int]:
        topic = tables.topics()[name]
        called = (name.replace("-", " "), *topic.keywords)
        uses = sum(f"{rule.id.replace('-', ' ')} {rule.text}".lower().count(key) for rule in topic.rules)
        exact = key in called or key.removesuffix("s") in called
        return exact, any(word.startswith(key) for word in called), key in fold(topic.title), uses

    best = max([*under(rules), *tables.topics()], key=closeness)
    if not key or not any(closeness(best)):
        raise Refusal(f"No rule mentions {quote(typed)}. The topics are {listed(under(rules), most=25)}.")
    return best
