"""The Discord client: its cogs, its commands' registration, and its housekeeping."""

import logging
import sqlite3
import time
from typing import Any

import discord
import yarl
from discord import app_commands
from discord.ext import tasks

from bot import tables
from bot.chat.game_client import GameClient
from bot.dice.expressions import Dice
from bot.service.invocation import Answer, Invocation
from bot.storage.database import Database
from cogs import COGS

logger = logging.getLogger(__name__)

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
    pin_messages=True,
)
_COMPARED = ("name", "description", "type", "required", "autocomplete", "value", "min_value", "max_value")


def shape(command: dict[str, Any]) -> dict[str, Any]:
    """What we declare of a command, without what Discord adds to it or leaves out as a default."""
    plain = {
        key: value for key in _COMPARED if (value := command.get(key)) is not None and value is not False
    }
    nested = {key: [shape(each) for each in command.get(key) or ()] for key in ("options", "choices")}
    return plain | nested | {"contexts": sorted(command.get("contexts") or ())}


class Tree(app_commands.CommandTree[GameClient]):
    async def on_error(
        self, interaction: discord.Interaction[GameClient], error: app_commands.AppCommandError, /
    ) -> None:
        """Faults from before a command's own code was reached."""

        async def fail(invocation: Invocation) -> Answer:
            raise error

        if isinstance(error, app_commands.CommandInvokeError):
            logger.error("An answer could not be sent", exc_info=error.original)
        elif interaction.type is not discord.InteractionType.autocomplete:
            await self.client.responder.answer(interaction, fail)


class Warwounds(GameClient):
    def __init__(
        self,
        database: Database,
        dice: Dice,
        *,
        tracker_interval: float = 1,
        gateway_url: str | None = None,
    ) -> None:
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # it never uses voice
        super().__init__(
            database,
            dice,
            tracker_interval,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            max_messages=None,
            tree_cls=Tree,
        )
        self._gateway_url = gateway_url

    async def launch_shard(self, gateway: yarl.URL, shard_id: int, *, initial: bool = False) -> None:
        await super().launch_shard(yarl.URL(self._gateway_url or gateway), shard_id, initial=initial)

    async def setup_hook(self) -> None:
        tables.narration()
        await self.eraser.finish_interrupted()
        for cog in COGS:
            await self.add_cog(cog())
        await self._sync_if_changed()

    async def _sync_if_changed(self) -> None:
        assert self.application_id
        registered = await self.http.get_global_commands(self.application_id)
        declared = [command.to_dict(self.tree) for command in self.tree.get_commands()]
        if {each["name"]: shape(dict(each)) for each in registered} != {
            each["name"]: shape(each) for each in declared
        }:
            await self.tree.sync()
            logger.info("Registered %d commands with Discord", len(declared))

    @property
    def invite(self) -> str:
        assert self.application_id
        return discord.utils.oauth_url(self.application_id, permissions=PERMISSIONS)

    async def on_ready(self) -> None:
        if not self.housekeeping.is_running():
            self.housekeeping.start()
            await self.trackers.catch_up()

    @tasks.loop(minutes=10)
    async def housekeeping(self) -> None:
        try:
            # A server in an outage stays in `guilds`, marked unavailable. Only a removal takes it out.
            await self.eraser.sweep({guild.id for guild in self.guilds}, int(time.time()))
        except sqlite3.OperationalError as error:
            logger.warning("Housekeeping will be tried again: %s", error)

    async def close(self) -> None:
        self.housekeeping.cancel()
        await self.responder.finish(seconds=15)
        await self.trackers.finish(seconds=3)
        await super().close()
