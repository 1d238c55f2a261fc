"""Campaigns in memory, and the lock on each."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary

from cachetools import LRUCache

from bot.base import limits
from bot.base.errors import Refusal
from bot.service.invocation import Invocation, NoCampaign
from bot.storage import campaigns, parts
from bot.storage.campaigns import Change, Stored
from bot.storage.database import Database

CACHE_BYTES = 8 * 1024 * 1024


def _weight(stored: Stored | None) -> int:
    """Roughly its bytes in memory."""
    return min(CACHE_BYTES, 1_500 + stored.size + 600 * len(stored.campaign.creatures)) if stored else 500


class CampaignStore:
    def __init__(self, database: Database) -> None:
        self.database = database
        self._cache: LRUCache[int, Stored | None] = LRUCache(CACHE_BYTES, _weight)
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def _lock(self, channel: int) -> asyncio.Lock:
        return self._locks.setdefault(channel, asyncio.Lock())

    async def _load(self, channel: int) -> Stored | None:
        if channel not in self._cache:
            self._cache[channel] = await self.database.call(campaigns.load, channel)
        return self._cache[channel]

    async def at(self, channel: int) -> Stored | None:
        """The channel's own campaign, as last committed."""
        if channel in self._cache:
            return self._cache[channel]
        async with self._lock(channel):
            return await self._load(channel)

    async def _home(self, invocation: Invocation) -> int:
        return (
            invocation.parent
            if invocation.parent and not await self.at(invocation.channel)
            else invocation.channel
        )

    async def find(self, invocation: Invocation) -> Stored | None:
        return await self.at(await self._home(invocation))

    async def read(self, invocation: Invocation) -> Stored:
        return _required(invocation, await self.find(invocation))

    @asynccontextmanager
    async def hold(self, invocation: Invocation) -> AsyncIterator[Stored]:
        channel = await self._home(invocation)
        async with self._lock(channel):
            yield _required(invocation, await self._load(channel))

    @asynccontextmanager
    async def rewrite(self, channel: int) -> AsyncIterator[Stored | None]:
        """For changes that bypass `commit`. The campaign is read afresh afterwards."""
        async with self._lock(channel):
            try:
                yield await self._load(channel)
            finally:
                self._cache.pop(channel, None)

    async def commit(self, stored: Stored, change: Change) -> None:
        """Call this while holding the campaign."""
        size = stored.size + parts.size_of(change.patch) - parts.size_of(change.replaced or {})
        if size > max(stored.size, limits.STATE_BYTES) and not change.flipped:
            raise Refusal(f"This campaign is full, at {limits.STATE_BYTES >> 20} MB. Remove some creatures.")
        try:
            await self.database.write(campaigns.save, stored, change)
        except BaseException:
            self._cache.pop(stored.channel, None)  # only the disk knows what became of it
            raise
        self._cache[stored.channel] = Stored(
            stored.id, stored.channel, change.after, change.row.number, bool(change.flipped), size
        )


def _required(invocation: Invocation, stored: Stored | None) -> Stored:
    if invocation.campaign and (not stored or stored.id != invocation.campaign):
        raise Refusal("That button belongs to a campaign that is no longer played here.")
    if not stored:
        raise NoCampaign
    return stored
