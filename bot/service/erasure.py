"""Erasing what must not be kept."""

import logging
import sqlite3

from bot.base.errors import Refusal
from bot.model.campaign import Campaign
from bot.service.campaign_store import CampaignStore
from bot.service.invocation import Answer, Invocation
from bot.storage import erasure
from bot.storage.database import Database
from bot.views import notices

logger = logging.getLogger(__name__)

KEPT_AFTER_REMOVAL = 30 * 24 * 3600
# Rewriting the file holds up every table, so a large one is rewritten only daily.
VACUUM_AT_ONCE_BYTES = 8 * 1024 * 1024
VACUUM_EVERY = 24 * 3600


async def discard(database: Database, campaign: int) -> bool:
    """False if the campaign is out of reach, but the disk failed before all of it was gone."""
    await database.write(erasure.detach, campaign)
    try:
        while await database.write(erasure.erase_some, campaign):
            pass
    except sqlite3.OperationalError as error:
        logger.warning("An erasure will be finished at the next start: %s", error)
        return False
    return True


class Eraser:
    def __init__(self, store: CampaignStore) -> None:
        self.store = store
        self.database = store.database
        self._next_vacuum = 0

    async def delete_campaign(self, invocation: Invocation) -> Answer:
        home = await self.store.read(invocation)
        async with self.store.rewrite(home.channel) as stored:
            if not stored or stored.id != home.id:
                raise Refusal("That campaign has been erased already.")
            invocation.caller(stored.campaign).require_gm("delete the campaign")
            if not await discard(self.database, stored.id):
                raise Refusal(
                    "The campaign is closed, but a disk fault delays its erasure until the bot restarts."
                )
        await self._scrub()
        return Answer(notices.aside("Erased."), for_players=notices.deleted(stored.campaign), in_place=True)

    async def campaigns_of(self, user: int) -> list[tuple[int, Campaign]]:
        found = [
            await self.store.at(channel) for channel in await self.database.call(erasure.channels_with, user)
        ]
        return [(stored.channel, stored.campaign) for stored in found if stored]

    async def erase_person(self, invocation: Invocation) -> Answer:
        for channel in await self.database.call(erasure.channels_with, invocation.user):
            async with self.store.rewrite(channel) as stored:
                if stored:
                    await self.database.write(erasure.unseat, stored.id, invocation.user)
        await self._scrub()
        return Answer(notices.aside("Erased. The bot no longer has your id."), in_place=True)

    async def _scrub(self) -> None:
        try:
            await self.database.call(erasure.empty_journal)
            if await self.database.call(erasure.file_size) <= VACUUM_AT_ONCE_BYTES:
                await self.database.call(erasure.vacuum_if_owed)
        except sqlite3.OperationalError as error:  # the rows are gone all the same, and the rest stays owed
            logger.warning("Could not compact the database: %s", error)

    async def finish_interrupted(self) -> None:
        """Call this before any import can begin."""
        for campaign in await self.database.call(erasure.detached):
            await discard(self.database, campaign)

    async def sweep(self, present: set[int], now: int) -> None:
        """`present` is every server that the bot is in, those in an outage included."""
        await self.database.write(erasure.reconcile, present, now)
        for guild in await self.database.call(erasure.removed_before, now - KEPT_AFTER_REMOVAL):
            for channel in await self.database.call(erasure.channels_of, guild):
                async with self.store.rewrite(channel) as stored:
                    if stored:
                        await discard(self.database, stored.id)
            await self.database.write(erasure.forget_removal, guild)
        if now >= self._next_vacuum and await self.database.call(erasure.vacuum_if_owed):
            self._next_vacuum = now + VACUUM_EVERY
