"""What format 1 left unsaid about a campaign's creatures, gathered from its log in order."""

from itertools import islice
from typing import Any, TypeVar

from msgspec import Struct

from bot.base import limits
from bot.model.fields import CreatureRef
from bot.storage.exports.validation import checked

Json = dict[str, Any]
K = TypeVar("K")
V = TypeVar("V")

NEVER = 2**62
LONGEST_NAME = limits.NAME_LENGTH + 5
_REMEMBERED = 4_000  # of each kind of fact, so that a long log takes little memory


class Member(Struct, gc=False):
    monster: bool = False
    temp: int = 0
    # The number of the entry in which each first happened.
    seen_at: int = NEVER
    renamed_at: int = NEVER
    removed_at: int = NEVER


def remember(facts: dict[K, V], key: K, value: V, most: int = _REMEMBERED) -> V:
    if len(facts) >= most and key not in facts:
        for oldest in list(islice(facts, most // 2)):
            del facts[oldest]
    facts[key] = value
    return value


class Cast:
    def __init__(self) -> None:
        self.names: dict[str, Json] = {}  # the last that the players knew by each
        self.last_known: list[tuple[int, CreatureRef]] = []  # with the entry that removed each
        self.tellings: dict[tuple[str, int, str, str], Json] = {}  # each undo step repeats them
        self.check_dice = self.standing_check_dice = "1d20"
        self._present: dict[int, Member] = {}
        self._others: dict[int, Member] = {}
        self._dealers: dict[int, Json] = {}

    def expect(self, creature: Json) -> None:
        """One that is still in the campaign. Call this before the log is read."""
        self._present[creature["id"]] = Member(bool(creature.get("monster")))

    def member(self, key: int) -> Member:
        return self._present.get(key) or self._others.get(key) or remember(self._others, key, Member())

    def who(self, who: Json) -> Json:
        member = self.member(who["id"])
        if member.monster or who.get("sight", "open") != "open":
            who["monster"] = member.monster = True
        return who

    def sighted(self, who: Json) -> None:
        if who.get("sight") != "hidden" and len(who["name"]) <= LONGEST_NAME:
            remember(self.names, who["name"], who)

    def removed(self, who: Json, number: int) -> None:
        """As `roster.remove` does."""
        member = self.member(who["id"])
        member.removed_at = number
        if member.renamed_at < NEVER or (
            member.monster and member.seen_at < NEVER and who.get("sight") != "seen"
        ):
            self.last_known.append((number, checked(who, CreatureRef, f"log[{number - 1}]")))

    def strikes(self, name: str, victim: int) -> Json:
        """Whoever has that name now, or else free text."""
        dealer = self.names.get(name)
        if not dealer or self.member(dealer["id"]).removed_at < NEVER:
            self.sighted(dealer := {"id": 0, "name": name[:LONGEST_NAME]})
        return remember(self._dealers, hash((victim, name)), dealer)

    def struck(self, name: str, victim: int, telling: str = "") -> Json:
        """Whoever had that name when it struck, since names such as Goblin 1 are used again."""
        told = hash((victim, name, telling) if telling else (victim, name))
        dealer = self._dealers.get(told) or self._dealers.get(hash((victim, name)))
        return remember(self._dealers, told, dealer or self.strikes(name, victim))
