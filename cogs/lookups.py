"""Sheets, odds and plain rolls."""

from discord import app_commands
from discord.ext import commands

from bot.actions.odds import Question
from bot.dice import notation
from bot.dice.expressions import roll
from bot.service import lookups
from bot.service.invocation import Answer, Invocation
from bot.views import lists, odds
from cogs.calls import Interaction, answer, show
from cogs.options import OWN, DamageType, Target, Targets, hints


class Lookups(commands.Cog):
    @app_commands.command(description="See a creature's HP, harm and warwounds")
    @hints(target=OWN)
    async def sheet(
        self, interaction: Interaction, target: Target | None = None, private: bool = False
    ) -> None:
        await show(interaction, lambda caller: lookups.sheet_of(caller, target, private=private))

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
        game, hit = interaction.client.game, Question(target, amount, type_, hazard, half)
        await answer(interaction, lambda invocation: lookups.odds_of(game, invocation, hit, private=private))

    @app_commands.command(description="Roll dice")
    @app_commands.allowed_contexts(guilds=True, dms=True)
    @hints(dice="Such as d20+5, 4d6kh3 or d%")
    async def roll(self, interaction: Interaction, dice: str, private: bool = False) -> None:
        async def work(invocation: Invocation) -> Answer:
            amount = notation.parse(dice)
            message = odds.rolled(roll(amount.node, interaction.client.game.dice), amount.label)
            message.private = private
            return Answer(message)

        await answer(interaction, work)
