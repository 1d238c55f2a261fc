"""Typing at the bot, and watching what that does to another table."""

import asyncio
import gc
import tempfile
import time
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

from tests.benchmarks import usage
from tests.support.process import process_in, timed


@asynccontextmanager
async def installed_bot(server=None):
    """Not yet started."""
    gc.disable()  # this process's own pauses would count against the bot
    with tempfile.TemporaryDirectory(dir=".", prefix=".benchmark-") as folder:  # /tmp may not be a disk
        async with process_in(Path(folder).resolve(), server, installed=True) as bot:
            yield bot
            assert "Traceback" not in bot.log, bot.log
    gc.collect()


async def accepted(send, *arguments, **options):
    """The reply, with the `seconds` that it took. The bot may take a benchmark for a flood, so this waits."""
    while True:
        started = time.perf_counter()
        reply = await send(*arguments, **options)
        reply.seconds = time.perf_counter() - started
        if not reply.refused:
            return reply
        assert "Wait a few seconds" in reply, f"{arguments}: {reply.text}"
        await asyncio.sleep(1)


def met(measure, value, unit="", *, most=None, least=None):
    ok = value <= most if least is None else value >= least
    target = f"at most {most}" if least is None else f"at least {least}"
    print(
        f"| {measure} | {round(value, 3):g}{unit} | {target}{unit} | {'' if ok else 'MISSED'} |", flush=True
    )
    return ok


@dataclass
class Seen:
    longest_wait: float = 0
    most_megabytes: float = 0


@asynccontextmanager
async def watched(bot, elsewhere, hit):
    """Meanwhile a hit is struck over and over at another table, whose GM's id is that of its channel."""
    seen, done = Seen(), False

    async def strike():
        while not done or not seen.longest_wait:
            seen.longest_wait = max(seen.longest_wait, await timed(elsewhere(hit, user=elsewhere.id)))
            seen.most_megabytes = max(seen.most_megabytes, usage.megabytes_with_workers(bot))
            await asyncio.sleep(0.005)

    striking = asyncio.create_task(strike())
    try:
        yield seen
    finally:
        done = True
        await striking
        bot.server.replies.clear()
