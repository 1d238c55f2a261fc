"""The first reply to a command. This reaches into discord.py's private parts, as it is the busiest path."""

from typing import Any

import discord
from discord.http import Route
from discord.webhook.async_ import async_context, interaction_message_response_params

_MESSAGE = discord.InteractionResponseType.channel_message.value
_PRIVATE = discord.MessageFlags(ephemeral=True).value


async def send(interaction: discord.Interaction[Any], message: dict[str, Any], *, private: bool) -> None:
    """As `response.send_message`, which also has Discord send the whole message back, and reads it."""
    flags = discord.MessageFlags._from_value(_PRIVATE * private)
    body = interaction_message_response_params(type=_MESSAGE, flags=flags, **message)
    route = Route(
        "POST",
        "/interactions/{webhook_id}/{webhook_token}/callback",
        webhook_id=interaction.id,
        webhook_token=interaction.token,
    )
    await async_context.get().request(
        route, interaction._session, payload=body.payload, multipart=body.multipart, files=body.files
    )
