"""Gathers a fight's recap from its events, as they happen."""

from msgspec.structs import replace

from bot.base import limits
from bot.model.campaign import Low, Tally
from bot.model.events import Changed, Died
from bot.rules.draft import Draft

CHARTED_ROUNDS = 100
CHARTED_CHARACTERS = 10


def tally(draft: Draft, round_number: int) -> None:
    campaign = draft.campaign
    fighting = [c for c in campaign.party if c.order is not None][:CHARTED_CHARACTERS]
    tallies = (*campaign.chronicle.tallies, Tally(round_number, {c.id: c.hp for c in fighting}))
    campaign.chronicle = replace(campaign.chronicle, tallies=tallies[-CHARTED_ROUNDS:])


def note(draft: Draft, round_number: int, changes: list[Changed]) -> None:
    """A close call is a character's lowest point, if that is a fifth of the maximum or less."""
    campaign = draft.campaign
    fallen = [Low(event.who, round_number) for event in draft.events if isinstance(event, Died)]
    lows = [
        Low(change.who, round_number, change.after.hp, "mostly dead" in change.after.conditions)
        for change in changes
        if 5 * change.after.hp <= change.after.maximum and not campaign.creatures[change.who.id].monster
    ]
    if not fallen and not lows:
        return
    deaths = (*campaign.chronicle.deaths, *fallen)[-limits.CREATURES :]
    lowest: dict[int, Low] = {}
    for low in sorted(
        (*campaign.chronicle.close_calls, *lows), key=lambda low: (low.hp, not low.mostly_dead)
    ):
        lowest.setdefault(low.who.id, low)
    for death in deaths:
        lowest.pop(death.who.id, None)
    campaign.chronicle = replace(campaign.chronicle, close_calls=tuple(lowest.values()), deaths=deaths)
