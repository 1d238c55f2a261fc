"""Running the bot until it is told to stop."""

import asyncio
import logging
import sys

from bot.app import connection, memory
from bot.app.client import Warwounds
from bot.app.config import Config
from bot.app.signals import stop_signal
from bot.service.random_dice import RandomDice
from bot.storage.database import opened

logger = logging.getLogger(__name__)


async def _play(bot: Warwounds, token: str) -> None:
    with connection.explained(token):
        await bot.login(token)
        print(f"Invite the bot with {bot.invite}", flush=True)
        memory.settle()
        await bot.connect()


async def serve(config: Config, token: str) -> None:
    stop = stop_signal()
    memory.give_back_promptly()
    connection.prepare(config.discord, token)
    # The event loop and the database thread need the interpreter back after each system call. Beside a busy
    # thread, they would by default wait 5 ms every time.
    sys.setswitchinterval(0.0005)

    async with (
        opened(config.database) as database,
        Warwounds(
            database,
            RandomDice(),
            requests_per_second=config.discord.requests_per_second,
            gateway_url=config.discord.gateway_url,
        ) as bot,
    ):
        playing, stopping = asyncio.create_task(_play(bot, token)), asyncio.create_task(stop.wait())
        await asyncio.wait([playing, stopping], return_when=asyncio.FIRST_COMPLETED)
        stopping.cancel()
        if playing.done():
            await playing
        else:
            logger.info("Stopping, once the actions under way are answered")
            playing.cancel()
