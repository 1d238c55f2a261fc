"""Times every command, button and autocomplete against the real process: `python -m tests.benchmarks`.

It needs Linux. It exits 1 if a limit below is passed.
"""

import asyncio
import gc
import os
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import asynccontextmanager
from pathlib import Path
from typing import get_args

from bot.service import throttle
from bot.views.message import Colour, Verb
from tests.benchmarks import campaigns, cases
from tests.support import typed
from tests.support.process import eventually, process_in

RUNS = 15
MOST_GROWTH = 2
MOST_STALL_MS = 50
MOST_MEMORY_MB = 90


class Bench:
    def __init__(self, bot):
        self.bot = bot
        self.times = defaultdict(lambda: defaultdict(list))
        self.stalls = {}
        self.exercised = set()

    async def step(self, channel, step, last=None, **options):
        """The reply, and the milliseconds that it took."""
        if isinstance(step, dict):
            sending = channel.submit(last, **step)
        elif step.startswith("["):
            self.exercised.add(last.buttons[step[1:-1]].split(":")[2])
            sending = channel.press(last, step[1:-1], **options)
        else:
            self.exercised.add("/" + typed.parse(step)[0])
            sending = channel(step, **options)
        started = time.perf_counter()
        reply = await sending
        took = time.perf_counter() - started
        refused = reply.private and not reply.buttons and reply.data["embeds"][0]["color"] == Colour.HARM
        assert not refused, f"{step}: {reply.text}"
        if took > throttle.COSTLY_SECONDS:  # or the bot would take the benchmark for a flood
            await asyncio.sleep(min(took / throttle.SHARE, 0.5))
        return reply, 1000 * took

    @asynccontextmanager
    async def watched(self, name):
        """The longest that a hit at another table waits meanwhile, for the event loop and the disk."""
        elsewhere, waits, done = self.bot.channel(campaigns.OTHERS[-1]), [], False

        async def strike():
            while not done or not waits:
                started = time.perf_counter()
                await elsewhere("/damage target:Ogre amount:0", user=elsewhere.id)
                waits.append(1000 * (time.perf_counter() - started))
                await asyncio.sleep(0.002)

        striking = asyncio.create_task(strike())
        yield
        done = True
        await striking
        self.stalls[name] = max(self.stalls.get(name, 0), *waits)
        self.bot.server.replies.clear()

    async def play(self, steps, size):
        channel = self.bot.channel(
            campaigns.channel_of(size, "injuries" if cases.INJURED in steps else "wounds")
        )
        reply, depth = None, 0
        for step in steps:
            reply, took = await self.step(channel, step, reply)
            depth += ("Undo" in reply.buttons) - ("Redo" in reply.buttons)
            if step == "/fight end":
                await eventually(lambda reply=reply: reply.files, 60)  # its chart
        if depth:
            await self.step(channel, f"/undo steps:{depth}")
        return took

    async def case(self, steps, runs):
        shown = next(n for n, step in reversed(list(enumerate(steps))) if str(step).startswith("/"))
        name = " ".join("[Submit]" if isinstance(step, dict) else step for step in steps[shown:])
        async with self.watched(name):
            await self.play(steps, "large")
        for _ in range(runs):
            for size in campaigns.SIZES:
                self.times[name][size].append(await self.play(steps, size))
        return name

    async def autocomplete(self, line, option):
        for _ in range(RUNS):
            for size in campaigns.SIZES:
                started = time.perf_counter()
                await self.bot.channel(campaigns.channel_of(size, "wounds")).suggest(line, option)
                self.times[f"autocomplete {line}"][size].append(1000 * (time.perf_counter() - started))

    async def once(self, name, size, channel, step, last=None, **options):
        async with self.watched(name):
            reply, took = await self.step(channel, step, last, **options)
        self.times[name][size].append(took)
        return reply

    async def lifecycle(self, size):
        """What cannot be undone, done once each while another table plays."""
        home, away = self.bot.channel(campaigns.channel_of(size, "wounds")), self.bot.channel()
        tracker = next(post for post in home.posts() if list(post.buttons) == ["Next", "GM view"])
        await self.once("tracker [GM view]", size, home, "[GM view]", tracker)
        export = await self.once("/campaign export", size, home, "/campaign export")
        await self.once(
            "/campaign import", size, away, "/campaign import", file=next(iter(export.files.items()))
        )
        await self.once(
            "[Erase the campaign]", size, away, "[Erase the campaign]", await away("/campaign delete")
        )
        await self.once("[Start: wounds]", size, away, "[Start: wounds]", await away("/party"))
        await self.once("/campaign start", size, self.bot.channel(), "/campaign start")
        await home("/roll dice:1", user=8)
        await home("/campaign gm user:8")
        offer, _ = await self.step(home, "[Erase my data]", await home("/privacy", user=8), user=8)
        await self.once("[Yes, erase my data]", size, home, "[Yes, erase my data]", offer, user=8)

    async def throughput(self, tables=50, each=40):
        async def strike(channel):
            for _ in range(each):
                assert not (await self.bot.channel(channel)(cases.HIT, user=channel)).private

        started = time.perf_counter()
        await asyncio.gather(*map(strike, campaigns.OTHERS[:tables]))
        return tables * each / (time.perf_counter() - started)

    async def touch(self, channels):
        for channel in channels:
            await self.bot.channel(channel)("/party", user=channel)
            self.bot.server.replies.clear()
        return self.memory_mb()

    def memory_mb(self, field="VmRSS"):
        status = Path(f"/proc/{self.bot.running.pid}/status").read_text()
        return int(status.partition(f"{field}:")[2].split()[0]) / 1024


