"""Many campaigns with a turn's deadline running, written straight into the database of a stopped bot."""

import signal
import sqlite3
from contextlib import closing

from msgspec.structs import replace

from bot.model.events import Entry, Started
from bot.storage import campaigns, log, parts, places
from bot.storage.places import Place
from tests.benchmarks.playing import accepted
from tests.support.loopback import GUILD

_FIRST_CHANNEL = 100_000
_A_FIGHT = (
    "/campaign start",
    "/character create name:Wren hp:20",
    "/character create name:Tam hp:20",
    "/fight start",
    "/campaign set setting:deadline value:2d",
)


async def crowd(bot, count):
    """Returns their channels, and leaves the bot stopped. None has a timer until `set_timers`."""
    await bot.start()
    first = bot.channel()
    for line in _A_FIGHT:
        await accepted(first, line)
    await bot.stop(signal.SIGTERM)
    channels = range(_FIRST_CHANNEL, _FIRST_CHANNEL + count)
    with closing(sqlite3.connect(bot.database)) as db, db:
        model = campaigns.load(db, places.campaign_at(db, first.id)).campaign
        row = log.row_of(Entry(1, 0, model.gms[0], "campaign start", (Started(model.name, "wounds"),)))
        for channel in channels:
            campaigns.attach(db, campaigns.reserve(db, GUILD), Place(channel), campaigns.founding(model, row))
    set_timers(bot, channels, lapses_at=0)
    return channels


def set_timers(bot, channels, lapses_at):
    """As they stand after their reminders."""
    with closing(sqlite3.connect(bot.database)) as db, db:
        for channel in channels:
            stored = campaigns.load(db, places.campaign_at(db, channel))
            after = replace(
                stored.campaign, timer=replace(stored.campaign.timer, remind_at=0, lapses_at=lapses_at)
            )
            campaigns.save_parts(db, stored.id, after, parts.between(stored.campaign, after).patch)
