"""The bot under load, as a real process: `python -m tests.benchmarks.load [MEASURE ...]`.

It needs Linux, and a C compiler for the slow disk. It exits 1 if a target below is missed.
"""

import asyncio
import itertools
import random
import signal
import statistics
import subprocess
import sys
import time
from collections import deque

from aiohttp import web

from bot.base import limits
from tests.benchmarks import deadlines, usage
from tests.benchmarks.campaigns import bestiary
from tests.benchmarks.playing import accepted, installed_bot, met, watched
from tests.support.flood import flooded
from tests.support.loopback import Loopback, json_response

HIT = "/damage target:Wren amount:1"
MOST_MEGABYTES, LONGEST_WAIT = 150, 0.15
SYNC_SECONDS = 0.05
_SLOW_SYNCS = """
#include <sys/syscall.h>
#include <unistd.h>
static int slowly(long call, int file) { usleep(MICROSECONDS); return syscall(call, file); }
int fsync(int file) { return slowly(SYS_fsync, file); }
int fdatasync(int file) { return slowly(SYS_fdatasync, file); }
"""


def p99(values):
    return statistics.quantiles(values, n=100)[-1]


async def fights(bot, count):
    """Each channel's id is also its GM's."""
    channels = [bot.channel() for _ in range(count)]

    async def set_up(some):
        for channel in some:
            for line in ("/campaign start", "/character create name:Wren hp:9000", "/fight start"):
                await accepted(channel, line, user=channel.id)

    await asyncio.gather(*(set_up(channels[first::50]) for first in range(50)))
    return channels


class RateLimited(Loopback):
    """Answers in 50 to 200 ms, and refuses the bot's 51st request of any second. Replies are not counted."""

    def __init__(self):
        super().__init__()
        self.latency, self.refusals, self._arrivals = False, 0, deque()
        self.posted_at = {}  # channel: when each of its posts came, trackers aside

    def application(self):
        app = super().application()
        app.middlewares.insert(0, self._limit)
        return app

    @web.middleware
    async def _limit(self, request, handler):
        if self.latency:
            await (request.read() if request.content_type == "application/json" else request.post())
            await asyncio.sleep(random.uniform(0.05, 0.2))
        if "Authorization" in request.headers:
            now = time.monotonic()
            while self._arrivals and self._arrivals[0] <= now - 1:
                self._arrivals.popleft()
            if len(self._arrivals) >= 50:
                self.refusals += 1
                return json_response({"message": "Rate limited", "retry_after": 1, "global": True}, 429)
            self._arrivals.append(now)
        return await handler(request)

    async def _create(self, request):
        response = await super()._create(request)
        if "Undo" in (post := self.posts[next(reversed(self.posts))]).buttons:
            self.posted_at.setdefault(post.channel, []).append(time.monotonic())
        return response


async def many_fights(count=2_000, seconds=30):
    """A table acts about every 10 seconds. One action in ten is secret, and the table gets a post."""
    async with installed_bot(server := RateLimited()) as bot:
        await bot.start()
        channels = await fights(bot, count)
        server.latency, replies, asked_at = True, [], {channel.id: [] for channel in channels}
        chance, end = random.Random(1), time.monotonic() + seconds

        async def play(channel):
            while (pause := chance.expovariate(1 / 10)) < end - time.monotonic():
                await asyncio.sleep(pause)
                if secret := chance.random() < 0.1:
                    asked_at[channel.id].append(time.monotonic())
                line = "/monster add name:Imp hp:5" if secret else HIT
                replies.append((await accepted(channel, line, user=channel.id)).seconds)

        await asyncio.gather(*map(play, channels))
        await asyncio.sleep(5)
    posts = [
        posted - asked
        for channel, times in server.posted_at.items()
        for asked, posted in zip(asked_at[channel], times, strict=False)
    ]
    name = f"{count:,} fights at 50 requests a second"
    return [
        met(f"{name}: answers of 429", server.refusals, most=0),
        met(f"{name}: posts lost", sum(map(len, asked_at.values())) - len(posts), most=0),
        met(f"{name}: p99 of replies", p99(replies), " s", most=1),
        met(f"{name}: p99 of posts", p99(posts), " s", most=3),
    ]


async def slow_disk(count=50, hits=10):
    async with installed_bot() as bot:
        library, delay = bot.folder / "slow_syncs.so", f"-DMICROSECONDS={SYNC_SECONDS * 1e6:.0f}"
        command = ["cc", "-shared", "-fPIC", delay, "-o", library, "-x", "c", "-"]
        subprocess.run(command, input=_SLOW_SYNCS, text=True, check=True)
        bot.environment["LD_PRELOAD"] = str(library)
        await bot.start()
        channels = await fights(bot, count)

        async def play(channel):
            return [(await accepted(channel, HIT, user=channel.id)).seconds for _ in range(hits)]

        started = time.perf_counter()
        replies = list(itertools.chain(*await asyncio.gather(*map(play, channels))))
        rate = len(replies) / (time.perf_counter() - started)
    name = f"{count} tables, {SYNC_SECONDS * 1000:.0f} ms a sync"
    return [
        met(f"{name}: hits a second", round(rate), least=250),
        met(f"{name}: the quickest reply, which follows its sync", min(replies), " s", least=SYNC_SECONDS),
    ]


