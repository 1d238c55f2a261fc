"""The bot, as its cogs see it."""

from typing import Any

import discord
from discord.ext import commands

from bot.chat.access import Accesses
from bot.chat.pacing import Pacer
from bot.chat.responder import Responder
from bot.chat.tracker import Trackers
from bot.dice.expressions import Dice
from bot.service import places
from bot.service.campaign_store import CampaignStore
from bot.service.erasure import Eraser
from bot.service.game import Game
from bot.storage.database import Database


class GameClient(commands.AutoShardedBot):
    def __init__(
        self,
        database: Database,
        dice: Dice,
        tracker_interval: float,
        requests_per_second: int | None,
        **options: Any,  # noqa: ANN401
    ) -> None:
        pacer = Pacer(requests_per_second)
        super().__init__(commands.when_mentioned, help_command=None, http_trace=pacer.hooks(), **options)
        store, accesses = CampaignStore(database), Accesses()
        self.game = Game(store, dice)
        self.eraser = Eraser(store)
        self.trackers = Trackers(self, store, accesses, pacer, tracker_interval)
        self.responder = Responder(self.game, self.trackers, accesses)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await places.forget_channel(self.game.store, channel.id)

    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await places.forget_channel(self.game.store, event.thread_id)
