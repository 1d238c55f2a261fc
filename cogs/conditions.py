"""/condition, /effect and /defence."""

from discord import app_commands
from discord.ext import commands

from bot.actions import conditions, effects
from bot.model.creature import DefenceKind, EffectKind
from cogs.calls import Interaction, act
from cogs.options import DamageTypes, FullHp, HeldCondition, NewCondition, Rounds, Targets, hints


class Conditions(
    commands.GroupCog, group_name="condition", group_description="Prone, Unconscious and the like"
):
    @app_commands.command(description="Give a condition")
    @hints(condition="prone, unconscious, concentrating or any word; GM: mostly dead, dead, destroyed")
    async def add(
        self, interaction: Interaction, target: Targets, condition: NewCondition, rounds: Rounds | None = None
    ) -> None:
        await act(interaction, lambda r: conditions.add(r, target, condition, rounds))

    @app_commands.command(description="Lift a condition")
    @hints(condition="Which one")
    async def remove(self, interaction: Interaction, target: Targets, condition: HeldCondition) -> None:
        await act(interaction, lambda r: conditions.remove(r, target, condition))


class Effects(
    commands.GroupCog, group_name="effect", group_description="Regeneration, Fast Healing and bleeding"
):
    @app_commands.command(description="Give an effect that works each round")
    @hints(
        kind="Which effect",
        amount="HP a round, or levels a round for blood-loss",
        trigger="Regeneration works only on exposure to these types",
        overcome_by="These types keep a regenerating creature dead",
    )
    async def add(
        self,
        interaction: Interaction,
        target: Targets,
        kind: EffectKind,
        amount: str,
        trigger: DamageTypes | None = None,
        overcome_by: DamageTypes | None = None,
        rounds: Rounds | None = None,
    ) -> None:
        await act(interaction, lambda r: effects.add(r, target, kind, amount, trigger, overcome_by, rounds))

    @app_commands.command(description="End an effect; anyone can stop bleeding, as first aid")
    @hints(kind="Which effect", amount="End only the source of this amount")
    async def remove(
        self, interaction: Interaction, target: Targets, kind: EffectKind, amount: str | None = None
    ) -> None:
        await act(interaction, lambda r: effects.remove(r, target, kind, amount))


class Defences(
    commands.GroupCog, group_name="defence", group_description="Reduction, resistance and immunity"
):
    @app_commands.command(description="Give a defence against damage types")
    @hints(
        kind="reduction takes an amount off, resistance halves, immunity stops",
        type="Damage types with commas, or all",
        amount="What reduction takes off",
    )
    async def add(
        self,
        interaction: Interaction,
        target: Targets,
        kind: DefenceKind,
        type_: DamageTypes,
        amount: FullHp | None = None,
    ) -> None:
        await act(interaction, lambda r: effects.add_defence(r, target, kind, type_, amount))

    @app_commands.command(description="Remove defences against damage types")
    @hints(type="Damage types with commas, or all", kind="Remove only this kind")
    async def remove(
        self, interaction: Interaction, target: Targets, type_: DamageTypes, kind: DefenceKind | None = None
    ) -> None:
        await act(interaction, lambda r: effects.remove_defence(r, target, type_, kind))
