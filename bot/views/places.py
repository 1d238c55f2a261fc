"""Messages about where campaigns are played. A place is a mention, which Discord hides from outsiders."""

from collections.abc import Sequence

from bot.base.text import listed
from bot.model.campaign import Campaign
from bot.views.markdown import bold
from bot.views.message import Button, Message, fit


def mention(channel: int) -> str:
    return f"<#{channel}>"


def listing(campaigns: Sequence[tuple[str, int, Sequence[int]]], *, manager: bool) -> Message:
    """Each campaign is its name, its home and its links."""
    if not campaigns:
        nothing = "This server has no campaigns." if manager else "You run no campaign in this server."
        return Message(f"{nothing} `/campaign start` begins one here.", private=True)
    lines = [
        f"{bold(name)} in {mention(home)}" + f", linked to {listed(map(mention, links))}" * bool(links)
        for name, home, links in campaigns
    ]
    heading = "### This server's campaigns" if manager else "### Your campaigns in this server"
    advice = "`/campaign move` brings one here. `/campaign link` lets this channel play it too."
    message = fit(["\n".join([heading, *lines, advice])])
    message.private = True
    return message


def moved_here(campaign: Campaign, here: int, old_home: int, old_parent: int, *, was_link: bool) -> Message:
    undo = Button("Undo", "move-back-linked" if was_link else "move-back", old_home, old_parent)
    return Message(f"{bold(campaign.name)} has moved to {mention(here)}.", buttons=[undo])


def moved_back(campaign: Campaign, home: int) -> Message:
    undo = Button("Undo", "move-here", home)
    return Message(f"{bold(campaign.name)} has moved back to {mention(home)}.", buttons=[undo])


def linked(campaign: Campaign, channel: int, *, forum: bool) -> Message:
    place = f"Each post in {mention(channel)} that has no campaign of its own" if forum else mention(channel)
    undo = Button("Undo", "unlink", int(forum))
    return Message(f"{place} now plays {bold(campaign.name)} too.", buttons=[undo])


def unlinked(campaign: Campaign, channel: int, *, forum: bool) -> Message:
    undo = Button("Undo", "link", int(forum))
    return Message(f"{mention(channel)} is no longer linked to {bold(campaign.name)}.", buttons=[undo])
