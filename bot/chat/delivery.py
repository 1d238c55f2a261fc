"""Getting one answer to Discord in time, to the right people."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import Any

import aiohttp
import discord

from bot.chat import components
from bot.service.invocation import Answer
from bot.views import notices
from bot.views.message import Form, Message

logger = logging.getLogger(__name__)

DEFER_AFTER = 2.0  # Discord waits 3 seconds
UNREACHABLE = (discord.HTTPException, aiohttp.ClientError, OSError)
_ALREADY_ANSWERED = 40060

Edit = Callable[..., Awaitable[Any]]


class Delivery:
    def __init__(self, interaction: discord.Interaction[Any]) -> None:
        self.interaction = interaction
        self.edit_public: Edit | None = None  # edits the message that the table got
        self._deferral: asyncio.Task[Any] | None = None
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER, self._defer)

    def _defer(self) -> None:
        # Privately: the first response fixes who sees it, and this may yet be a secret or a refusal.
        self._deferral = asyncio.create_task(self.interaction.response.defer(ephemeral=True, thinking=True))

    async def drop(self) -> None:
        self._timer.cancel()
        if self._deferral:
            await asyncio.gather(self._deferral, return_exceptions=True)

    async def send(self, answer: Answer) -> None:
        self._timer.cancel()
        reply, for_players = answer.reply, answer.for_players
        public = reply if isinstance(reply, Message) and not reply.private else None
        try:
            if self._deferral:
                await self._deferral
                await self._after_deferring(answer)
            else:
                await self._directly(answer)
                if public:
                    self.edit_public, public = self.interaction.edit_original_response, None
        except UNREACHABLE as error:
            if getattr(error, "code", 0) == _ALREADY_ANSWERED:  # an earlier try did get through
                public = None
            else:
                logger.warning("Discord did not take a reply: %s", error)
        if unposted := for_players or public:
            await self._post(unposted, answer.campaign)

    async def _directly(self, answer: Answer) -> None:
        reply, response = answer.reply, self.interaction.response
        if isinstance(reply, Form):
            await response.send_modal(components.modal(reply, answer.campaign))
        elif answer.in_place:
            await response.edit_message(**components.to_edit(reply, answer.campaign))
        else:
            await response.send_message(**components.to_send(reply, answer.campaign), ephemeral=reply.private)

    async def _after_deferring(self, answer: Answer) -> None:
        reply = answer.reply
        if isinstance(reply, Form):
            reply = notices.aside("That took too long to open. Press the button again.")
        await self.interaction.edit_original_response(**components.to_edit(reply, answer.campaign))

    async def _post(self, message: Message, campaign: int) -> None:
        """Through the channel, because a follow-up would point at the command and its options."""
        interaction = self.interaction
        channel = interaction.client.get_partial_messageable(
            interaction.channel_id or 0, guild_id=interaction.guild_id
        )
        try:
            self.edit_public = (await channel.send(**components.to_send(message, campaign))).edit
        except UNREACHABLE as error:
            logger.warning("Discord did not take a post: %s", error)
            warning = notices.aside(
                "I could not post that for the table, though it counts and is in `/log`. "
                "I need View Channel, Send Messages and Embed Links here."
            )
            sent = interaction.followup.send(**components.to_send(warning, 0), ephemeral=True)
            await asyncio.gather(sent, return_exceptions=True)
