"""Running the bot until it is told to stop."""

import asyncio
import gc
import logging
import sys

import aiohttp
import discord
import yarl

from bot.client import Warwounds
from bot.config import BadConfig, Config
from bot.service.game import RandomDice
from bot.signals import stop_signal
from bot.storage.database import opened

logger = logging.getLogger(__name__)

_AUTHENTICATION_FAILED = 4004
_REJECTED = "Discord rejected the bot token. Reset it under Bot in the Developer Portal, and use the new one."


class Unreachable(Exception):
    """Discord can't be reached just now. The message is one line for the operator."""


class _Redacting(logging.Formatter):
    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        return super().format(record).replace(self._token, "[token]")


def set_up_logging(token: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Redacting(token))
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    logging.getLogger("bot").setLevel(logging.INFO)


async def _play(bot: Warwounds, token: str) -> None:
    try:
        await bot.login(token)
        print(f"Invite the bot with {bot.invite}", flush=True)
        gc.collect()
        gc.freeze()  # what is loaded by now lives for good, so collections need not walk it
        await bot.connect()
    except discord.LoginFailure:
        raise BadConfig(_REJECTED) from None
    except (
        discord.HTTPException,
        discord.ConnectionClosed,
        discord.GatewayNotFound,
        aiohttp.ClientError,
        OSError,
    ) as error:
        if getattr(error, "code", 0) == _AUTHENTICATION_FAILED:
            raise BadConfig(_REJECTED) from None
        cause = " ".join(str(error).replace(token, "[token]").split())[:200]
        raise Unreachable(f"Discord can't be reached: {cause or type(error).__name__}") from None


async def serve(config: Config, token: str) -> None:
    stop = stop_signal()
    if config.discord.api_url:
        discord.http.Route.BASE = config.discord.api_url.rstrip("/")
    if gateway_url := config.discord.gateway_url:
        discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(gateway_url)
    # The database thread needs the interpreter back after each statement; by default it would wait 5 ms.
    sys.setswitchinterval(0.001)

    async with (
        opened(config.database) as database,
        Warwounds(database, RandomDice(), gateway_url=gateway_url) as bot,
    ):
        playing, stopping = asyncio.create_task(_play(bot, token)), asyncio.create_task(stop.wait())
        await asyncio.wait([playing, stopping], return_when=asyncio.FIRST_COMPLETED)
        stopping.cancel()
        if playing.done():
            await playing
        else:
            logger.info("Stopping, once the actions under way are answered")
            playing.cancel()
