"""The first reply to a command. This reaches into discord.py's private parts, as it is the busiest path."""

from typing import Any

import aiohttp
import discord
from discord.http import Route
from discord.webhook.async_ import async_context

from bot.chat import components
from bot.chat.components import Origin
from bot.views.message import Message

_MESSAGE = discord.InteractionResponseType.channel_message.value
_PUBLIC = discord.MessageFlags(components_v2=True).value
_PRIVATE = discord.MessageFlags(components_v2=True, ephemeral=True).value
_CALLBACK = "/interactions/{webhook_id}/{webhook_token}/callback"


class Replies:
    def __init__(self) -> None:
        self._session: aiohttp.ClientSession | None = None

    def _unpaced(self, paced: aiohttp.ClientSession) -> aiohttp.ClientSession:
        """On the bot's own connections, and closed with them, but without the pacer's hooks."""
        if not self._session or self._session.closed:
            jar = aiohttp.DummyCookieJar()
            self._session = aiohttp.ClientSession(
                connector=paced.connector, connector_owner=False, cookie_jar=jar
            )
        return self._session

    async def send(self, interaction: discord.Interaction[Any], message: Message, origin: Origin) -> None:
        """As `response.send_message`, which also has Discord send the whole message back, and reads it."""
        if message.files or message.pictures:
            await interaction.response.send_message(
                **components.to_send(message, origin), ephemeral=message.private
            )
            return
        data = {
            "flags": _PRIVATE if message.private else _PUBLIC,
            "components": [components.container(message, origin)],
            "allowed_mentions": {"parse": [], "users": message.pings},
        }
        route = Route("POST", _CALLBACK, webhook_id=interaction.id, webhook_token=interaction.token)
        session = interaction._session and self._unpaced(interaction._session)  # a simulator has none
        await async_context.get().request(route, session, payload={"type": _MESSAGE, "data": data})
