"""The log, and the offer to undo several actions."""

from collections.abc import Sequence

from bot.model import events as e
from bot.model.campaign import Campaign
from bot.model.creature import Creature
from bot.views import sight
from bot.views.markdown import GAP, counted, escape, few, person
from bot.views.message import Button, Message, abridged, fit
from bot.views.report import Report

PAGE = 6
_HEADING = "### "


def _author(campaign: Campaign, seat: int) -> str:
    """By role where that is clear, since a phone may show a mention in an embed as a bare number."""
    user = campaign.user_at(seat)
    played = next((c.name for c in campaign.creatures.values() if c.player == seat), None)
    if user and campaign.gms == (seat,):
        return "the GM"
    return f"{escape(played)}'s player" if user and played and seat not in campaign.gms else person(user)


def _byline(campaign: Campaign, entry: e.Entry) -> str:
    return (
        f"__/{escape(entry.command)}__ by {_author(campaign, entry.seat)}, <t:{entry.at}:d> <t:{entry.at}:t>"
    )


def _concerns(event: e.Event, creature: Creature | None) -> bool:
    return creature is None or not isinstance(event, e.Sighting) or event.who.id == creature.id


def page(
    campaign: Campaign, entries: Sequence[e.Entry], creature: Creature | None, number: int, *, gm: bool
) -> Message:
    """`entries` has one more than a page's worth if an older page exists."""
    reports = []
    for entry in entries[:PAGE]:
        if shown := [
            event for event in sight.visible(campaign, entry.events, gm=gm) if _concerns(event, creature)
        ]:
            reports.append(
                (_byline(campaign, entry) + " · **undone**" * entry.undone, Report(campaign, shown, gm=gm))
            )

    def text(*, brief: bool) -> str:
        title = f"{_HEADING}Log{f' of {escape(creature.name)}' if creature else ''}, page {number}"
        # An entry loses its own headings, which would outshout its byline.
        bodies = [
            f"{byline}\n{report.text(brief=brief, spaced=False)}".replace(f"\n{_HEADING}", "\n")
            for byline, report in reports
        ]
        return "\n".join([title, GAP.join(bodies) or "Nothing is recorded here."])

    message = abridged(text(brief=False), lambda: text(brief=True))
    key = creature.id if creature else 0
    message.buttons = [Button("Newer", "log", key, number - 1)] if number > 1 else []
    message.buttons += [Button("Older", "log", key, number + 1)] if len(entries) > PAGE else []
    message.private = True
    return message


def gm_view(campaign: Campaign, entry: e.Entry) -> Message:
    message = Report(campaign, entry.events, gm=True).message()
    message.private = True
    return message


def undo_offer(campaign: Campaign, entries: Sequence[e.Entry]) -> Message:
    """`entries` runs from the newest back to the one whose button was pressed."""
    lines = [f"That is not the latest action. Undoing it takes back all {len(entries)} of these:"]
    for entry in entries:
        whom = few(who.name for who in sight.subjects(entry.events))
        lines.append(f"{_byline(campaign, entry)}{f': {whom}' if whom else ''}")
    message = fit(["\n".join(lines)])
    label = f"Undo {counted(len(entries), 'action')}"
    message.buttons = [Button(label, "undo-since", entries[-1].number, entries[0].number, "danger")]
    message.private = True
    return message
