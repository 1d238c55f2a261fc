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
from bot.storage import campaigns, log, parts, places
from bot.storage.places import Place
from tests.benchmarks.playing import accepted
from tests.support.loopback import GUILD
from tests.support.process import GM

PLAYER = 2  # Tam's
GMS = (GM, *range(20, 40))  # they take turns, since the bot makes one person wait between costly commands


class Size(NamedTuple):
    channel: int
    creatures: int
    templates: int
    actions: int
    # What each monster holds.
    conditions: int
    abilities: int
    warwounds: int
    settings: tuple[tuple[str, str], ...] = ()


# They are a little short of the limits, so that commands can add to them.
SIZES = {
    "small": Size(1, 12, 3, 200, 0, 0, 0),
    "large": Size(2, limits.CREATURES - 5, limits.TEMPLATES - 5, 100_000, 3, 5, 1),
    "laden": Size(
        3, limits.CREATURES - 5, 100, 1_000, limits.CONDITIONS, limits.ABILITIES, 10,
        (("turns", "sides"), ("monsters", "auto")),
    ),
}  # fmt: skip
OTHERS = range(100_000, 110_000)  # the channels of the campaigns around them, each its own GM's id
_IN_A_SERVER = 500  # as many channels as Discord allows
_REPEATED = 80  # entries
_MODIFIERS = (
    "attacks +1",
    "armour +1, speed -1",
    "saves +1d4",
    "resistance cold",
    "checks -1, dex disadvantage",
    "damage +1",
    "attacked +1",
)
_ABILITIES = (
    "to_hit:4 amount:1d4 slashing",
    "amount:1d4 fire save:sdf 12 uses:recharge 5-6",
    "amount:1d6 heals:True cost:1 stamina",
    "modifies:attacks +1d4 until:3 rounds uses:2/long rest",
    "amount:1d4 on:hit uses:1/turn",
    "to_hit:3 amount:1 rider:poisoned until:end of target's turn uses:1/fight",
)
_MODEL = "Kind A 3"  # commands equip this monster, and the other Kinds get copies
_WORDS = ["".join(letters) + "ed" for letters in itertools.product("bdfgh", "aeiou", "mz")]


def _conditions(count):
    return list(zip(_WORDS[:count], itertools.cycle(_MODIFIERS)))


def defining(count):
    """Commands that define every other one of so many conditions."""
    return [f"/condition define name:{name} modifies:{does}" for name, does in _conditions(count)[::2]]


def afflicting(target, count):
    """Commands that give so many conditions. Those that `defining` leaves out say what they modify."""
    for number, (name, does) in enumerate(_conditions(count)):
        yield f"/condition add target:{target} condition:{name}" + f" modifies:{does}" * (number % 2)


def _equipping(target, conditions, abilities, warwounds):
    yield from afflicting(target, conditions)
    for name, does in zip(_WORDS[::-1][:abilities], itertools.cycle(_ABILITIES)):
        yield f"/ability add target:{target} name:{name.title()} art {does}"
    for name, modifies in zip(_WORDS[:warwounds], itertools.cycle(_MODIFIERS)):
        yield f"/warwound add target:{target} warwound:{name} scar telling:Ow by:Ogre modifies:{modifies}"


def bestiary(rows, hp=20):
    """A spreadsheet, with the same names each time."""
    names = ("".join(letters) for letters in itertools.product(string.ascii_lowercase, repeat=3))
    lines = [
        f'Beast {name},{hp + number % 50},13,2,"Claw +5 1d6+3 slashing; Bite +5 1d10+3 piercing; '
        f'Breath: {1 + number % 9}d6 fire, dex {10 + number % 7}, recharge 5-6",cold,5,'
        f"Keen Smell. The {name} has advantage on checks that rely on smell."
        for number, name in zip(range(rows), names, strict=False)
    ]
    return "beasts.csv", "\n".join(
        ["Name,HP,AC,Initiative,Attacks,Resistances,Regeneration,Left out", *lines]
    ).encode()


def _set_up(size):
    for name, initiative in (("Wren", 200), ("Tam", 150), ("Ione", 100), ("Brannoch", 75), ("Pell", 50)):
        yield f"/character create name:{name} hp:40 armour:14 initiative:{initiative}"
        yield f"/ability add target:{name} name:Axe to_hit:5 amount:1d8+3 slashing"
    yield f"/character edit target:Tam player:{PLAYER}"
    yield from (f"/campaign gm user:{user}" for user in GMS[1:])
    yield "/monster add name:Ogre hp:900"
    rest = size.creatures - 6
    for kind, first in zip("ABCDEF", range(0, rest, limits.COPIES), strict=False):
        yield f"/monster add name:Kind {kind} hp:20d20 count:{min(limits.COPIES, rest - first)}"
    yield "/effect add target:Kind A 1 kind:regeneration amount:5"
    yield from defining(size.conditions)
    yield from _equipping(_MODEL, size.conditions, size.abilities, size.warwounds)
    # Wren and the Ogre keep room for what the cases give them.
    for name in ("Wren", "Ogre"):
        yield from _equipping(name, max(0, size.conditions - 2), max(0, size.abilities - 5), size.warwounds)
    yield "/fight start"
    yield from (f"/campaign set setting:{name} value:{value}" for name, value in size.settings)
    for name in itertools.islice(itertools.cycle(("Wren", "Tam", "Ogre", "Kind A 2")), _REPEATED // 2):
        yield f"/damage target:{name} amount:1d6 slashing by:Ogre"
        yield f"/heal target:{name} amount:1d6+6"


def _equip_the_rest(db, size):
    stored = campaigns.load(db, places.campaign_at(db, size.channel))
    after = stored.campaign.draft()
    after.active = dict.fromkeys(after.gms, after.party[0].id)  # Wren
    after.party[0].taken = ()  # the heals in the log used up her action, which would leave Auto none to play
    kinds = {c.name: c for c in after.creatures.values() if c.name.startswith("Kind")}
    model = kinds.pop(_MODEL)
    for creature in kinds.values():
        creature.conditions, creature.abilities = model.conditions, model.abilities
        creature.warwounds = tuple(replace(held, id=after.new_id()) for held in model.warwounds)
    campaigns.save_parts(db, stored.id, after, parts.between(stored.campaign, after).patch)
    db.execute("UPDATE campaigns SET next_id = ? WHERE id = ?", (after.next_id, stored.id))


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
        owned = replace(model, gms=model.gms[:1], active={}, seats={channel: model.gms[0]})
        server = GUILD + (channel - OTHERS[0]) // _IN_A_SERVER
        campaigns.attach(db, campaigns.reserve(db, server), Place(channel), campaigns.founding(owned, row))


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
            _equip_the_rest(db, size)
            _pad_log(db, size)
        _crowd(db)
    await bot.start()
