"""Buttons and the forms they open. Each calls the same action as its slash command."""

from typing import Any, cast

import discord
from discord.ext import commands

from bot.actions import campaigns, checks, conditions, fights, harm, recovery
from bot.actions.request import Caller
from bot.play import founding, history, lookups
from bot.play.host import Host
from bot.play.outbound import PREFIX
from bot.play.visit import Answer, Visit
from bot.rules.errors import Refusal
from bot.views import forms, notices
from bot.views.message import Form, Verb
from cogs.calls import Interaction


class Buttons(commands.Cog):
    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        data = cast("dict[str, Any]", interaction.data)
        if not data.get("custom_id", "").startswith(f"{PREFIX}:"):
            return
        _, campaign, verb, first, second = data["custom_id"].split(":")
        host = interaction.client

        async def work(visit: Visit) -> Answer:
            if interaction.type is discord.InteractionType.modal_submit:
                inputs = [label["component"] for label in data["components"]]
                filled = {each["custom_id"]: each.get("value") or each.get("values") or "" for each in inputs}
                return await _submitted(host, visit, verb, int(first), filled)
            return await _pressed(host, visit, verb, int(first), int(second))

        await host.responder.answer(interaction, work, int(campaign))


def _attack_form(caller: Caller) -> Form:
    attacker = fights.actor(caller)
    return forms.attack(attacker, fights.foes(caller, attacker))


async def _pressed(host: Host, visit: Visit, verb: Verb, first: int, second: int) -> Answer:
    game = host.game
    match verb:
        case "undo":
            return await history.undo_button(game, visit, first)
        case "undo-since":
            return await history.undo_button(game, visit, first, second)
        case "redo":
            return await history.redo_button(game, visit, first, second)
        case "gm-view":
            return await history.gm_view(game, visit, first)
        case "log":
            turned = await history.page(game, visit, first or None, second)
            turned.in_place = True
            return turned
        case "next":
            return await game.act(visit, "next", lambda r: fights.next_turn(r, bool(second), turn=first))
        case "stand":
            return await game.act(visit, "condition remove", lambda r: conditions.remove(r, first, "prone"))
        case "roll" | "roll-all":
            return await game.act(
                visit, "check", lambda r: checks.roll_button(r, first, second, every=verb != "roll")
            )
        case "revive":
            return await game.act(visit, "revive", lambda r: recovery.revive_button(r, first, second))
        case "recover":
            return await game.act(visit, "recover", lambda r: recovery.recover(r, first))
        case "scar" | "warwound":
            return await game.act(
                visit, "recover", lambda r: recovery.choose(r, first, scar=verb == "scar", choice=second)
            )
        case "attack":
            return await game.show(visit, _attack_form)
        case "heal":
            return await game.show(visit, lambda caller: forms.heal(fights.patients(caller)))
        case "last-words":
            return await game.show(visit, lambda caller: forms.last_words(recovery.speaker(caller, first)))
        case "sheet":
            return await game.show(
                visit, lambda caller: lookups.sheet_of(caller, first or None, private=True)
            )
        case "numbers":
            return await lookups.fight(host, visit, gm_only=True)
        case "start":
            return await founding.start(game, visit, campaigns.new(notices.RULE_SETS[first], None))
        case "delete":
            return await host.keeper.delete_campaign(visit)
        case "erase":
            return (
                await host.keeper.erase_person(visit)
                if first
                else Answer(notices.erase_offer(), in_place=True)
            )
    raise Refusal("That button is from another version of the bot. Use its slash command.")


async def _submitted(host: Host, visit: Visit, verb: Verb, creature: int, filled: dict[str, Any]) -> Answer:
    if verb == "last-words":
        return await host.game.act(visit, verb, lambda r: recovery.last_words(r, filled["text"], creature))
    target = filled["target"] if isinstance(filled["target"], str) else [int(key) for key in filled["target"]]
    if verb == "heal":
        return await host.game.act(visit, verb, lambda r: harm.heal(r, target, filled["amount"]))
    return await host.game.act(
        visit, "damage", lambda r: harm.damage(r, target, filled["amount"], by=creature)
    )
