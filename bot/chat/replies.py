"""The commonest request of all: a new message in answer to a command or a button."""

import asyncio
from http import HTTPStatus
from typing import Any
from urllib.parse import quote

import aiohttp
import discord
import msgspec
from discord.http import Route, json_or_text
from yarl import URL

from bot.chat import components
from bot.chat.components import Origin
from bot.views.message import Message

_MESSAGE = discord.InteractionResponseType.channel_message.value
_PUBLIC = discord.MessageFlags(components_v2=True).value
_PRIVATE = discord.MessageFlags(components_v2=True, ephemeral=True).value


class Replies:
    """As `response.send_message`, which also has Discord send the whole message back, and reads it."""

    def __init__(self) -> None:
        self._session: aiohttp.ClientSession | None = None

    def _unpaced(self, interaction: discord.Interaction[Any]) -> aiohttp.ClientSession:
        """On the bot's own connections, and closed with them, but without the pacer's hooks."""
        if not self._session or self._session.closed:
            self._session = aiohttp.ClientSession(
                connector=interaction._session.connector,
                connector_owner=False,
                cookie_jar=aiohttp.DummyCookieJar(),
                headers={"User-Agent": interaction.client.http.user_agent},
            )
        return self._session

    async def send(self, interaction: discord.Interaction[Any], message: Message, origin: Origin) -> None:
        """One try. After a 429 it waits as long as it was told to, and then raises."""
        if message.uploads or not interaction._session:  # the demo's simulator has none
            await interaction.response.send_message(
                **components.to_send(message, origin), ephemeral=message.private
            )
            return
        data = {
            "flags": _PRIVATE if message.private else _PUBLIC,
            "components": [components.container(message, origin)],
            "allowed_mentions": {"parse": [], "users": message.pings},
        }
        body = msgspec.json.encode({"type": _MESSAGE, "data": data})
        url = f"{Route.BASE}/interactions/{interaction.id}/{quote(interaction.token, safe='')}/callback"
        async with self._unpaced(interaction).post(
            URL(url, encoded=True), data=aiohttp.BytesPayload(body, content_type="application/json")
        ) as response:
            if response.ok:
                return
            complaint = await json_or_text(response)
        if response.status == HTTPStatus.TOO_MANY_REQUESTS and isinstance(complaint, dict):
            await asyncio.sleep(complaint["retry_after"])
        raise discord.HTTPException(response, complaint)
