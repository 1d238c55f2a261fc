"""The bot, as its cogs see it."""

from typing import Any

from discord.ext import commands

from bot.play.game import Game
from bot.play.keeper import Keeper
from bot.play.responder import Responder
from bot.play.shelf import Shelf
from bot.play.tracker import Trackers
from bot.rules.dice import Dice
from bot.storage.database import Database


class Host(commands.AutoShardedBot):
    def __init__(self, database: Database, dice: Dice, tracker_interval: float, **options: Any) -> None:  # noqa: ANN401
        super().__init__(commands.when_mentioned, help_command=None, **options)
        shelf = Shelf(database)
        self.game = Game(shelf, dice)
        self.keeper = Keeper(shelf)
        self.trackers = Trackers(self, shelf, tracker_interval)
        self.responder = Responder(self.game, self.trackers)
