"""Sheets, odds and plain rolls."""

import asyncio

from discord import app_commands
from discord.ext import commands

from bot import tables
from bot.actions import names, odds
from bot.actions.request import Caller
from bot.play.visit import Answer, Visit
from bot.rules import notation
from bot.rules.dice import roll
from bot.views import lists, sheet
from bot.views import odds as odds_view
from bot.views.message import Message
from cogs.calls import Interaction, answer, show
from cogs.options import OWN, DamageType, Target, Targets, hints


def sheet_of(caller: Caller, target: names.Target, *, private: bool) -> Message:
    caller.secret = private
    return sheet.render(caller.campaign, names.one(caller, target), gm=caller.is_gm)


class Lookups(commands.Cog):
    @app_commands.command(description="See a creature's HP, harm and warwounds")
    @hints(target=OWN)
    async def sheet(
        self, interaction: Interaction, target: Target | None = None, private: bool = False
    ) -> None:
        await show(interaction, lambda caller: sheet_of(caller, target, private=private))

    @app_commands.command(description="See how every character is doing")
    async def party(self, interaction: Interaction) -> None:
        await show(interaction, lambda caller: lists.party(caller.campaign))

    @app_commands.command(description="The exact chance of each outcome of a hit, with nothing rolled")
    @hints(half="The target takes half")
    async def odds(
        self,
        interaction: Interaction,
        target: Targets,
        amount: str,
        type_: DamageType | None = None,
        hazard: bool = False,
        half: bool = False,
        private: bool = False,
    ) -> None:
        game = interaction.client.game

        async def work(visit: Visit) -> Answer:
            caller = visit.caller((await game.shelf.read(visit)).campaign)
            async with game.pace.off_the_loop(visit.user):
                results = await asyncio.to_thread(
                    odds.of_hit, caller, tables.lore(), target, amount, type_, hazard=hazard, half=half
                )
            message = odds_view.of_hit(
                " ".join([amount, (type_ or "")[:50], "halved" * half, "as a hazard" * hazard]), results
            )
            message.private = private or caller.secret
            return Answer(message)

        await answer(interaction, work)

    @app_commands.command(description="Roll dice")
    @app_commands.allowed_contexts(guilds=True, dms=True)
    @hints(dice="Such as d20+5, 4d6kh3 or d%")
    async def roll(self, interaction: Interaction, dice: str, private: bool = False) -> None:
        async def work(visit: Visit) -> Answer:
            amount = notation.parse(dice)
            message = odds_view.rolled(roll(amount.node, interaction.client.game.dice), amount.label)
            message.private = private
            return Answer(message)

        await answer(interaction, work)
