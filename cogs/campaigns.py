"""/campaign and /privacy."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.actions import campaigns
from bot.actions.request import Caller
from bot.model.settings import RulesName
from bot.service import creation, transfer
from bot.service.invocation import Answer, Invocation
from bot.views import notices
from bot.views.message import Message
from cogs.calls import Interaction, act, answer, person, show, upload
from cogs.options import SettingName, SettingValue, hints


class Campaigns(commands.GroupCog, group_name="campaign", group_description="This channel's campaign"):
    @app_commands.command(description="Start a campaign in this channel, with you as its GM")
    @hints(rules="What happens at 0 HP: wounds (the default) or injuries")
    async def start(
        self, interaction: Interaction, rules: RulesName = "wounds", name: str | None = None
    ) -> None:
        await answer(
            interaction,
            lambda invocation: creation.start(
                interaction.client.game, invocation, campaigns.new(rules, name)
            ),
        )

    @app_commands.command(name="set", description="GM: change a house rule")
    @hints(setting="Which one; /campaign settings explains them", value="Its new value, or default")
    async def set_(self, interaction: Interaction, setting: SettingName, value: SettingValue) -> None:
        await act(interaction, lambda r: campaigns.change_setting(r, setting, value))

    @app_commands.command(description="See the GMs and the house rules, explained")
    async def settings(self, interaction: Interaction) -> None:
        await show(interaction, lambda caller: notices.overview(caller.campaign))

    @app_commands.command(description="GM or Manage Server: name a GM")
    @hints(user="Who", remove="They stop being a GM instead")
    async def gm(self, interaction: Interaction, user: discord.User, remove: bool = False) -> None:
        await act(interaction, lambda r: campaigns.change_gm(r, person(user), remove=remove))

    @app_commands.command(description="GM: download the campaign and its log")
    @hints(log="False leaves the log out")
    async def export(self, interaction: Interaction, log: bool = True) -> None:
        game, most_bytes = interaction.client.game, interaction.filesize_limit
        await answer(
            interaction,
            lambda invocation: transfer.export(game, invocation, with_log=log, most_bytes=most_bytes),
        )

    @app_commands.command(
        name="import", description="Start a campaign here from an export, with you as its GM"
    )
    @hints(file="A file from /campaign export")
    async def import_(self, interaction: Interaction, file: discord.Attachment) -> None:
        await answer(
            interaction,
            lambda invocation: creation.from_export(interaction.client.game, invocation, upload(file)),
        )

    @app_commands.command(description="GM: erase the campaign for good, after a confirmation")
    async def delete(self, interaction: Interaction) -> None:
        def view(caller: Caller) -> Message:
            caller.require_gm("delete the campaign")
            return notices.delete_offer(caller.campaign)

        await show(interaction, view)


class Privacy(commands.Cog):
    @app_commands.command(description="See what the bot stores about you, and erase it")
    @app_commands.allowed_contexts(guilds=True, dms=True)
    async def privacy(self, interaction: Interaction) -> None:
        async def work(invocation: Invocation) -> Answer:
            return Answer(
                notices.privacy(
                    invocation.user, await interaction.client.eraser.campaigns_of(invocation.user)
                )
            )

        await answer(interaction, work)
