"""The database that the benchmark plays on, built through the real action path."""

import itertools
from pathlib import Path

from msgspec.structs import replace

from bot.actions import campaigns as campaign_actions
from bot.actions import characters, effects, fights, harm, monsters
from bot.model.events import Entry, Started
from bot.service import creation, record
from bot.service.campaign_store import CampaignStore
from bot.service.game import Game, RandomDice
from bot.service.invocation import Invocation
from bot.storage import campaigns, log, parts
from bot.storage.database import opened
from bot.storage.places import Place
from bot.views import sight
from tests.support.loopback import GUILD
from tests.support.process import GM

SIZES = {"small": (10, 100), "large": (200, 100_000)}  # creatures, and logged actions
OTHERS = range(100_000, 110_000)  # the channels of the campaigns around them
_HEROES = ("Wren", "Tam", "Ione", "Brannoch")


def channel_of(size, rules):
    return 1 + 2 * list(SIZES).index(size) + (rules == "injuries")


async def _found(game, ids, channel, rules, creatures, actions):
    async def act(action, place):
        await game.act(Invocation(next(ids), GM, GUILD, place), "damage", action)

    scratch = channel + 50
    await creation.start(game, Invocation(next(ids), GM, GUILD, scratch), campaign_actions.new(rules, None))
    for name in _HEROES:
        await act(lambda r, name=name: characters.create(r, name, 40, {"initiative": 50}, None), scratch)
    await act(lambda r: monsters.add(r, "Ogre", "900"), scratch)
    for number in range(creatures - len(_HEROES) - 1):
        await act(lambda r, number=number: monsters.add(r, f"Kind {'ABCDEFG'[number % 7]}", "20d20"), scratch)
    await act(lambda r: effects.add(r, "Kind A", "regeneration", "5"), scratch)
    await act(fights.start, scratch)
    first = (await game.store.at(scratch)).last_number + 1
    names = [creature.name for creature in (await game.store.at(scratch)).campaign.creatures.values()]
    for name in itertools.islice(itertools.cycle(names), 200):
        await act(lambda r, name=name: harm.damage(r, name, "1d6 slashing", by="Ogre"), scratch)
        await act(lambda r, name=name: harm.heal(r, name, "1d6+6"), scratch)

    # Those 400 entries, over and over, are the history that it is imported with.
    stored = await game.store.at(scratch)
    entries = [
        await game.store.database.call(log.entry, stored.id, n) for n in range(first, stored.last_number + 1)
    ]
    history = (replace(entry, number=n) for n, entry in zip(range(1, actions + 1), itertools.cycle(entries)))
    rows = [record.row(entry, sight.visible(stored.campaign, entry.events, gm=False)) for entry in history]
    await creation.start(game, Invocation(next(ids), GM, GUILD, channel), stored.campaign.draft(), [rows])


def _crowd(db, model):
    started = Entry(1, 0, 1, "campaign start", (Started(model.name, "wounds"),))
    row = record.row(started, started.events)
    for channel in OTHERS:
        owned = replace(model, seats={channel: model.gms[0]})
        campaigns.attach(
            db, campaigns.reserve(db, GUILD), Place(channel), campaigns.Change(owned, parts.whole(owned), row)
        )


async def build(path: Path):
    async with opened(path) as database:
        game, ids = Game(CampaignStore(database), RandomDice(5)), itertools.count(1)
        for (size, counts), rules in itertools.product(SIZES.items(), ("wounds", "injuries")):
            await _found(game, ids, channel_of(size, rules), rules, *counts)
        await database.write(_crowd, (await game.store.at(channel_of("small", "wounds"))).campaign)
