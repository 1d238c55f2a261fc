"""Buttons, menus and the forms that they open. Each calls the same action as its slash command."""

from typing import Any, cast

import discord
from discord.ext import commands

from bot.base.errors import Refusal
from bot.chat import components
from bot.service.invocation import Answer, Invocation
from bot.views.buttons import presses
from cogs.buttons import campaign, creature, fight, history, routes
from cogs.calls import Interaction

__all__ = ["Buttons", "campaign", "creature", "fight", "history"]  # importing each registers its routes


def _filled(data: dict[str, Any]) -> routes.Filled:
    """A form's fields, or a menu's choices under `target`."""
    if "values" in data:
        return routes.Filled(target=data["values"])
    inputs = [label["component"] for label in data.get("components", ())]
    return routes.Filled(
        {each["custom_id"]: each.get("value") or each.get("values") or "" for each in inputs}
    )


class Buttons(commands.Cog):
    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        data = cast("dict[str, Any]", interaction.data)
        if not data.get("custom_id", "").startswith(f"{components.PREFIX}:"):
            return
        origin, press = components.read_custom_id(data["custom_id"])
        submitted = interaction.type is discord.InteractionType.modal_submit
        route = routes.ROUTES.get((type(press), submitted))

        async def work(invocation: Invocation) -> Answer:
            if not route:
                raise Refusal("That button is from another version of the bot. Use its slash command.")
            tap = routes.Tap(interaction.client, invocation._replace(command=route.command), _filled(data))
            return await route.handle(tap, press)

        await interaction.client.responder.answer(
            interaction, work, origin, harmless=isinstance(press, presses.Log)
        )
