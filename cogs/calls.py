"""How a command gets its reply: `act` changes the campaign, `show` reads it, `answer` calls a service."""

from collections.abc import Awaitable, Callable
from typing import Concatenate, ParamSpec

import discord

from bot.actions.request import Request
from bot.base.errors import Refusal
from bot.chat.game_client import GameClient
from bot.chat.retries import UNREACHABLE
from bot.service.game import Game, View
from bot.service.invocation import Answer, Invocation, Upload
from bot.views.message import File

P = ParamSpec("P")
Interaction = discord.Interaction[GameClient]
Service = Callable[Concatenate[Game, Invocation, P], Awaitable[Answer]]


async def answer(interaction: Interaction, service: Service[P], /, *args: P.args, **kwargs: P.kwargs) -> None:
    client = interaction.client
    await client.responder.answer(
        interaction, lambda invocation: service(client.game, invocation, *args, **kwargs)
    )


async def act(
    interaction: Interaction,
    action: Callable[Concatenate[Request, P], None],
    /,
    *args: P.args,
    **kwargs: P.kwargs,
) -> None:
    await answer(interaction, lambda game, invocation: game.act(invocation, action, *args, **kwargs))


async def show(interaction: Interaction, view: View[P], /, *args: P.args, **kwargs: P.kwargs) -> None:
    await answer(interaction, lambda game, invocation: game.show(invocation, view, *args, **kwargs))


def upload(file: discord.Attachment) -> Upload:
    async def fetch(most_bytes: int) -> File:
        if file.size > most_bytes:
            raise Refusal(f"That file has {file.size:,} bytes. The limit is {most_bytes:,}.")
        try:
            return File(file.filename, await file.read())
        except UNREACHABLE:
            raise Refusal("Discord would not hand over that file. Attach it again.") from None

    return fetch
