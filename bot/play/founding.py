"""Starting a campaign, from nothing or from an export, and exporting one."""

import asyncio
import re
import time
from collections.abc import Sequence

import msgspec
from msgspec.structs import replace

from bot.play import record
from bot.play.game import Game
from bot.play.keeper import discard
from bot.play.visit import Answer, Visit
from bot.rules import limits
from bot.rules.campaign import Campaign
from bot.rules.errors import Refusal
from bot.rules.events import Entry, Started
from bot.storage import campaigns, exports, log, parts
from bot.tables import custom
from bot.views import notices, reply, sight
from bot.views.message import File, Message

_ENTRIES_AT_ONCE = 250


async def require_vacancy(game: Game, visit: Visit) -> None:
    if not visit.guild:
        raise Refusal("A campaign lives in a server's channel, not in direct messages.")
    if present := await game.shelf.find(visit):
        if present.channel == visit.channel:
            raise _occupied(present.campaign)
        if not visit.manager:
            visit.caller(present.campaign).require_gm("give this thread a campaign of its own")


def _occupied(campaign: Campaign) -> Refusal:
    return Refusal(
        f"{campaign.name} is played here already. Use another channel, or /campaign delete it first."
    )


async def start(
    game: Game, visit: Visit, campaign: Campaign, history: Sequence[msgspec.Raw] | None = None
) -> Answer:
    """`history` is an import's log. No channel reaches the campaign until all of it is in."""
    await require_vacancy(game, visit)
    database, imported, lines = game.shelf.database, history is not None, history or ()
    seat = campaign.seat_for(visit.user)
    campaign.gms = (seat,)
    campaign.fight = campaign.fight and replace(campaign.fight, place=visit.channel)
    started = Started(campaign.name, campaign.settings.rules, imported)
    entry = Entry(
        len(lines) + 1, int(time.time()), seat, f"campaign {'import' if imported else 'start'}", (started,)
    )
    change = campaigns.Change(campaign, parts.whole(campaign), record.row(entry, entry.events, visit.id))
    if parts.size_of(change.patch) > limits.STATE_BYTES:
        raise exports.too_large()

    async with game.shelf.rewrite(visit.channel) as present:
        if present:
            raise _occupied(present.campaign)
        key = await database.write(campaigns.reserve, visit.guild)
        try:
            for first in range(0, len(lines), _ENTRIES_AT_ONCE):
                rows = await asyncio.to_thread(
                    _rows, campaign, lines[first : first + _ENTRIES_AT_ONCE], first
                )
                await database.write(log.append, key, rows)
            await database.write(campaigns.attach, key, visit.channel, change)
        except Exception:
            await discard(database, key)
            raise
    announcement = reply.render(campaign, entry.events, [], gm=False)
    if not imported:
        announcement.text += f"\n{notices.FIRST_STEPS}"
        return Answer(announcement, key)
    done = notices.aside(f"Imported, with {len(lines):,} log entries. You are its GM.")
    return Answer(done, key, announcement, stirred=visit.channel)


def _rows(campaign: Campaign, lines: Sequence[msgspec.Raw], first: int) -> list[log.Row]:
    entries = exports.entries(lines, first)
    return [record.row(entry, sight.visible(campaign, entry.events, gm=False)) for entry in entries]


async def from_export(game: Game, visit: Visit, file: File) -> Answer:
    campaign, lines = await asyncio.to_thread(exports.read, file.name, file.content)
    for place, cause in custom.faults(campaign.warwound_table) if campaign.warwound_table else ():
        raise exports.refusal(f"campaign.warwound_table, {place}", cause)
    return await start(game, visit, campaign, lines)


async def export(game: Game, visit: Visit, *, with_log: bool, most_bytes: int) -> Answer:
    # Held throughout, so that the log ends where the state stands.
    async with game.pace.off_the_loop(visit.user), game.shelf.hold(visit) as stored:
        visit.caller(stored.campaign).require_gm("export the campaign, which holds its secrets")
        writer = await asyncio.to_thread(exports.Writer, stored.campaign)
        for first in range(1, stored.last_number + 1 if with_log else 0, _ENTRIES_AT_ONCE):
            entries = await game.shelf.database.call(log.span, stored.id, first, first + _ENTRIES_AT_ONCE - 1)
            await asyncio.to_thread(writer.add, entries)
        suffix, content = await asyncio.to_thread(writer.finish, min(most_bytes, limits.UPLOAD_BYTES))
    name = re.sub(r"[^a-z0-9]+", "-", stored.campaign.name.lower()).strip("-") or "campaign"
    text = "Here is the whole campaign, secrets included. `/campaign import` opens it in any free channel."
    return Answer(Message(text, files=[File(name + suffix, content)], private=True))
