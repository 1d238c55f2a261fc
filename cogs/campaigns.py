"""/campaign and /privacy."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.actions import campaigns, suggest
from bot.actions.request import Caller
from bot.chat import faults
from bot.chat.responder import invocation_of
from bot.model.settings import RulesName
from bot.service import creation, places, transfer
from bot.service.invocation import Answer, Invocation
from bot.views import notices
from bot.views.message import Message
from cogs.calls import Interaction, act, answer, person, show, upload
from cogs.options import SettingName, SettingValue, hints

_WHICH = "Which one; /campaign list shows them"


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

    @app_commands.command(name="list", description="See the campaigns that you run in this server, and where")
    async def list_(self, interaction: Interaction) -> None:
        await answer(
            interaction, lambda invocation: places.listing(interaction.client.game.store, invocation)
        )

    @app_commands.command(description="GM or Manage Server: bring a campaign here from another channel")
    @hints(campaign=_WHICH)
    async def move(self, interaction: Interaction, campaign: str) -> None:
        async def work(invocation: Invocation) -> Answer:
            store = interaction.client.game.store
            key = await places.named(store, invocation, campaign)
            return await places.move(store, invocation, key, invocation.place)

        await answer(interaction, work)

    @app_commands.command(description="GM or Manage Server: play a campaign here as well as where it is")
    @hints(campaign=_WHICH, forum="In a forum's post: link the whole forum")
    async def link(self, interaction: Interaction, campaign: str, forum: bool = False) -> None:
        async def work(invocation: Invocation) -> Answer:
            store = interaction.client.game.store
            key = await places.named(store, invocation, campaign)
            return await places.link(store, invocation, key, forum=forum)

        await answer(interaction, work)

    @move.autocomplete("campaign")
    @link.autocomplete("campaign")
    async def suggest_campaign(self, interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        try:
            known = await places.by_name(interaction.client.game.store, invocation_of(interaction))
        except Exception as error:
            faults.explain(error)
            return []
        return [
            app_commands.Choice(name=name, value=name)
            for name in suggest.matching(known, typed, several=False)
        ]

    @app_commands.command(description="GM or Manage Server: stop playing a linked campaign here")
    @hints(forum="In a forum's post: unlink the whole forum")
    async def unlink(self, interaction: Interaction, forum: bool = False) -> None:
        store = interaction.client.game.store
        await answer(interaction, lambda invocation: places.unlink(store, invocation, forum=forum))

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
        await answer(interaction, interaction.client.eraser.show_person)
