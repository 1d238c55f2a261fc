"""The bot, as its cogs see it."""

from typing import Any

from discord.ext import commands

from bot.chat.responder import Responder
from bot.chat.tracker import Trackers
from bot.dice.expressions import Dice
from bot.service.campaign_store import CampaignStore
from bot.service.erasure import Eraser
from bot.service.game import Game
from bot.storage.database import Database


class GameClient(commands.AutoShardedBot):
    def __init__(self, database: Database, dice: Dice, tracker_interval: float, **options: Any) -> None:  # noqa: ANN401
        super().__init__(commands.when_mentioned, help_command=None, **options)
        store = CampaignStore(database)
        self.game = Game(store, dice)
        self.eraser = Eraser(store)
        self.trackers = Trackers(self, store, tracker_interval)
        self.responder = Responder(self.game, self.trackers)
