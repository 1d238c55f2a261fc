"""Keeps a character in play at one table of a server at a time.

A bring is an ordinary action at the new table, with an undo step. The old table gets a log entry and no
step, in the same transaction, and its sheet is frozen. So only the new table can undo a bring, and doing so
thaws the old sheet exactly as it was left.
"""

import asyncio
import time
from collections import Counter
from collections.abc import AsyncIterator, Collection
from contextlib import AsyncExitStack, asynccontextmanager
from sqlite3 import Connection
from typing import NamedTuple

from msgspec.structs import replace

from bot.base.errors import Refusal
from bot.model.campaign import Campaign
from bot.model.creature import Creature
from bot.model.events import Arrived, Departed, Entry, Event
from bot.service.campaign_store import CampaignStore
from bot.service.invocation import Invocation
from bot.storage import campaigns, log, parts, veterans
from bot.storage.campaigns import Change, Job, Stored

_locks: dict[int, asyncio.Lock] = {}
_wanting = Counter[int]()  # by server, how many hold its lock or wait for it


@asynccontextmanager
async def one_at_a_time(guild: int) -> AsyncIterator[None]:
    """Holds a server's lock. Only its holder may hold several campaigns at once, which prevents deadlock."""
    _wanting[guild] += 1
    try:
        async with _locks.setdefault(guild, asyncio.Lock()):
            yield
    finally:
        _wanting[guild] -= 1
        if not _wanting[guild]:
            del _wanting[guild], _locks[guild]


def identity_of(guild: int, campaign: int, creature: Creature) -> str:
    return veterans.identity(guild, campaign, creature.id, creature.identity)


class Sheet(NamedTuple):
    """A character as one table has them."""

    table: Stored
    creature: Creature

    @property
    def seal(self) -> str:
        """A digest of the sheet. Any change alters it, except the character's leaving or coming back."""
        rules = self.table.campaign.settings.rules
        return veterans.digest(self.table.id, rules, replace(self.creature, identity="", gone_to=""))


def sheets_at(guild: int, table: Stored, identity: str) -> list[Sheet]:
    characters = [creature for creature in table.campaign.creatures.values() if not creature.monster]
    return [Sheet(table, each) for each in characters if identity_of(guild, table.id, each) == identity]


class OtherTables:
    """The other tables that have sheets of some characters, locked, and the changes to be made there."""

    def __init__(self, invocation: Invocation, here: Stored, held: list[Stored]) -> None:
        self._invocation, self._name = invocation, here.campaign.name
        self._held = held
        self._changed = {table.id: table for table in held}
        self._events: dict[int, list[Event]] = {}

    def sheets(self, identity: str) -> list[Sheet]:
        guild = self._invocation.guild
        return [sheet for table in self._changed.values() for sheet in sheets_at(guild, table, identity)]

    def in_play(self, identity: str) -> Sheet | None:
        return next((sheet for sheet in self.sheets(identity) if not sheet.creature.gone_to), None)

    def take(self, sheet: Sheet) -> None:
        self._change(sheet, self._name, Departed(sheet.creature.who, self._name))

    def give_back(self, sheet: Sheet) -> None:
        self._change(sheet, "", Arrived(sheet.creature.who, self._name, again=True))

    def _change(self, sheet: Sheet, gone_to: str, event: Event) -> None:
        table = self._changed[sheet.table.id]
        identity = identity_of(self._invocation.guild, table.id, sheet.creature)
        changed = {sheet.creature.id: replace(sheet.creature, identity=identity, gone_to=gone_to)}
        after = replace(table.campaign, creatures=table.campaign.creatures | changed)
        self._changed[table.id] = replace(table, campaign=after)
        self._events.setdefault(table.id, []).append(event)

    def save(self, db: Connection) -> None:
        for table in self._held:
            if events := self._events.get(table.id):
                after, asker = self._changed[table.id].campaign, self._invocation
                seat = after.seats.get(asker.user, 0)
                entry = Entry(table.last_number + 1, int(time.time()), seat, asker.command, tuple(events))
                difference = parts.between(table.campaign, after)._replace(step=None)
                campaigns.save(db, table, Change(after, difference, log.row_of(entry)), table.home)


