"""The database that the benchmark plays on. Commands set up each campaign, and its log is then padded."""

import itertools
import signal
import sqlite3
import string
from contextlib import closing
from typing import NamedTuple

from msgspec.structs import replace

from bot.base import limits
from bot.model.events import Entry, Started
from bot.storage import campaigns, log, places
from bot.storage.places import Place
from tests.benchmarks.playing import accepted
from tests.support.loopback import GUILD

PLAYER = 2  # Tam's


class Size(NamedTuple):
    channel: int
    creatures: int
    templates: int
    actions: int


# The large one is a little short of the limits, so that commands can add to it.
SIZES = {"small": Size(1, 12, 3, 100), "large": Size(2, limits.CREATURES - 5, limits.TEMPLATES - 5, 100_000)}
OTHERS = range(100_000, 110_000)  # the channels of the campaigns around them, each its own GM's id
_REPEATED = 80  # entries


def bestiary(rows, hp=20):
    """A spreadsheet, with the same names each time."""
    names = ("".join(letters) for letters in itertools.product(string.ascii_lowercase, repeat=3))
    lines = [
        f'Beast {name},{hp + number % 50},13,2,"Claw +5 1d6+3 slashing; Bite +5 1d10+3 piercing",cold,5'
        for number, name in zip(range(rows), names, strict=False)
    ]
    return "beasts.csv", "\n".join(
        ["Name,HP,AC,Initiative,Attacks,Resistances,Regeneration", *lines]
    ).encode()


def _set_up(size):
    for name, initiative in (("Wren", 200), ("Tam", 150), ("Ione", 100), ("Brannoch", 75), ("Pell", 50)):
        yield f"/character create name:{name} hp:40 armour:14 initiative:{initiative}"
        yield f"/ability add target:{name} name:Axe to_hit:5 amount:1d8+3 slashing"
    yield f"/character edit target:Tam player:{PLAYER}"
    yield "/character use target:Wren"
    yield "/monster add name:Ogre hp:900"
    rest = size.creatures - 6
    for kind, first in zip("ABCDEF", range(0, rest, limits.COPIES), strict=False):
        yield f"/monster add name:Kind {kind} hp:20d20 count:{min(limits.COPIES, rest - first)}"
    yield "/effect add target:Kind A 1 kind:regeneration amount:5"
    yield "/fight start"
    for name in itertools.islice(itertools.cycle(("Wren", "Tam", "Ogre", "Kind A 2")), _REPEATED // 2):
        yield f"/damage target:{name} amount:1d6 slashing by:Ogre"
        yield f"/heal target:{name} amount:1d6+6"


def _pad_log(db, size):
    stored = campaigns.load(db, places.campaign_at(db, size.channel))
    newest = stored.last_number
    hits = [log.entry(db, stored.id, number) for number in range(newest - _REPEATED + 1, newest + 1)]
    numbered = zip(range(newest + 1, size.actions + 1), itertools.cycle(hits))
    log.append(db, stored.id, [log.row_of(replace(entry, number=number)) for number, entry in numbered])


def _crowd(db):
    model = campaigns.load(db, places.campaign_at(db, SIZES["small"].channel)).campaign
    row = log.row_of(Entry(1, 0, model.gms[0], "campaign start", (Started(model.name, "wounds"),)))
    for channel in OTHERS:
        owned = replace(model, seats={channel: model.gms[0]})
        campaigns.attach(db, campaigns.reserve(db, GUILD), Place(channel), campaigns.founding(owned, row))


async def build(bot):
    """Leaves the bot freshly started on it."""
    await bot.start()
    for name, size in SIZES.items():
        channel = bot.channel(size.channel)
        await accepted(channel, f"/campaign start name:{name}")
        await accepted(channel, "/monster import", file=bestiary(size.templates))
        for line in _set_up(size):
            await accepted(channel, line)
    await bot.stop(signal.SIGTERM)
    with closing(sqlite3.connect(bot.database)) as db, db:
        for size in SIZES.values():
            _pad_log(db, size)
        _crowd(db)
    await bot.start()
