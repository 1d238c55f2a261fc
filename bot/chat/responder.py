"""Every command and button passes through here, once."""

import asyncio
import json
import logging
import subprocess
from collections.abc import Awaitable, Callable
from typing import Any

import discord
from cachetools import FIFOCache
from discord import app_commands

from bot.base.errors import Refusal
from bot.base.text import listed
from bot.chat import components, faults
from bot.chat.delivery import UNREACHABLE, Delivery
from bot.chat.tracker import Trackers
from bot.service.game import Game
from bot.service.invocation import Answer, Invocation
from bot.storage.log import Repeat
from bot.views.message import File, Message

logger = logging.getLogger(__name__)

Work = Callable[[Invocation], Awaitable[Answer]]


def invocation_of(interaction: discord.Interaction[Any], campaign: int = 0) -> Invocation:
    channel = interaction.channel
    return Invocation(
        interaction.id,
        interaction.user.id,
        interaction.guild_id or 0,
        interaction.channel_id or 0,
        channel.parent_id if isinstance(channel, discord.Thread) else 0,
        interaction.permissions.manage_guild,
        campaign,
    )


def _require_declared_values(interaction: discord.Interaction[Any]) -> None:
    """Discord's client checks ranges and choices, but discord.py takes what arrives."""
    command = interaction.command
    if not isinstance(command, app_commands.Command):
        return
    for name, value in interaction.namespace:
        if isinstance(value, int | str) and (
            option := command.get_parameter(name) or command.get_parameter(f"{name}_")
        ):
            low, high = option.min_value, option.max_value
            if isinstance(value, int) and low is not None and high is not None and not low <= value <= high:
                raise Refusal(f"{name} must be from {low:,} to {high:,}.")
            if option.choices and all(value != choice.value for choice in option.choices):
                raise Refusal(f"{name} must be {listed((choice.name for choice in option.choices), 'or')}.")


class Responder:
    def __init__(self, game: Game, trackers: Trackers) -> None:
        self._trackers = trackers
        self._game = game
        self._recent: FIFOCache[int, None] = FIFOCache(4_096)  # older repeats are caught by the log
        self._under_way: set[asyncio.Task[Any]] = set()
        self._closing = False

    async def answer(self, interaction: discord.Interaction[Any], work: Work, campaign: int = 0) -> None:
        if interaction.id in self._recent:
            return
        self._recent[interaction.id] = None
        task = asyncio.current_task()
        assert task
        self._under_way.add(task)
        try:
            await self._answer(interaction, work, invocation_of(interaction, campaign))
        finally:
            self._under_way.discard(task)

    async def _answer(
        self, interaction: discord.Interaction[Any], work: Work, invocation: Invocation
    ) -> None:
        delivery = Delivery(interaction)
        try:
            if self._closing:
                raise Refusal("The bot is restarting, and nothing changed. Try again in a moment.")
            _require_declared_values(interaction)
            answer = await work(invocation)
        except Repeat:
            await delivery.drop()
            return
        except Exception as error:
            answer = Answer(faults.explain(error))
        await delivery.send(answer)
        if answer.refresh:
            self._trackers.refresh(answer.refresh, force=answer.find_tracker)
        public = answer.for_players or answer.reply
        if isinstance(public, Message) and public.chart:
            await self._add_chart(delivery, public, answer.campaign, invocation.user)

    async def _add_chart(self, delivery: Delivery, message: Message, campaign: int, user: int) -> None:
        try:
            if delivery.edit_public:
                drawing = self._game.workers.output_of(
                    "bot.views.chart", given=json.dumps(message.chart).encode()
                )
                async with self._game.throttle.off_the_loop(user), drawing as picture:
                    message.files = [*message.files, File("party-hp.png", picture.read())]
                await delivery.edit_public(**components.to_edit(message, campaign))
        except (Refusal, subprocess.SubprocessError, *UNREACHABLE) as error:
            logger.warning("A recap goes without its chart: %s", error)

    async def finish(self, seconds: float) -> None:
        """Take no new action, and see those under way through to their replies."""
        self._closing = True
        if self._under_way:
            await asyncio.wait(self._under_way, timeout=seconds)
