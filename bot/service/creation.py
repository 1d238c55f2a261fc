"""Starting a campaign, from nothing or from an export."""

import time
from collections.abc import Iterable

import msgspec
from msgspec.structs import replace

from bot.base import limits
from bot.base.errors import Refusal
from bot.model.campaign import Campaign
from bot.model.events import Entry, Started
from bot.service import record
from bot.service.erasure import discard
from bot.service.game import Game
from bot.service.invocation import Answer, Invocation, Upload
from bot.storage import campaigns, log, parts
from bot.storage.campaigns import Change
from bot.views import notices, reply

_BYTES_AT_ONCE = 256 * 1024
_ROWS = msgspec.json.Decoder(log.Row)


async def _require_vacancy(game: Game, invocation: Invocation) -> None:
    if not invocation.guild:
        raise Refusal("A campaign lives in a server's channel, not in direct messages.")
    if present := await game.store.find(invocation):
        if present.channel == invocation.channel:
            raise _occupied(present.campaign)
        if not invocation.manager:
            invocation.caller(present.campaign).require_gm("give this thread a campaign of its own")


def _occupied(campaign: Campaign) -> Refusal:
    return Refusal(
        f"{campaign.name} is played here already. Use another channel, or /campaign delete it first."
    )


async def start(
    game: Game, invocation: Invocation, campaign: Campaign, history: Iterable[list[log.Row]] | None = None
) -> Answer:
    """`history` is an import's log, in batches. No channel reaches the campaign until all of it is in."""
    await _require_vacancy(game, invocation)
    database, imported = game.store.database, history is not None
    campaign.gms = (campaign.seat_for(invocation.user),)
    campaign.fight = campaign.fight and replace(campaign.fight, place=invocation.channel)
    command = "campaign import" if imported else "campaign start"
    events = (Started(campaign.name, campaign.settings.rules, imported),)

    async with game.store.rewrite(invocation.channel) as present:
        if present:
            raise _occupied(present.campaign)
        key, logged = await database.write(campaigns.reserve, invocation.guild), 0
        try:
            for rows in history or ():
                await database.write(log.append, key, rows)
                logged += len(rows)
            row = record.row(
                Entry(logged + 1, int(time.time()), campaign.gms[0], command, events), events, invocation.id
            )
            await database.write(
                campaigns.attach, key, invocation.channel, Change(campaign, parts.whole(campaign), row)
            )
        except Exception:
            await discard(database, key)
            raise
    announcement = reply.render(campaign, events, [], gm=False)
    if not imported:
        announcement.text += f"\n{notices.FIRST_STEPS}"
        return Answer(announcement, key)
    done = notices.aside(f"Imported, with {logged:,} log entries. You are its GM.")
    return Answer(done, key, announcement, refresh=invocation.channel)


async def from_export(game: Game, invocation: Invocation, upload: Upload) -> Answer:
    await _require_vacancy(game, invocation)
    async with game.throttle.off_the_loop(invocation.user):
        file = await upload(limits.UPLOAD_BYTES)
        packing = "gz" if file.name.lower().endswith(".gz") else "plain"
        async with game.workers.output_of("bot.service.import_check", packing, given=file.content) as checked:
            campaign = msgspec.json.decode(checked.readline(), type=Campaign)
            batches = iter(lambda: _ROWS.decode_lines(b"".join(checked.readlines(_BYTES_AT_ONCE))), [])
            return await start(game, invocation, campaign, batches)
