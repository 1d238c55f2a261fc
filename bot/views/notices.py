"""Messages about the campaign itself, and about the people in it."""

from collections.abc import Sequence

from bot.base.text import listed
from bot.model import settings
from bot.model.campaign import Campaign
from bot.views import terms
from bot.views.markdown import GAP, bold, counted, escape, person
from bot.views.message import Button, Colour, Message, fit

RULE_SETS: tuple[settings.RulesName, ...] = ("wounds", "injuries")
FIRST_STEPS = "Next, `/character create`, then `/damage`. `/help` shows the rest."


def refusal(text: str) -> Message:
    return Message(escape(text[:2_000]), Colour.HARM, private=True)


def aside(text: str) -> Message:
    return Message(text, private=True)


def no_campaign() -> Message:
    return Message(
        "There is no campaign here yet. Start one with a button or `/campaign start`, and you are its GM.\n"
        "**wounds**: damage past 0 HP wounds you, and hits call for death checks.\n"
        "**injuries**: at 0 HP you are Disabled, and hits risk lasting injuries.",
        buttons=[
            Button(f"Start: {rules}", "start", index, style="primary")
            for index, rules in enumerate(RULE_SETS)
        ],
        private=True,
    )


def overview(campaign: Campaign) -> Message:
    gms = [person(user) for seat in campaign.gms if (user := campaign.user_at(seat))]
    lines = [
        f"### {escape(campaign.name)}",
        f"GM: {listed(gms, most=25)}"
        if gms
        else "There is no GM. Anyone with Manage Server can use `/campaign gm`.",
        f"Time passed: {terms.span(campaign.clock)}",
    ]
    explained = [
        f"`{name}` {bold(campaign.settings.shown(name))}\n{escape(settings.SETTINGS[name].meaning)}"
        for name in settings.applicable(campaign.settings.rules)
    ]
    return Message(GAP.join(["\n".join(lines), *explained, "A GM changes these with `/campaign set`."]))


def delete_offer(campaign: Campaign) -> Message:
    creatures = counted(len(campaign.creatures), "creature")
    return Message(
        f"Erase {bold(campaign.name)}, with its {creatures} and its whole log?\n"
        "**This can't be undone.** To keep a copy, use `/campaign export` first.",
        Colour.DEATH,
        [Button("Erase the campaign", "delete", style="danger")],
        private=True,
    )


def deleted(campaign: Campaign) -> Message:
    return Message(f"{bold(campaign.name)} has been erased.")


def privacy(user: int, campaigns: Sequence[tuple[int, Campaign]]) -> Message:
    """`campaigns` are those that know the user, each with its channel."""
    if not campaigns:
        return aside("The bot stores nothing about you.")
    lines = [
        "The bot stores your Discord user id, to know which characters are yours, whether you are a GM, "
        "and which actions in the log you took. It stores no username, and reads no chat.",
    ]
    for channel, campaign in campaigns:
        seat = campaign.seats.get(user)
        roles = ["GM"] * (seat in campaign.gms) + [
            escape(c.name) for c in campaign.creatures.values() if c.player == seat
        ]
        lines.append(f"<#{channel}> {bold(campaign.name)}: {listed(roles) or 'log entries only'}")
    message = fit(["\n".join(lines)])
    message.buttons, message.private = [Button("Erase my data", "erase", style="danger")], True
    return message


def erase_offer() -> Message:
    return Message(
        "Erase your id from every campaign? You stop being a GM, and the log no longer says what you did. "
        "Your characters stay with their campaigns, without a player.\n**This can't be undone.**",
        Colour.DEATH,
        [Button("Yes, erase my data", "erase", 1, style="danger")],
        private=True,
    )
