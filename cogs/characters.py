"""/character."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.actions import characters
from cogs.calls import Interaction, act, person
from cogs.options import OWN, Character, Class, FullHp, Modifier, Sides, Small, Tally, given, hints


def _player(user: discord.User | None) -> int | None:
    return person(user) if user else None


class Characters(commands.GroupCog, group_name="character", group_description="Make and change characters"):
    @app_commands.command(description="Make a character")
    @hints(hp="Full HP")
    async def create(
        self,
        interaction: Interaction,
        name: str,
        hp: FullHp,
        class_: Class | None = None,
        level: Small | None = None,
        hit_die: Sides | None = None,
        lif: Modifier | None = None,
        sdf: Modifier | None = None,
        con: Modifier | None = None,
        resilience: Modifier | None = None,
        stamina: Small | None = None,
        initiative: Modifier | None = None,
        speed: Small | None = None,
        hv_bonus: Modifier | None = None,
        player: discord.User | None = None,
    ) -> None:
        await act(interaction, lambda r: characters.create(r, name, hp, given(interaction), _player(player)))

    @app_commands.command(description="Make a character whose HP follow from race, class and level")
    @hints(
        race_per_level="The race's HP for each level",
        class_per_level="The class's HP for each level",
        base_bonus="Added to the base HP",
        level_bonus="Added to the HP for each level",
    )
    async def build(
        self,
        interaction: Interaction,
        name: str,
        race_attributes: str,
        class_attributes: str,
        race_per_level: Small,
        class_per_level: Small,
        base_bonus: Modifier | None = None,
        level_bonus: Modifier | None = None,
        class_: Class | None = None,
        level: Small | None = None,
        hit_die: Sides | None = None,
        lif: Modifier | None = None,
        sdf: Modifier | None = None,
        con: Modifier | None = None,
        resilience: Modifier | None = None,
        stamina: Small | None = None,
        initiative: Modifier | None = None,
        speed: Small | None = None,
        hv_bonus: Modifier | None = None,
        player: discord.User | None = None,
    ) -> None:
        await act(interaction, lambda r: characters.build(r, name, given(interaction), _player(player)))

    @app_commands.command(description="Change a character")
    @hints(
        target=OWN,
        name="A new name",
        hp="GM: full HP; damage taken stays",
        away="Left out of fights and of party",
    )
    async def edit(
        self,
        interaction: Interaction,
        target: Character | None = None,
        name: str | None = None,
        class_: Class | None = None,
        level: Small | None = None,
        hit_die: Sides | None = None,
        lif: Modifier | None = None,
        sdf: Modifier | None = None,
        con: Modifier | None = None,
        resilience: Modifier | None = None,
        stamina: Small | None = None,
        initiative: Modifier | None = None,
        speed: Small | None = None,
        hv_bonus: Modifier | None = None,
        race_attributes: str | None = None,
        class_attributes: str | None = None,
        player: discord.User | None = None,
        away: bool | None = None,
        hp: FullHp | None = None,
        current_hp: Tally | None = None,
        current_stamina: Small | None = None,
        wounds: Tally | None = None,
        scars: Tally | None = None,
        fatigue: Small | None = None,
        blood_loss: Small | None = None,
    ) -> None:
        await act(
            interaction, lambda r: characters.edit(r, target, given(interaction), _player(player), away)
        )

    @app_commands.command(description="Delete a character")
    @hints(target="Who")
    async def delete(self, interaction: Interaction, target: Character) -> None:
        await act(interaction, lambda r: characters.delete(r, target))

    @app_commands.command(description="Choose which of your characters your commands mean")
    @hints(target="Who")
    async def use(self, interaction: Interaction, target: Character) -> None:
        await act(interaction, lambda r: characters.use(r, target))