async def _fill(channel):
    """As many creatures and templates as are allowed, and a full undo stack of hits on them all."""
    await accepted(channel, "/campaign start")
    await accepted(channel, "/monster import", file=bestiary(limits.TEMPLATES))
    for kind in "ABCDEFGHIJ"[: limits.CREATURES // limits.COPIES]:
        name = f"Ancient Warden of the Ninth Gate {kind}"
        await accepted(channel, f"/monster add name:{name} template:Beast aaa hp:5000 count:{limits.COPIES}")
    for _ in range(limits.UNDO_DEPTH):
        await accepted(channel, "/damage target:monsters amount:1d6 fire")


async def at_the_limits(at_once=8):
    async with installed_bot() as bot:
        await bot.start()
        (elsewhere,), home = await fights(bot, 1), bot.channel()
        await _fill(home)
        before = usage.megabytes(bot)
        async with watched(bot, elsewhere, "/damage target:Wren amount:0") as alone:
            for line in ("/undo", "/redo"):
                await accepted(home, line, steps=limits.UNDO_DEPTH)
            (file,) = (await accepted(home, "/campaign export")).files.items()
            await accepted(bot.channel(), "/campaign import", file=file)
        copies = [bot.channel() for _ in range(at_once)]
        async with watched(bot, elsewhere, "/damage target:Wren amount:0") as together:
            for line, options in (("/campaign import", {"file": file}), ("/campaign export", {})):
                await asyncio.gather(*(accepted(copy, line, user=copy.id, **options) for copy in copies))
        await asyncio.sleep(1)
        kept = usage.megabytes(bot) - before
    results = []
    for name, seen in (("Undo, export and import", alone), (f"{at_once} imports, then exports", together)):
        results += [
            met(f"{name} at the limits: memory", round(seen.most_megabytes), " MB", most=MOST_MEGABYTES),
            met(f"{name} at the limits: another table waits", seen.longest_wait, " s", most=LONGEST_WAIT),
        ]
    return [*results, met("Memory kept afterwards, the cache included", round(kept), " MB", most=30)]


async def flood():
    """Unthrottled, each hit at another table would wait for one of the flood's costly commands."""
    async with installed_bot() as bot:
        await bot.start()
        (elsewhere,), waits = await fights(bot, 1), []
        async with flooded(bot) as flooding:
            while len(waits) < 30 or not flooding.is_throttled:
                waits.append(
                    (await accepted(elsewhere, "/damage target:Wren amount:0", user=elsewhere.id)).seconds
                )
    share = statistics.median(waits[-15:]) / flooding.costly_seconds
    return [met("One user's flood: another table's wait, as a share of one costly command", share, most=0.5)]


async def waiting_deadlines(count=10_000, seconds=10):
    """The same campaigns with no timers, and then with one each."""
    used = []
    async with installed_bot() as bot:
        channels = await deadlines.crowd(bot, count)
        for lapses_at in (0, int(time.time()) + 24 * 3600):
            deadlines.set_timers(bot, channels, lapses_at)
            await bot.start()
            await asyncio.sleep(5)
            before = usage.cpu_seconds(bot)
            await asyncio.sleep(seconds)
            used.append((usage.cpu_seconds(bot) - before, usage.megabytes(bot)))
            await bot.stop(signal.SIGTERM)
    cpu, memory = (timed - untimed for untimed, timed in zip(*used, strict=True))
    name = f"{count:,} waiting deadlines"
    return [
        met(f"{name}: more CPU in {seconds} s, to the clock tick", cpu, " s", most=0.01),
        met(f"{name}: more memory", memory, " MB", most=5),
    ]


async def lapsing_deadlines(count=2_000):
    """All in the same second, while another table plays. Each lapse is a post, a ping and a tracker."""
    async with installed_bot(server := RateLimited()) as bot:
        channels = await deadlines.crowd(bot, count)
        deadlines.set_timers(bot, channels, due := int(time.time()) + 15)
        await bot.start()
        (elsewhere,), replies = await fights(bot, 1), []
        await asyncio.sleep(due - time.time())
        server.latency = True
        while len(server.posted_at) < count and time.time() < due + count / 5:
            replies.append((await accepted(elsewhere, HIT, user=elsewhere.id)).seconds)
    posts = [len(server.posted_at.get(channel, ())) for channel in channels]
    name = f"{count:,} deadlines that lapse together, in {time.time() - due:.0f} s"
    return [
        met(f"{name}: answers of 429", server.refusals, most=0),
        met(f"{name}: lost or repeated", count - posts.count(1), most=0),
        met(f"{name}: the slowest reply at another table", max(replies), " s", most=1),
    ]


MEASURES = {
    measure.__name__: measure
    for measure in (many_fights, slow_disk, at_the_limits, flood, waiting_deadlines, lapsing_deadlines)
}


def main(names):
    if unknown := set(names) - set(MEASURES):
        return f"There is no {', '.join(unknown)}. The measures are {', '.join(MEASURES)}."
    print("| Measure | Result | Target | |\n|---|--:|--:|---|")
    results = [result for name in names or MEASURES for result in asyncio.run(MEASURES[name]())]
    return not all(results)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
