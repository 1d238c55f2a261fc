"""The three things that a command can do: act, show, or answer in its own way."""

from collections.abc import Callable

import discord

from bot.actions.request import Action, Caller
from bot.base.errors import Refusal
from bot.chat.delivery import UNREACHABLE
from bot.chat.game_client import GameClient
from bot.chat.responder import Work
from bot.service.invocation import Upload
from bot.views.message import File, Form, Message

Interaction = discord.Interaction[GameClient]


async def answer(interaction: Interaction, work: Work) -> None:
    await interaction.client.responder.answer(interaction, work)


async def act(interaction: Interaction, action: Action) -> None:
    assert interaction.command
    command = interaction.command.qualified_name
    await answer(interaction, lambda invocation: interaction.client.game.act(invocation, command, action))


async def show(interaction: Interaction, view: Callable[[Caller], Message | Form]) -> None:
    await answer(interaction, lambda invocation: interaction.client.game.show(invocation, view))


def upload(file: discord.Attachment) -> Upload:
    async def fetch(most_bytes: int) -> File:
        if file.size > most_bytes:
            raise Refusal(f"That file has {file.size:,} bytes. The limit is {most_bytes:,}.")
        try:
            return File(file.filename, await file.read())
        except UNREACHABLE:
            raise Refusal("Discord would not hand over that file. Attach it again.") from None

    return fetch


def person(user: discord.User) -> int:
    if user.bot:
        raise Refusal("That is a bot. Name a person.")
    return user.id
