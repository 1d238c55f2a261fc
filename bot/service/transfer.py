"""A campaign's files: its export, and its warwound table."""

import asyncio
import re

from bot.actions import warwounds
from bot.base import limits
from bot.base.errors import Refusal
from bot.service.game import Game
from bot.service.invocation import Answer, Invocation, Upload
from bot.storage import exports, log
from bot.tables import custom
from bot.views.message import File, Message

_ENTRIES_AT_ONCE = 500


async def export(game: Game, invocation: Invocation, *, with_log: bool, most_bytes: int) -> Answer:
    # Held throughout, so that the log ends where the state stands.
    async with (
        game.workers.interruptible(),
        game.throttle.off_the_loop(invocation.user),
        game.store.hold(invocation) as stored,
    ):
        invocation.caller(stored.campaign).require_gm("export the campaign, which holds its secrets")
        writer = await asyncio.to_thread(exports.Writer, stored.campaign)
        for first in range(1, stored.last_number + 1 if with_log else 0, _ENTRIES_AT_ONCE):
            lines = await game.store.database.call(log.lines, stored.id, first, first + _ENTRIES_AT_ONCE - 1)
            await asyncio.to_thread(writer.add, lines)
        suffix, content = await asyncio.to_thread(writer.finish, min(most_bytes, limits.UPLOAD_BYTES))
    name = re.sub(r"[^a-z0-9]+", "-", stored.campaign.name.lower()).strip("-") or "campaign"
    text = "Here is the whole campaign, secrets included. `/campaign import` opens it in any free channel."
    return Answer(Message(text, files=[File(name + suffix, content)], private=True))


async def warwound_table(game: Game, invocation: Invocation, upload: Upload | None, *, reset: bool) -> Answer:
    campaign = (await game.store.read(invocation)).campaign
    invocation.caller(campaign).require_gm("use the warwound table")
    if upload and reset:
        raise Refusal("Give a file or reset, not both.")
    if not upload and not reset:
        current = File("warwounds.toml", custom.write(campaign.warwound_table))
        return Answer(
            Message("Edit this, then give it to `/warwound table` as `file`.", files=[current], private=True)
        )
    async with game.workers.interruptible(), game.throttle.off_the_loop(invocation.user):
        table = (
            await asyncio.to_thread(custom.read, (await upload(limits.TABLE_BYTES)).content)
            if upload
            else None
        )
    return await game.act(invocation, "warwound table", lambda request: warwounds.set_table(request, table))
