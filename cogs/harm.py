"""Attacks, damage and healing."""

from discord import app_commands
from discord.ext import commands

from bot.actions.abilities import attacks
from bot.actions.harm import damage, healing
from bot.model.modifiers import Edge
from cogs.calls import Interaction, act
from cogs.options import (
    Amount,
    AttackAbilities,
    DamageType,
    HealingAbility,
    Modifier,
    Rounds,
    Short,
    Small,
    Target,
    Targets,
    Until,
    hints,
)


class Harm(commands.Cog):
    @app_commands.command(description="Roll to hit, deal the damage, and resolve all that follows")
    @hints(
        by="Who attacks; whoever is acting, or your own character, if left out",
        amount="The damage, in place of an ability's; beside with, +2d6 is added to the first hit",
        bonus="Added to each attack roll: a number, or dice such as 1d4",
    )
    async def attack(
        self,
        interaction: Interaction,
        target: Targets,
        with_: AttackAbilities | None = None,
        by: Targets | None = None,
        to_hit: Modifier | None = None,
        amount: Amount | None = None,
        edge: Edge | None = None,
        bonus: Short | None = None,
        die: int | None = None,
    ) -> None:
        await act(interaction, attacks.attack, target, with_, by, to_hit, amount, edge, bonus, die)

    @app_commands.command(description="Deal damage, and resolve all that follows from it")
    @hints(half="Which of the targets take half, or all")
    async def damage(
        self,
        interaction: Interaction,
        target: Targets,
        amount: Amount,
        type_: DamageType | None = None,
        half: Targets | None = None,
        hazard: bool = False,
        by: Target | None = None,
        save: Short | None = None,
        crit: bool = False,
    ) -> None:
        await act(interaction, damage.damage, target, amount, type_, half, hazard, by, save, crit)

    @app_commands.command(description="Restore HP")
    @hints(
        amount="A number, dice or Healing Values, such as 2hv+1d6",
        stamina="How much of the target's Stamina it burns",
        with_="A saved ability that heals",
        by="Who heals; whoever is acting, or your own character, if left out",
    )
    async def heal(
        self,
        interaction: Interaction,
        target: Targets,
        amount: Amount | None = None,
        stamina: Small = 0,
        with_: HealingAbility | None = None,
        by: Target | None = None,
    ) -> None:
        await act(interaction, healing.heal, target, amount, stamina, with_, by)

    @app_commands.command(description="Grant temporary HP")
    @hints(amount="A number, dice or Healing Values", lasting="They survive a rest")
    async def temp(
        self,
        interaction: Interaction,
        target: Targets,
        amount: Amount,
        lasting: bool = False,
        rounds: Rounds | None = None,
        until: Until | None = None,
    ) -> None:
        await act(interaction, healing.temp, target, amount, lasting, rounds, until)

    @app_commands.command(description="Finish off an unconscious creature")
    @hints(target="Who is finished")
    async def finish(
        self,
        interaction: Interaction,
        target: Target,
        by: Target | None = None,
        type_: DamageType | None = None,
    ) -> None:
        await act(interaction, damage.finish, target, by, type_)
