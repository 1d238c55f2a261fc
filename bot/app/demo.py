"""`warwounds demo`: the real cogs on a simulated Discord, in a local browser page."""

import asyncio
import tempfile
import webbrowser
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from importlib.resources import files
from pathlib import Path
from typing import Any

import discord
import simcord
from simcord import ChannelHandle, MemberActor

from bot.app.client import Warwounds
from bot.app.signals import stop_signal
from bot.chat import components
from bot.chat.components import Origin
from bot.model.settings import RulesName
from bot.rules.fight import turns
from bot.service.random_dice import RandomDice
from bot.storage.database import opened
from bot.views.message import note

_WELCOME = (
    "**Welcome!** You are the GM, and may tap for anyone. On each turn tap an ability, then **Next**. "
    "Let the troll go for Wren."
)

Line = tuple[str, dict[str, Any]]  # a command and its options

# Wren is frail and the troll's claws maim, so that a fall, a revival and a warwound come within a few rounds.
_HEROES: tuple[dict[str, Any], ...] = (
    {"name": "Wren", "hp": 30, "hit_die": 12, "armour": 9, "lif": -9, "sdf": 2, "resilience": 8, "level": 3},
    {"name": "Brannoch", "hp": 32, "class": "Warwager", "armour": 15, "lif": 7, "resilience": 7, "level": 4},
)
_BEFOREHAND: tuple[Line, ...] = (
    ("campaign set", {"setting": "fumble_at", "value": "0"}),
    ("campaign set", {"setting": "critical", "value": "max"}),
    ("campaign set", {"setting": "pings", "value": "off"}),
    ("ability add", {"target": "Wren", "name": "Dagger", "to_hit": 6, "amount": "1d4+3 piercing"}),
    ("ability add", {"target": "Wren", "name": "Fire flask", "amount": "2d6 fire", "save": "sdf 13"}),
    ("ability add", {"target": "Brannoch", "name": "Axe", "to_hit": 6, "amount": "1d12+3 chopping"}),
    ("ability add", {"target": "Brannoch", "name": "Mend", "amount": "hv+1d4", "heals": True}),
    ("monster add", {"name": "Bridge Troll", "hp": "42", "armour": 12}),
    ("effect add", {"target": "Bridge", "kind": "regeneration", "amount": "2", "overcome_by": "fire"}),
    (
        "ability add",
        {"target": "Bridge", "name": "Claws", "to_hit": 8, "amount": "1d4+2 slashing", "maims": True},
    ),
    ("attack", {"target": "Wren", "by": "Bridge"}),  # which puts its claws on a button
    (
        "warwound add",
        {"target": "Brannoch", "warwound": "left hand", "by": "Bridge Troll", "type": "slashing"},
    ),
    ("warwound limb", {"target": "Brannoch", "replacement": "clockwork"}),
    ("warwound roll", {"target": "Brannoch", "type": "fire"}),
    ("character edit", {"target": "Wren", "current_hp": 2}),
    ("fight start", {"name": "Troll Bridge"}),
    ("fight order", {"target": "Bridge", "initiative": 18}),
    ("fight order", {"target": "Wren", "initiative": 12}),
    ("fight order", {"target": "Brannoch", "initiative": 7}),
)


async def set_the_scene(
    bot: Warwounds, channels: Sequence[ChannelHandle], people: Sequence[MemberActor], rules: RulesName
) -> None:
    """The first channel gets only a welcome and the troll's turn. The first of `people` is the GM.

    The rest happens in the second, the tracker included: its edits would stop the preview from scrolling.
    """
    (channel, backstage), (gm, *players) = channels, people
    await gm.slash(channel, "campaign start", rules=rules, name="The Old Road")
    await gm.slash(backstage, "campaign link", campaign="The Old Road")
    for player, hero in zip(players, _HEROES, strict=True):
        await player.slash(backstage, "character create", **hero)
    await gm.slash(backstage, "monster import", file=("bestiary.csv", _bestiary()))
    for command, options in _BEFOREHAND:
        await gm.slash(backstage, command, **options)
    while not await _is_the_last_turn(bot, channel):
        await gm.slash(backstage, "next", strenuous=False)
    (opening,) = channel.history(viewer=gm)
    welcome = components.to_edit(note(_WELCOME), Origin(0, 0))
    await bot.get_partial_messageable(channel.id).get_partial_message(opening.id).edit(**welcome)
    await gm.slash(channel, "next")


def _bestiary() -> bytes:
    return files("bot.tables").joinpath("bestiary.csv").read_bytes()


async def _is_the_last_turn(bot: Warwounds, channel: ChannelHandle) -> bool:
    stored = await bot.game.store.at(channel.id)
    assert stored and stored.campaign.fight
    campaign = stored.campaign
    return campaign.actors == campaign.fighters[-1:] and not turns.yet_to_act(campaign, stored.campaign.fight)


@asynccontextmanager
async def table(rules: RulesName, port: int) -> AsyncIterator[simcord.Preview]:
    with tempfile.TemporaryDirectory(prefix="warwounds-demo-") as folder:
        async with opened(Path(folder, "demo.db")) as database:
            # The simulator waits out every pause, so the tracker takes none here.
            bot = Warwounds(database, RandomDice(), tracker_interval=0)
            async with simcord.run(bot, shard_count=1, settle_timeout=60, check_errors=False) as env:
                env.backend.bot_user.name = "Warwounds"
                guild = env.create_guild("Warwounds demo")
                channels = [guild.create_text_channel(name) for name in ("troll-bridge", "backstage")]
                managers = guild.create_role("GM", permissions=discord.Permissions(manage_guild=True))
                gm = guild.add_member(env.create_user("GM"), roles=[managers])
                players = [guild.add_member(env.create_user(f"{hero['name']}-player")) for hero in _HEROES]
                await set_the_scene(bot, channels, [gm, *players], rules)
                async with env.preview(
                    channels[0], viewers=[gm, *players], layout="channel", port=port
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
