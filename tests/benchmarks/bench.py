"""Plays the cases, keeps their times, and knows what has not been played."""

import sqlite3
from collections import defaultdict
from contextlib import asynccontextmanager, closing
from functools import partial

from bot.chat import components
from bot.storage import places, steps
from cogs.buttons.routes import ROUTES
from tests.benchmarks import cases
from tests.benchmarks.campaigns import OTHERS, PLAYER, SIZES
from tests.benchmarks.playing import accepted, watched
from tests.support import typed
from tests.support.process import GM, eventually, timed

_SUBCOMMAND = 1


def name_of(case):
    """Its steps from the last command on."""
    first = max(place for place, step in enumerate(case) if "/" in step)
    return " ".join("[Submit]" if isinstance(step, dict) else step for step in case[first:])


def _route(custom_id, *, form):
    return type(components.read_custom_id(custom_id)[1]), form


async def _posted(channel, is_it):
    return await eventually(lambda: next(filter(is_it, channel.posts()), None))


class Bench:
    def __init__(self, bot):
        self.bot = bot
        self.seconds = defaultdict(lambda: defaultdict(list))  # by name, then by the campaign's size
        self.waits = {}  # by name: the longest that another table waited
        self._played = set()
        self._commands = {}  # each one's options, by its full name
        for command in bot.server.commands:
            children = [each for each in command["options"] if each["type"] == _SUBCOMMAND]
            named = {f"{command['name']} {child['name']}": child for child in children}
            for name, leaf in (named or {command["name"]: command}).items():
                self._commands[name] = leaf["options"]

    def missing(self):
        commands = [f"/{name}" for name in self._commands if name not in self._played]
        routes = [route for route in ROUTES if route not in self._played]
        return commands + [f"The {'form' if form else 'button'} {kind.__name__}" for kind, form in routes]

    async def step(self, channel, step, last=None, user=GM, **options):
        self.bot.server.pass_time(2)  # or two presses would be a double tap
        if isinstance(step, dict):
            self._played.add(_route(last.data["custom_id"], form=True))
            return await accepted(channel.submit, last, user, **step)
        if step == cases.PETITION:
            return await _posted(channel, lambda post: post.id > last.id and "Allow" in post.buttons)
        if step.startswith(cases.AS_PLAYER):
            return await self.step(channel, step.removeprefix(cases.AS_PLAYER), last, PLAYER)
        if step.startswith("["):
            labels = [label for label in last.buttons if label.startswith(step[1:-1])]
            assert labels, f"There is no {step} among {list(last.buttons)}"
            self._played.add(_route(last.buttons[labels[0]], form=False))
            return await accepted(channel.press, last, labels[0], user)
        command, values = typed.parse(step)
        self._played.add(command)
        if "file" in values:
            options["file"] = cases.FILES[values["file"]]
        return await accepted(channel, step, user, **options)

    @asynccontextmanager
    async def _watched(self, name):
        async with watched(self.bot, self.bot.channel(OTHERS[-1]), "/damage target:Ogre amount:0") as seen:
            yield
        self.waits[name] = max(self.waits.get(name, 0), seen.longest_wait)

    def _undo_stack(self, channel):
        with closing(sqlite3.connect(self.bot.database)) as db:
            return steps.numbers(db, places.campaign_at(db, channel.id), redo=False)

    @asynccontextmanager
    async def _staged(self, case, size):
        """Gives the last step, ready to be played."""
        channel, reply = self.bot.channel(SIZES[size].channel), None
        top = self._undo_stack(channel)[0]
        for step in case[:-1]:
            reply = await self.step(channel, step, reply)
        yield partial(self.step, channel, case[-1], reply)
        if depth := sum(number > top for number in self._undo_stack(channel)):
            await self.step(channel, f"/undo steps:{depth}")

    async def case(self, case, runs):
        name = name_of(case)
        async with self._staged(case, "large") as play, self._watched(name):
            await play()
        for size in [*SIZES] * runs:
            async with self._staged(case, size) as play:
                self.seconds[name][size].append((await play()).seconds)

    async def autocompletes(self, runs):
        """Every option that has one."""
        for command, options in self._commands.items():
            names = [option["name"] for option in options]
            for option in (option["name"] for option in options if option.get("autocomplete")):
                filled = {name: text for name, text in cases.FILLED.items() if name in names} | {option: "a"}
                line = " ".join([f"/{command}", *(f"{name}:{text}" for name, text in filled.items())])
                for size in [*SIZES] * runs:
                    took = await timed(self.bot.channel(SIZES[size].channel).suggest(line, option))
                    self.seconds[f"autocomplete /{command} {option}"][size].append(took)

    async def lifecycle(self, size):
        """What undo does not reverse, and what a new campaign offers. Each is done once."""

        async def once(channel, step, last=None, name="", **options):
            async with self._watched(name := name or step):
                reply = await self.step(channel, step, last, **options)
            self.seconds[name][size].append(reply.seconds)
            return reply

        home, away, fresh = self.bot.channel(SIZES[size].channel), self.bot.channel(), self.bot.channel()
        tracker = await _posted(home, lambda post: "📌" in post)
        await once(home, "[GM view]", tracker, "tracker [GM view]")
        (export,) = (await once(home, "/campaign export")).files.items()
        await once(away, "/campaign import", file=export)
        await once(away, "[Erase the campaign]", await away("/campaign delete"))

        welcome = await once(away, "[Start]", await away("/party"))
        for label, name in (("New character", "Pip"), ("Add monster", "Imp")):
            form = await once(away, f"[{label}]", welcome)
            await once(away, {"name": name, "hp": "9"}, form, f"[{label}] [Submit]")
        await once(away, "[Start fight]", welcome)
        await once(self.bot.channel(), "/campaign start")

        for command in ("link", "move"):
            reply = await once(fresh, f"/campaign {command} campaign:{size}", name=f"/campaign {command}")
            for pressed in (1, 2):
                reply = await once(fresh, "[Undo]", reply, f"/campaign {command}" + " [Undo]" * pressed)
            if command == "link":
                await once(fresh, "/campaign unlink")
        await once(fresh, "[Undo]", await once(fresh, "/campaign gm user:8"), "/campaign gm [Undo]")
        offer = await once(fresh, "[Erase my data]", await fresh("/privacy", user=8), user=8)
        await once(fresh, "[Yes, erase my data]", offer, user=8)
