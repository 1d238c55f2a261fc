"""The CPU time of a hit's rules, wording and storage, without Discord: `python -m tests.benchmarks.own_work`.

To measure an earlier release, run this file by its path with that checkout's Python, and with that checkout
as PYTHONPATH. So it imports nothing from the other benchmarks.
"""

import asyncio
import itertools
import tempfile
import time
from pathlib import Path

from msgspec.structs import replace

from bot.model.events import Entry, Started
from bot.service import game
from bot.service.campaign_store import CampaignStore
from bot.service.invocation import Invocation
from bot.storage import campaigns, database, log
from bot.storage.places import Place
from tests.support import bare, typed
from tests.support.dice import Script

HITS = {
    "/damage": "/damage target:Ogre amount:2d6+3 slashing by:Wren",
    "/attack": "/attack target:Ogre with:Axe by:Wren",
}
_A_FIGHT = (
    *(f"/character create name:{name} hp:40 armour:14" for name in ("Wren", "Tam", "Ione", "Pell", "Bo")),
    "/ability add target:Wren name:Axe to_hit:50 amount:1d8+3 slashing",
    "/monster add name:Ogre hp:100000 armour:13",
    "/monster add name:Orc hp:15 count:6",
    "/fight start",
)
_BATCHES, _BATCH = 25, 40
_GUILD = 1


class _Middling(Script):
    """Every attack hits, and none is critical."""

    def roll(self, sides):
        return (sides + 1) // 2


async def _founded(db, channel, lines):
    table = bare.Table(dice=_Middling())
    table.setup(*_A_FIGHT, *lines)
    row = log.row_of(Entry(1, 0, 0, "campaign start", (Started(table.campaign.name, "wounds"),)))
    key = await db.write(campaigns.reserve, _GUILD)
    await db.write(campaigns.attach, key, Place(channel), campaigns.founding(table.campaign, row))
    return table.gm.id


async def microseconds(*scenes):
    """For each hit, its best batch in each scene. A scene is the commands that follow the fight's start."""
    ids, batches = itertools.count(1), {name: [[] for _ in scenes] for name in HITS}
    with tempfile.TemporaryDirectory(dir=".", prefix=".benchmark-") as folder:
        async with database.opened(Path(folder, "warwounds.db")) as db:
            gms = [await _founded(db, channel, lines) for channel, lines in enumerate(scenes, 1)]
            playing = game.Game(CampaignStore(db), _Middling())
            for _, (name, line), (scene, gm) in itertools.product(
                range(_BATCHES), HITS.items(), enumerate(gms)
            ):
                action, (command, options) = bare.action_of(line), typed.parse(line)
                asked = Invocation(0, gm, _GUILD, scene + 1, command=command, options=frozenset(options))
                started = time.process_time()
                for key in itertools.islice(ids, _BATCH):
                    await playing.act(replace(asked, id=key), action)
                batches[name][scene].append(1e6 * (time.process_time() - started) / _BATCH)
    return {name: [min(each) for each in by_scene] for name, by_scene in batches.items()}


if __name__ == "__main__":
    for name, (took,) in asyncio.run(microseconds(())).items():
        print(f"{name}: {took:.0f} microseconds")