@asynccontextmanager
async def other_tables(
    store: CampaignStore, invocation: Invocation, here: Stored, identities: Collection[str]
) -> AsyncIterator[OtherTables]:
    """Locks the other tables that have these characters. Call it inside `one_at_a_time`."""
    found = await store.database.call(veterans.in_server, invocation.guild, invocation.user)
    keys = {each.campaign for each in found if each.identity in identities} - {here.id}
    async with AsyncExitStack() as stack:
        held = [await stack.enter_async_context(store.rewrite(key)) for key in sorted(keys)]
        yield OtherTables(invocation, here, [table for table in held if table])


async def part_from_namesakes(store: CampaignStore, guild: int, imported: Campaign) -> None:
    """An imported campaign's character becomes a separate one, if the original is in play in this server."""
    taken = {
        each.identity for each in await store.database.call(veterans.in_server, guild, 0) if each.in_play
    }
    for creature in imported.creatures.values():
        if creature.identity and not creature.gone_to:
            if creature.identity in taken:
                creature.identity, creature.lineage = "", ()
            taken.add(creature.identity)


class Reversal:
    """Works out the changes that an undo or a redo needs at the server's other tables."""

    def __init__(self, here: Stored, *, redo: bool) -> None:
        self._here, self._redo = here, redo
        self._arrivals: list[tuple[Creature, Arrived]] = []
        self._entering: set[int] = set()  # characters whom a step puts in play
        self._after = here.campaign

    def note(self, entry: Entry, before: Campaign, after: Campaign) -> None:
        """Records one step of the undo or redo. Call it for each step, in the order that they are taken."""
        self._after = after
        for key, old in before.creatures.items():
            new = after.creatures.get(key)
            arrives = self._redo and (not new or not new.gone_to)  # or is deleted again
            if old.gone_to and new != old and not arrives:
                raise Refusal(
                    f"That action concerns {old.name}, who has since left for {old.gone_to}, so it has to "
                    "stand. Correct it by hand where they play now."
                )
        for key, new in after.creatures.items():
            was = before.creatures.get(key)
            if not new.monster and (not was or (was.gone_to, was.identity) != (new.gone_to, new.identity)):
                self._entering.add(key)
        with_them = after if self._redo else before
        for event in entry.events:
            if isinstance(event, Arrived) and event.seal:
                self._arrivals.append((with_them.creatures[event.who.id], event))

    @asynccontextmanager
    async def at_other_tables(
        self, store: CampaignStore, invocation: Invocation
    ) -> AsyncIterator[Job | None]:
        """Yields the write for the other tables, to run in the same transaction. Hold this campaign first."""
        guild, here = invocation.guild, self._here
        entering = {
            identity_of(guild, here.id, creature): creature
            for key in self._entering
            if (creature := self._after.creatures.get(key)) and not creature.gone_to
        }
        if not entering and not self._arrivals:
            yield None
            return
        if _wanting[guild]:  # waiting could deadlock, since they may need this campaign
            raise Refusal("A character is changing tables just now, so nothing changed. Try again.")
        identities = {*entering, *(creature.identity for creature, _ in self._arrivals)}
        async with one_at_a_time(guild), other_tables(store, invocation, here, identities) as others:
            for creature, arrival in self._arrivals:
                self._hand_over(others, creature, arrival)
            for identity, creature in entering.items():
                if playing := others.in_play(identity):
                    raise Refusal(
                        f"{creature.name} is in play at {playing.table.campaign.name} now, and can't be at "
                        "two tables. Use /character bring."
                    )
            yield others.save

    def _hand_over(self, others: OtherTables, creature: Creature, arrival: Arrived) -> None:
        left = next((each for each in others.sheets(creature.identity) if each.seal == arrival.seal), None)
        if left:
            (others.take if self._redo else others.give_back)(left)
        elif self._redo:
            raise Refusal(
                f"{creature.name} has changed since then. Use /character bring to get them as they are."
            )
        else:
            raise Refusal(
                f"{arrival.table} no longer has {creature.name} as they left, so undoing that could "
                "lose them. Use /character bring at the table where they should be."
            )
