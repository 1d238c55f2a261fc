"""Messages about the campaign itself, and about the people in it."""

from collections.abc import Sequence

from bot.base.text import listed
from bot.model import settings
from bot.model.campaign import Campaign
from bot.views import terms
from bot.views.markdown import GAP, bold, counted, escape, person
from bot.views.message import Button, Colour, Message, fit
from bot.views.places import mention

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
        "**injuries**: at 0 HP you are Disabled, and hits risk lasting injuries.\n"
        "To play a campaign from another channel, its GM uses `/campaign move` or `/campaign link`.",
        buttons=[
            Button(f"Start: {rules}", "start", index, style="primary")
            for index, rules in enumerate(RULE_SETS)
        ],
        private=True,
    )


def not_joined(invite: str) -> Message:
    return aside(
        "I am not a member of this server, so I can't take on a campaign or post a tracker here. "
        f"Someone with Manage Server can add me: {invite}"
    )


def missing_permissions(missing: Sequence[str], *, post: bool, pin: bool) -> Message:
    loss = (
        "fights have no tracker here, though `/fight show` still works"
        if not post
        else "a fight's tracker is not pinned"
        if not pin and list(missing) != ["Attach Files"]
        else "a very long tracker is cut short"
    )
    return aside(
        f"I lack {listed(map(bold, missing))} here, so {loss}. A server admin can grant that in the "
        "channel's settings, under Permissions. I will notice at the next command."
    )


def shut_out() -> Message:
    return aside(
        "Discord is not letting me post here, so fights have no tracker. "
        "If this is a private thread, mention me in it to let me in. `/fight show` tries again."
    )


def not_posted() -> Message:
    return aside(
        "Discord is failing, so the table may not have seen that. It counts all the same, and is in `/log`."
    )


def upload_failed() -> Message:
    return aside("Discord would not take the file that goes with this answer. Try again in a moment.")


def form_too_late() -> Message:
    return aside("That took too long to open. Press the button again.")


def tracker_moved() -> Message:
    return Message("This fight goes on in another channel.")


def imported(entries: int, dropped_gms: Sequence[int]) -> Message:
    text = f"Imported, with {entries:,} log entries. You are its GM."
    if dropped_gms:
        text += (
            f"\nThe file also named {listed(map(person, dropped_gms), most=25)} as GM. "
            "An import does not carry that over: `/campaign gm` names them again."
        )
    return aside(text)


def overview(campaign: Campaign) -> Message:
    gms = [person(user) for user in campaign.gm_users]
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
        lines.append(f"{mention(channel)} {bold(campaign.name)}: {listed(roles) or 'log entries only'}")
    message = fit(["\n".join(lines)])
    message.buttons, message.private = [Button("Erase my data", "erase", style="danger")], True
    return message


def erase_offer(run_alone: Sequence[Campaign]) -> Message:
    warning = (
        f"You are the only GM of {listed(bold(campaign.name) for campaign in run_alone)}. Name another with "
        "`/campaign gm` first, or there will be none until someone with Manage Server does.\n"
    )
    return Message(
        "Erase your id from every campaign? You stop being a GM, and the log no longer says what you did. "
        "Your characters stay with their campaigns, without a player.\n"
        f"{warning * bool(run_alone)}**This can't be undone.**",
        Colour.DEATH,
        [Button("Yes, erase my data", "erase", 1, style="danger")],
        private=True,
    )
