"""Campaigns in memory, and the lock on each."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, nullcontext
from weakref import WeakValueDictionary

from cachetools import LRUCache
from msgspec.structs import replace

from bot.base import limits
from bot.base.errors import Refusal
from bot.model.campaign import Timer
from bot.service.invocation import Invocation, NoCampaign
from bot.storage import campaigns, erasure, parts, places
from bot.storage.campaigns import Change, Stored
from bot.storage.database import Database
from bot.storage.parts import Size
from bot.storage.places import Place

CACHE_BYTES = 12 * 1024 * 1024


def _weight(stored: Stored) -> int:
    """An estimate of the bytes that a cached campaign takes in memory."""
    sheets = len(stored.campaign.creatures) + len(stored.campaign.templates)
    return min(CACHE_BYTES, 1_500 + 3 * sum(stored.size) + 500 * sheets)


class CampaignStore:
    def __init__(self, database: Database) -> None:
        self.database = database
        self._cache: LRUCache[int, Stored] = LRUCache(CACHE_BYTES, _weight)
        self._ids: LRUCache[int, int] = LRUCache(10_000)  # by channel, its campaign or 0
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._large_load = asyncio.Lock()
        self.on_due: Callable[[int], None] = lambda due: None  # is told when a turn's timer is next due

    def _lock(self, key: int) -> asyncio.Lock:
        return self._locks.setdefault(key, asyncio.Lock())

    async def _load(self, key: int) -> Stored | None:
        if (stored := self._cache.get(key)) or not key:
            return stored
        # Large campaigns load one at a time, so that another table's write can run between two loads.
        async with self._large_load if await self.database.call(campaigns.is_large, key) else nullcontext():
            stored = await self.database.call(campaigns.load, key)
        if stored:
            self._cache[key] = stored
        return stored

    async def _id_at(self, channel: int) -> int:
        if channel not in self._ids:
            self._ids[channel] = await self.database.call(places.campaign_at, channel)
        return self._ids[channel]

    async def id_played_in(self, place: Place) -> int:
        """The campaign's id, or 0. A thread with no campaign of its own uses that of its channel or forum."""
        return await self._id_at(place.channel) or (place.parent and await self._id_at(place.parent))

    async def get(self, key: int) -> Stored | None:
        """The campaign as last committed. Calling this while holding a campaign can deadlock."""
        if key in self._cache:
            return self._cache[key]
        async with self._lock(key):
            return await self._load(key)

    async def at(self, channel: int) -> Stored | None:
        """The campaign whose home or link this is."""
        return await self.get(await self._id_at(channel))

    async def find(self, invocation: Invocation) -> Stored | None:
        return await self.get(await self.id_played_in(invocation.place))

    async def read(self, invocation: Invocation) -> Stored:
        return _required(invocation, await self.find(invocation))

    @asynccontextmanager
    async def hold(self, invocation: Invocation) -> AsyncIterator[Stored]:
        """Locks the campaign that is played in this channel, and yields it."""
        while True:
            key = await self.id_played_in(invocation.place)
            async with self._lock(key):
                if key != await self.id_played_in(invocation.place):
                    continue  # the campaign moved while this waited for its lock
                stored = _required(invocation, await self._load(key))
                if invocation.invite:  # the bot has left this server, but play goes on, so keep its data
                    await self.database.write(erasure.forget_removal, invocation.guild)
                yield stored
                return

    @asynccontextmanager
    async def hold_by_id(self, key: int) -> AsyncIterator[Stored | None]:
        async with self._lock(key):
            yield await self._load(key)

    @asynccontextmanager
    async def rewrite(self, key: int, *gaining: int) -> AsyncIterator[Stored | None]:
        """Locks a campaign for direct writes, then uncaches it. `gaining` are channels it may move to."""
        async with self.hold_by_id(key) as stored:
            try:
                yield stored
            finally:
                self._cache.pop(key, None)
                for channel in (*gaining, stored.home.channel, *stored.links) if stored else gaining:
                    self._ids.pop(channel, None)
                self.on_due(0)  # an import may have brought a timer

    async def commit(self, stored: Stored, change: Change, here: Place) -> None:
        """Saves a change to a campaign that the caller has locked. A new fight's tracker is placed `here`."""
        growth = change.difference.growth
        size = stored.size.plus(growth)
        if not change.flips:  # an undo or a redo is never refused for its size
            _require_room(size, growth)
        try:
            tracker = await self.database.write(campaigns.save, stored, change, here)
        except BaseException:
            self._cache.pop(stored.id, None)  # the write may or may not have happened, so load it afresh
            raise
        self._cache[stored.id] = replace(
            stored,
            campaign=change.after,
            last_number=change.row.number,
            may_have_redo=bool(change.flips) or (stored.may_have_redo and change.difference.step is None),
            size=size,
            tracker=tracker,
        )
        if (timer := change.after.timer) and timer.due:
            self.on_due(timer.due)

    async def set_timer(self, stored: Stored, timer: Timer) -> None:
        """Saves the timer without a log entry, as after a reminder. The caller must lock the campaign."""
        after = replace(stored.campaign, timer=timer)
        patch, _, growth = parts.between(stored.campaign, after)
        try:
            await self.database.write(campaigns.save_parts, stored.id, after, patch)
        except BaseException:
            self._cache.pop(stored.id, None)
            raise
        self._cache[stored.id] = replace(stored, campaign=after, size=stored.size.plus(growth))


def _require_room(size: Size, growth: Size) -> None:
    if growth.templates > 0 and size.templates > limits.TEMPLATE_BYTES:
        raise Refusal(
            f"A campaign holds at most {limits.TEMPLATE_BYTES >> 20} MB of templates. "
            "Use /monster forget first, or import fewer."
        )
    if growth.in_play > 0 and size.in_play > limits.STATE_BYTES:
        raise Refusal(f"This campaign is full, at {limits.STATE_BYTES >> 20} MB. Remove some creatures.")


def _required(invocation: Invocation, stored: Stored | None) -> Stored:
    if invocation.campaign and (not stored or stored.id != invocation.campaign):
        raise Refusal("That button belongs to a campaign that is no longer played here.")
    if not stored:
        raise NoCampaign
    return stored
