"""Damage and healing."""

from discord import app_commands
from discord.ext import commands

from bot.actions import harm
from cogs.calls import Interaction, act
from cogs.options import DamageType, Rounds, Small, Target, Targets, hints


class Harm(commands.Cog):
    @app_commands.command(description="Deal damage, and resolve all that follows from it")
    @hints(half="Which of the targets take half, or all")
    async def damage(
        self,
        interaction: Interaction,
        target: Targets,
        amount: str,
        type_: DamageType | None = None,
        half: Targets | None = None,
        hazard: bool = False,
        by: Target | None = None,
    ) -> None:
        await act(interaction, lambda r: harm.damage(r, target, amount, type_, half, hazard, by))

    @app_commands.command(description="Restore HP")
    @hints(
        amount="A number, dice or Healing Values, such as 2hv+1d6",
        stamina="How much of the target's Stamina it burns",
    )
    async def heal(self, interaction: Interaction, target: Targets, amount: str, stamina: Small = 0) -> None:
        await act(interaction, lambda r: harm.heal(r, target, amount, stamina))

    @app_commands.command(description="Grant temporary HP")
    @hints(amount="A number, dice or Healing Values", lasting="They survive a rest")
    async def temp(
        self,
        interaction: Interaction,
        target: Targets,
        amount: str,
        lasting: bool = False,
        rounds: Rounds | None = None,
    ) -> None:
        await act(interaction, lambda r: harm.temp(r, target, amount, lasting, rounds))

    @app_commands.command(description="Finish off an unconscious creature")
    @hints(target="Who is finished")
    async def finish(
        self,
        interaction: Interaction,
        target: Target,
        by: Target | None = None,
        type_: DamageType | None = None,
    ) -> None:
        await act(interaction, lambda r: harm.finish(r, target, by, type_))
