"""/ability and /stat."""

from discord import app_commands
from discord.ext import commands

from bot.actions.abilities import saving
from bot.actions.fight import edits
from bot.base import limits
from cogs.calls import Interaction, act
from cogs.options import Amount, HeldAbility, Modifier, Name, RiderUntil, Short, StatName, Targets, hints


class Abilities(
    commands.GroupCog, group_name="ability", group_description="Saved attacks, area effects and healing"
):
    @app_commands.command(description="Save an ability, which becomes a button on its owner's turn")
    @hints(
        name="Its name; the same name replaces it",
        amount="The damage, or the healing",
        save="Such as sdf 14, which halves. Add negates, or rider if it avoids only the rider",
        heals="The amount heals",
        rider="A condition such as stunned, or ongoing damage such as 1d6 fire",
        until="How long the rider lasts: 2 rounds, end of target's turn, save con 14",
        times="How many times one use makes it",
        maims="It leaves a warwound when it wounds or injures",
    )
    async def add(
        self,
        interaction: Interaction,
        target: Targets,
        name: Name,
        to_hit: Modifier | None = None,
        amount: Amount | None = None,
        save: Short | None = None,
        heals: bool = False,
        rider: Amount | None = None,
        until: RiderUntil | None = None,
        times: app_commands.Range[int, 1, limits.TIMES] = 1,
        maims: bool = False,
    ) -> None:
        await act(
            interaction, saving.add, target, name, to_hit, amount, save, heals, rider, until, times, maims
        )

    @app_commands.command(description="Forget an ability")
    @hints(name="Which one")
    async def remove(self, interaction: Interaction, target: Targets, name: HeldAbility) -> None:
        await act(interaction, saving.remove, target, name)


class Stats(commands.Cog):
    @app_commands.command(description="Set any stat or modifier, by any name")
    @hints(stat="Such as armour, lif or dex", value="A whole number, or none to unset it")
    async def stat(self, interaction: Interaction, target: Targets, stat: StatName, value: Short) -> None:
        await act(interaction, edits.set_stat, target, stat, value)
