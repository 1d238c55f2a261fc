"""Turns an action's events into what is written and what is answered."""

from collections.abc import Sequence

import msgspec

from bot.actions.request import Caller
from bot.model.campaign import Campaign
from bot.model.events import Entry, Event
from bot.service.invocation import Answer
from bot.storage import log, parts
from bot.storage.campaigns import Change, Stored
from bot.views import notices, reply, sight
from bot.views.message import Button


def row(entry: Entry, shown: Sequence[Event], interaction: int | None = None) -> log.Row:
    """`shown` is what the table sees of the entry."""
    seen = {who.id for who in sight.subjects(shown)}
    mentions = {who.id: who.id in seen for who in sight.subjects(entry.events)}
    return log.Row(entry.number, msgspec.json.encode(entry), bool(shown), mentions, entry.undone, interaction)


def prepare(
    stored: Stored, after: Campaign, caller: Caller, entry: Entry, interaction: int, way_back: Button
) -> tuple[Change, Answer]:
    """The answer is worded before the commit, so that a fault in the wording changes nothing either."""
    shown = sight.visible(after, entry.events, gm=False)
    patch, replaced = parts.between(stored.campaign, after)
    change = Change(after, patch, row(entry, shown, interaction), replaced)
    parts.require_loadable(patch)
    log.ENTRIES.decode(change.row.json)
    return change, _answer(stored, after, caller, entry, shown, way_back)


def _answer(
    stored: Stored, after: Campaign, caller: Caller, entry: Entry, shown: Sequence[Event], way_back: Button
) -> Answer:
    gm_view = [Button("GM view", "gm-view", entry.number)] if sight.gm_may_know_more(shown) else []
    for_players = reply.render(after, shown, [way_back, *gm_view], gm=False) if shown else None
    refresh = bool(after.fight or stored.campaign.fight)
    if for_players and not caller.secret:
        return Answer(for_players, stored.id, refresh=refresh)
    if caller.is_gm:
        private = reply.render(after, entry.events, [way_back], gm=True)
    else:
        private = notices.aside("Done. Only a GM can see how it went.")
    private.private = True
    return Answer(private, stored.id, for_players, refresh=refresh)
