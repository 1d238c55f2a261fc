"""/monster."""

from discord import app_commands
from discord.ext import commands

from bot.actions import monsters
from bot.actions.request import Caller
from bot.base import limits
from bot.model.fields import Sight
from bot.views import lists
from bot.views.message import Message
from cogs.calls import Interaction, act, show
from cogs.options import Class, FullHp, Group, Modifier, Monsters, Sides, Small, Tally, Template, given, hints

_WHICH = "A monster, several with commas, monsters or a group"


class MonsterCommands(
    commands.GroupCog, group_name="monster", group_description="GM: monsters and templates"
):
    @app_commands.command(description="GM: add monsters")
    @hints(
        name="The name, or a saved template's",
        hp="A number, or dice to roll for each; a template's unless set",
        count="How many copies",
        hidden="Players know nothing of it until it is revealed",
        group="A prepared encounter, hidden until it enters a fight",
        template="A saved template to use under another name",
    )
    async def add(
        self,
        interaction: Interaction,
        name: Template,
        hp: str | None = None,
        count: app_commands.Range[int, 1, limits.COPIES] = 1,
        simple: bool | None = None,
        hidden: bool | None = None,
        group: Group | None = None,
        template: Template | None = None,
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
    ) -> None:
        await act(
            interaction,
            lambda r: monsters.add(r, name, hp, count, hidden, group, template, given(interaction)),
        )

    @app_commands.command(description="GM: change monsters")
    @hints(target=_WHICH, name="A new name", hp="Full HP; damage taken stays", group="Its group, or none")
    async def edit(
        self,
        interaction: Interaction,
        target: Monsters,
        name: str | None = None,
        simple: bool | None = None,
        group: Group | None = None,
        hp: FullHp | None = None,
        current_hp: Tally | None = None,
        current_stamina: Small | None = None,
        wounds: Tally | None = None,
        scars: Tally | None = None,
        fatigue: Small | None = None,
        blood_loss: Small | None = None,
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
    ) -> None:
        await act(interaction, lambda r: monsters.edit(r, target, given(interaction), group))

    @app_commands.command(description="GM: set how much players see of monsters")
    @hints(target=_WHICH, level="hidden: nothing. seen (the default): name and state. open: all its numbers")
    async def reveal(self, interaction: Interaction, target: Monsters, level: Sight = "seen") -> None:
        await act(interaction, lambda r: monsters.reveal(r, target, level))

    @app_commands.command(description="GM: remove monsters")
    @hints(target=_WHICH)
    async def remove(self, interaction: Interaction, target: Monsters) -> None:
        await act(interaction, lambda r: monsters.remove(r, target))

    @app_commands.command(name="list", description="GM: list the monsters, groups and templates")
    async def list_(self, interaction: Interaction) -> None:
        def view(caller: Caller) -> Message:
            monsters.behind_the_screen(caller)
            return lists.monsters(caller.campaign)

        await show(interaction, view)

    @app_commands.command(description="GM: keep a monster's stats, defences and effects as a template")
    @hints(target="Which monster", name="The template's name; the monster's unless set")
    async def save(self, interaction: Interaction, target: Monsters, name: str | None = None) -> None:
        await act(interaction, lambda r: monsters.save(r, target, name))

    @app_commands.command(description="GM: forget a template")
    @hints(target="Which template")
    async def forget(self, interaction: Interaction, target: Template) -> None:
        await act(interaction, lambda r: monsters.forget(r, target))
