"""Posting to a channel as the bot itself. The pacer sees every such request, through the connector."""

import logging
import secrets
from collections.abc import Sequence
from functools import partial

import discord

from bot.chat import components
from bot.chat.access import Accesses
from bot.chat.components import Arguments, Origin
from bot.chat.fallbacks import or_plainly
from bot.chat.retries import UNREACHABLE, persistently
from bot.views.message import Message

logger = logging.getLogger(__name__)


class Posts:
    def __init__(self, client: discord.Client, accesses: Accesses) -> None:
        self._client = client
        self._accesses = accesses

    async def _send(self, channel: int, arguments: Arguments) -> None:
        """Raises one of UNREACHABLE if Discord refuses the post or keeps failing."""
        place = self._client.get_partial_messageable(channel)
        nonce = secrets.randbits(63)  # Discord makes one message of all the tries that share a nonce
        try:
            await persistently(lambda: place.send(**arguments(), nonce=nonce))
        except UNREACHABLE as error:
            logger.warning("Discord did not take a post: %s", error)
            self._accesses.note_refusal(channel, error)
            raise

    async def send_message(self, channel: int, message: Message, origin: Origin) -> None:
        await or_plainly(partial(self._send, channel), lambda: components.to_send(message, origin), message)

    async def send_ping(self, channel: int, users: Sequence[int], text: str) -> None:
        """Post Markdown that notifies these users and nobody else.

        It is plain content, because the push notification for a Components V2 message has no text.
        """
        await self._send(channel, lambda: components.to_ping(users, text))

    async def ping(self, channel: int, users: Sequence[int], text: str) -> bool:
        """Like `send_ping`, but returns whether it was posted instead of raising."""
        if not self._accesses.of(channel).post:
            return False
        try:
            await self.send_ping(channel, users, text)
        except UNREACHABLE:
            return False
        return True
