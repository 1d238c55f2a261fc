"""Which of Discord's failures are worth another try, and how often."""

import asyncio
import math
import time
from collections.abc import Awaitable, Callable
from http import HTTPStatus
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


async def raise_unusual_rate_limits(
    session: object, request: object, end: aiohttp.TraceRequestEndParams
) -> None:
    """A hook for the HTTP session. It raises the two kinds of 429 that discord.py should not wait out.

    One has no `retry_after`, on which discord.py raises KeyError. The other says that an old message has
    been edited too often, and posting a new message is quicker than waiting.
    """
    response = end.response
    if response.status == HTTPStatus.TOO_MANY_REQUESTS:
        problem = await response.json() if response.content_type == "application/json" else {}
        if "retry_after" not in problem or problem.get("code") == EDITED_TOO_OFTEN:
            raise discord.HTTPException(response, problem)