def sync_ms(folder):
    with Path(folder, "probe").open("wb", buffering=0) as file:
        times = []
        for _ in range(200):
            file.write(bytes(4096))
            started = time.perf_counter()
            os.fdatasync(file.fileno())
            times.append(1000 * (time.perf_counter() - started))
    return statistics.median(times)


def report(bench, one_target):
    medians = {
        name: [statistics.median(runs) for runs in by_size.values()] for name, by_size in bench.times.items()
    }
    print(
        "| Step | Small, ms | Large, ms | Large ÷ small | Longest wait elsewhere, ms |\n|---|--:|--:|--:|--:|"
    )
    for name, (small, large) in sorted(medians.items(), key=lambda item: -item[1][1]):
        stall = f"{bench.stalls[name]:.0f}" if name in bench.stalls else ""
        print(f"| `{name[:60]}` | {small:.1f} | {large:.1f} | {large / small:.1f} | {stall} |")
    for size, column in (("small", 0), ("large", 1)):
        spread = sorted(medians[name][column] for name in one_target)
        print(f"One target, {size}: median {statistics.median(spread):.1f} ms, slowest {spread[-1]:.1f} ms")
    growth, worst = max((medians[name][1] / medians[name][0], name) for name in one_target)
    print(f"Most growth with one target: {growth:.2f}x ({worst})")
    stalled = max(bench.stalls, key=bench.stalls.get)
    print(f"Longest wait elsewhere: {bench.stalls[stalled]:.0f} ms ({stalled})")
    return growth <= MOST_GROWTH and max(bench.stalls.values()) < MOST_STALL_MS


async def main():
    with tempfile.TemporaryDirectory(dir=".", prefix=".benchmark-") as folder:  # /tmp may not be a disk
        async with process_in(Path(folder).resolve()) as bot:
            await campaigns.build(bot.database)
            await bot.start()
            bench = Bench(bot)
            gc.disable()  # this process's own pauses would count against the bot
            one_target = [await bench.case(steps, RUNS) for steps in cases.ONE_TARGET]
            for line, option in cases.AUTOCOMPLETE:
                await bench.autocomplete(line, option)
            rate = await bench.throughput()
            memory = [
                await bench.touch(half) for half in (campaigns.OTHERS[:5_000], campaigns.OTHERS[5_000:])
            ]
            for steps in cases.WHOLE_CAMPAIGN:
                await bench.case(steps, 3)
            for size in campaigns.SIZES:
                await bench.lifecycle(size)

            leaves = {
                f"/{command['name']} {child['name']}" if child["type"] == 1 else f"/{command['name']}"
                for command in bot.server.commands
                for child in command["options"] or [{"type": 0}]
            }
            assert not (missed := {*leaves, *get_args(Verb)} - bench.exercised), f"not timed: {missed}"
            assert "Traceback" not in bot.log, bot.log
            within_limits = report(bench, one_target) and max(memory) <= MOST_MEMORY_MB
            print(f"/damage over 50 tables at once: {rate:.0f} a second")
            print("Memory after touching 5,000 campaigns: {:.0f} MB; 10,000: {:.0f} MB".format(*memory))
            print(f"Memory at its peak: {bench.memory_mb('VmHWM'):.0f} MB")
            print(
                f"Database: {bot.database.stat().st_size >> 20} MB. One disk sync: {sync_ms(folder):.2f} ms"
            )
    return not within_limits


sys.exit(asyncio.run(main()))
