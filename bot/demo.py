"""`warwounds demo`: the real cogs on a simulated Discord, in a local browser page."""

import asyncio
import tempfile
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

import simcord

from bot.client import Warwounds
from bot.model.settings import RulesName
from bot.service.game import RandomDice
from bot.signals import stop_signal
from bot.storage.database import opened

_PARTY: tuple[dict[str, Any], ...] = (
    {
        "name": "Wren",
        "hp": 14,
        "class": "Knave",
        "level": 3,
        "lif": 1,
        "sdf": 2,
        "resilience": 4,
        "stamina": 3,
    },
    {
        "name": "Brannoch",
        "hp": 26,
        "class": "Warwager",
        "level": 3,
        "lif": 3,
        "con": 2,
        "resilience": 7,
        "stamina": 5,
    },
)
_OPENING: tuple[tuple[str, dict[str, Any]], ...] = (
    ("monster add", {"name": "Troll", "hp": "42"}),
    ("effect add", {"target": "Troll", "kind": "regeneration", "amount": "5", "overcome_by": "fire"}),
    ("monster add", {"name": "Troll whelp", "hp": "2d6+4", "count": 2, "group": "Under the bridge"}),
    ("fight start", {}),
    ("damage", {"target": "Wren", "amount": "2d4+3 slashing", "by": "Troll"}),
)


@asynccontextmanager
async def table(rules: RulesName, port: int) -> AsyncIterator[simcord.Preview]:
    with tempfile.TemporaryDirectory(prefix="warwounds-demo-") as folder:
        async with opened(Path(folder, "demo.db")) as database:
            # The simulator waits out every pause, so the tracker takes none here.
            bot = Warwounds(database, RandomDice(), tracker_interval=0)
            async with simcord.run(bot, shard_count=1, settle_timeout=60, check_errors=False) as env:
                env.backend.bot_user.name = "Warwounds"
                guild = env.create_guild("Warwounds demo")
                channel = guild.create_text_channel("troll-bridge")
                gm = guild.add_member(env.create_user("GM"))
                players = [guild.add_member(env.create_user(f"{hero['name']}-player")) for hero in _PARTY]

                await gm.slash(channel, "campaign start", rules=rules, name="Troll Bridge")
                for player, hero in zip(players, _PARTY, strict=True):
                    await player.slash(channel, "character create", **hero)
                for command, options in _OPENING:
                    await gm.slash(channel, command, **options)
                async with env.preview(
                    channel, viewers=[gm, *players], layout="channel", port=port
                ) as preview:
                    yield preview


async def run(rules: RulesName, port: int, *, open_browser: bool) -> None:
    stop = stop_signal()
    async with table(rules, port) as preview:
        print(
            f"Play at {preview.url}\nChoose a viewer there, and type / for commands. Ctrl+C ends it.",
            flush=True,
        )
        if open_browser:
            await asyncio.to_thread(webbrowser.open, preview.url)
        endings = [asyncio.create_task(stop.wait()), asyncio.create_task(preview.wait_closed())]
        await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)
        for ending in endings:
            ending.cancel()
