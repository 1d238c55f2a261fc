"""Buttons and the forms they open. Each calls the same action as its slash command."""

from typing import Any, cast

import discord
from discord.ext import commands

from bot.actions import campaigns, checks, conditions, fights, harm, recovery
from bot.actions.request import Caller
from bot.base.errors import Refusal
from bot.chat.components import PREFIX, Origin
from bot.chat.game_client import GameClient
from bot.service import creation, history, lookups, places
from bot.service.invocation import Answer, Invocation
from bot.storage.places import Place
from bot.views import forms, notices
from bot.views.message import Form, Verb
from cogs.calls import Interaction


class Buttons(commands.Cog):
    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        data = cast("dict[str, Any]", interaction.data)
        if not data.get("custom_id", "").startswith(f"{PREFIX}:"):
            return
        _, origin, verb, first, second = data["custom_id"].split(":")
        client = interaction.client

        async def work(invocation: Invocation) -> Answer:
            if interaction.type is discord.InteractionType.modal_submit:
                inputs = [label["component"] for label in data["components"]]
                filled = {each["custom_id"]: each.get("value") or each.get("values") or "" for each in inputs}
                return await _submitted(client, invocation, verb, int(first), filled)
            return await _pressed(client, invocation, verb, int(first), int(second))

        await client.responder.answer(interaction, work, Origin.decode(origin), harmless=verb == "log")


def _attack_form(caller: Caller) -> Form:
    attacker = fights.actor(caller)
    return forms.attack(attacker, fights.foes(caller, attacker))


async def _pressed(client: GameClient, invocation: Invocation, verb: Verb, first: int, second: int) -> Answer:
    game = client.game
    match verb:
        case "undo":
            return await history.undo_button(game, invocation, first)
        case "undo-since":
            return await history.undo_button(game, invocation, first, second)
        case "redo":
            return await history.redo_button(game, invocation, first, second)
        case "gm-view":
            return await history.gm_view(game, invocation, first)
        case "log":
            turned = await history.page(game, invocation, first or None, second)
            turned.in_place = True
            return turned
        case "next":
            return await game.act(invocation, "next", lambda r: fights.next_turn(r, bool(second), turn=first))
        case "stand":
            return await game.act(
                invocation, "condition remove", lambda r: conditions.remove(r, first, "prone")
            )
        case "roll" | "roll-all":
            return await game.act(
                invocation, "check", lambda r: checks.roll_button(r, first, second, every=verb != "roll")
            )
        case "revive":
            return await game.act(invocation, "revive", lambda r: recovery.revive_button(r, first, second))
        case "recover":
            return await game.act(invocation, "recover", lambda r: recovery.recover(r, first))
        case "scar" | "warwound":
            return await game.act(
                invocation, "recover", lambda r: recovery.choose(r, first, scar=verb == "scar", choice=second)
            )
        case "attack":
            return await game.show(invocation, _attack_form)
        case "heal":
            return await game.show(invocation, lambda caller: forms.heal(fights.patients(caller)))
        case "last-words":
            return await game.show(
                invocation, lambda caller: forms.last_words(recovery.speaker(caller, first))
            )
        case "sheet":
            return await game.show(
                invocation, lambda caller: lookups.sheet_of(caller, first or None, private=True)
            )
        case "numbers":
            return await lookups.fight(game, invocation, gm_only=True)
        case "start":
            return await creation.start(game, invocation, campaigns.new(notices.RULE_SETS[first], None))
        case "delete":
            return await client.eraser.delete_campaign(invocation)
        case "erase":
            step = client.eraser.erase_person if first else client.eraser.offer_to_erase_person
            return await step(invocation)
        case "move-here":
            return await places.move(
                game.store, invocation, invocation.campaign, invocation.place, only_from=first
            )
        case "move-back" | "move-back-linked":
            return await places.move(
                game.store,
                invocation,
                invocation.campaign,
                Place(first, second),
                only_from=invocation.channel,
                leave_link=verb == "move-back-linked",
            )
        case "link":
            return await places.link(game.store, invocation, invocation.campaign, forum=bool(first))
        case "unlink":
            return await places.unlink(game.store, invocation, forum=bool(first))
    raise Refusal("That button is from another version of the bot. Use its slash command.")


async def _submitted(
    client: GameClient, invocation: Invocation, verb: Verb, creature: int, filled: dict[str, Any]
) -> Answer:
    if verb == "last-words":
        return await client.game.act(
            invocation, verb, lambda r: recovery.last_words(r, filled["text"], creature)
        )
    target = filled["target"] if isinstance(filled["target"], str) else [int(key) for key in filled["target"]]
    if verb == "heal":
        return await client.game.act(invocation, verb, lambda r: harm.heal(r, target, filled["amount"]))
    return await client.game.act(
        invocation, "damage", lambda r: harm.damage(r, target, filled["amount"], by=creature)
    )
