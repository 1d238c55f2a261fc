"""Keeps one user's costly commands from holding up other tables."""

import asyncio
import time
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from typing import Literal
from weakref import WeakValueDictionary

from cachetools import LRUCache

from bot.base.errors import Refusal

COSTLY_SECONDS = 0.005  # only time past this counts; ordinary commands take a tenth of it
BURST_SECONDS = 0.4
SHARE = 0.1  # of the event loop, once the burst is spent
LONGEST_PAUSE = 2  # seconds; one huge command, such as a long undo, must not shut its user out for long
MOST_QUEUED = 4


class Throttle:
    def __init__(self) -> None:
        self._paid_up_at: LRUCache[int, float] = LRUCache(10_000)
        self._queued: Counter[int] = Counter()
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._heavy = {"file": asyncio.Lock(), "rehearsal": asyncio.Lock()}

    def admit(self, user: int) -> None:
        """Before work that blocks the event loop."""
        if self._paid_up_at.get(user, 0) - time.monotonic() > BURST_SECONDS / SHARE:
            raise Refusal("That is a lot of large commands at once. Wait a few seconds, then try again.")

    @contextmanager
    def metered(self, user: int) -> Iterator[None]:
        """Around that work, with no await inside."""
        started = time.thread_time()
        try:
            yield
        finally:
            if (cost := time.thread_time() - started - COSTLY_SECONDS) > 0:
                now = time.monotonic()
                owed = max(0, self._paid_up_at.get(user, 0) - now) + cost / SHARE
                self._paid_up_at[user] = now + min(owed, BURST_SECONDS / SHARE + LONGEST_PAUSE)

    @asynccontextmanager
    async def off_the_loop(self, user: int) -> AsyncIterator[None]:
        """Around long work in a thread or a process: one piece at a time for each user."""
        if self._queued[user] >= MOST_QUEUED:
            raise Refusal("I am still working on your earlier commands. Try again when they are answered.")
        self._queued[user] += 1
        try:
            async with self._turns.setdefault(user, asyncio.Lock()):
                yield
        finally:
            self._queued -= Counter([user])

    @asynccontextmanager
    async def one_at_a_time(self, user: int, kind: Literal["file", "rehearsal"]) -> AsyncIterator[None]:
        """Around work whose memory or share of the interpreter would add up over many users."""
        async with self.off_the_loop(user), self._heavy[kind]:
            yield
