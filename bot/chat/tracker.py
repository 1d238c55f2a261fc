"""Keeps each fight's tracker current, without ever holding up a reply."""

import asyncio
import logging
import sqlite3
from contextlib import suppress

import discord
from cachetools import LRUCache

from bot.chat import components
from bot.chat.delivery import UNREACHABLE
from bot.service.campaign_store import CampaignStore
from bot.storage import trackers
from bot.storage.campaigns import Stored
from bot.storage.trackers import Posted
from bot.views import lists
from bot.views.message import Message

logger = logging.getLogger(__name__)

_UNKNOWN_CHANNEL = 10003
_POST_AGAIN = (10008, 50083, 30046)  # deleted; its thread is archived; old and edited too often
_MOST_WAIT = 64  # intervals between tries while Discord is failing
_RECENT_ACTIONS = 200


class Trackers:
    def __init__(self, client: discord.Client, store: CampaignStore, interval: float) -> None:
        self._client = client
        self._store = store
        self._interval = interval
        self._stale: set[int] = set()
        self._tasks: dict[int, asyncio.Task[None]] = {}
        self._showing: LRUCache[int, int] = LRUCache(10_000)  # channel: a hash of what its tracker says

    def refresh(self, channel: int, *, force: bool = False) -> None:
        """`force` edits even an unchanged tracker, which finds out whether it was deleted."""
        if force:
            self._showing.pop(channel, None)
        self._stale.add(channel)
        if channel not in self._tasks:
            self._tasks[channel] = asyncio.create_task(self._keep_current(channel))

    async def catch_up(self) -> None:
        for channel in await self._store.database.call(trackers.last_played, _RECENT_ACTIONS):
            self.refresh(channel)

    async def finish(self, seconds: float) -> None:
        if tasks := list(self._tasks.values()):
            await asyncio.wait(tasks, timeout=seconds)
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    async def _keep_current(self, channel: int) -> None:
        wait = 1
        try:
            while channel in self._stale:
                self._stale.discard(channel)
                try:
                    await self._update(channel)
                    wait = 1
                except sqlite3.OperationalError as error:  # trying again would post it again and again
                    logger.warning("A tracker's place could not be saved: %s", error)
                except UNREACHABLE as error:
                    logger.warning("A tracker could not be updated: %s", error)
                    # A refusal stands until someone changes a permission, so it waits for the next action.
                    if not 400 <= getattr(error, "status", 0) < 429:
                        self._stale.add(channel)
                        wait = min(2 * wait, _MOST_WAIT)
                await asyncio.sleep(wait * self._interval)
        finally:
            del self._tasks[channel]

    async def _update(self, channel: int) -> None:
        stored = await self._store.at(channel)
        if not stored:
            return
        fight = stored.campaign.fight
        message = lists.tracker(stored.campaign, fight, gm=False) if fight else lists.closed_tracker()
        showing = hash((stored.id, fight and fight.id, message.text, *message.buttons, *message.files))
        if self._showing.get(channel) == showing:
            return
        posted = await self._store.database.call(trackers.find, stored.id)
        if posted and not (fight and fight.id == posted.fight):
            await self._retire(stored, posted)
            posted = None
        if fight and not (posted and await self._edit(stored, posted, message)):
            await self._post(stored, fight.id, fight.place, message)
            if posted:
                with suppress(discord.HTTPException):
                    await self._message(posted).delete()
        self._showing[channel] = showing

    def _message(self, posted: Posted) -> discord.PartialMessage:
        return self._client.get_partial_messageable(posted.channel).get_partial_message(posted.message)

    async def _edit(self, stored: Stored, posted: Posted, message: Message) -> bool:
        try:
            await self._message(posted).edit(**components.to_edit(message, stored.id))
        except discord.HTTPException as error:
            if error.code not in (*_POST_AGAIN, _UNKNOWN_CHANNEL):
                raise
            return False
        return True

    async def _post(self, stored: Stored, fight: int, place: int, message: Message) -> None:
        try:
            sent = await self._client.get_partial_messageable(place).send(
                **components.to_send(message, stored.id)
            )
        except discord.HTTPException as error:
            if error.code != _UNKNOWN_CHANNEL or place == stored.channel:
                raise
            await self._post(stored, fight, stored.channel, message)  # its thread is gone
            return
        await self._store.database.write(trackers.keep, stored.id, Posted(fight, place, sent.id))
        with suppress(discord.HTTPException):  # it works unpinned
            await sent.pin()

    async def _retire(self, stored: Stored, posted: Posted) -> None:
        if await self._edit(stored, posted, lists.closed_tracker()):
            with suppress(discord.HTTPException):
                await self._message(posted).unpin()
        await self._store.database.write(trackers.forget, stored.id)
