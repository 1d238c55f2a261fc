"""Which of Discord's failures are worth another try, and how often."""

import asyncio
import math
import time
from collections.abc import Awaitable, Callable
from typing import TypeVar

import aiohttp
import discord

UNREACHABLE = (discord.HTTPException, aiohttp.ClientError, OSError)  # a timeout is an OSError
EDITED_TOO_OFTEN = 30046
_PAUSES = (0.3, 1, 2, 4, 8)  # seconds between tries; Discord remembers a nonce for a few minutes

T = TypeVar("T")


def is_final(error: BaseException) -> bool:
    """Whether Discord would only give the same answer again."""
    return 400 <= getattr(error, "status", 0) < 429


async def persistently(request: Callable[[], Awaitable[T]], until: float = math.inf) -> T:
    """Only for a request that is safe to repeat, since a try that seemed to fail may have got through.

    No try begins after `until`, by the monotonic clock.
    """
    for pause in _PAUSES:
        try:
            return await request()
        except UNREACHABLE as error:
            if is_final(error) or time.monotonic() + pause >= until:
                raise
        await asyncio.sleep(pause)
    return await request()
