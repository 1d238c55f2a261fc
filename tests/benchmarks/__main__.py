"""Times every command, button and autocomplete against the real process: `python -m tests.benchmarks`.

With an argument, it times only the cases whose names hold that text. `scenes` runs only scenes.py.
It needs Linux. It exits 1 if a limit below, or a target in cases.py, is passed.
"""

import asyncio
import statistics
import sys
import time

from tests.benchmarks import campaigns, cases, scenes, usage
from tests.benchmarks.bench import Bench, name_of
from tests.benchmarks.playing import accepted, installed_bot

RUNS = 9
MOST_GROWTH = 3
LONGEST_WAIT_MS = 150
MOST_MEMORY_MB = 90


async def hits_a_second(bot, tables=50, each=40):
    async def strike(channel):
        for _ in range(each):
            await accepted(bot.channel(channel), cases.HIT, user=channel)

    started = time.perf_counter()
    await asyncio.gather(*map(strike, campaigns.OTHERS[:tables]))
    return tables * each / (time.perf_counter() - started)


async def memory_after_touching(bot, channels):
    for channel in channels:
        await bot.channel(channel)("/party", user=channel)
        bot.server.replies.clear()
    return usage.megabytes(bot)


def report(bench):
    """Prints the table, and returns the limits that were passed."""
    medians = {
        name: {size: 1000 * statistics.median(runs) for size, runs in by_size.items()}
        for name, by_size in bench.seconds.items()
    }
    one_target, faults = set(map(name_of, cases.ONE_TARGET)), []
    print("| Step | Small, ms | Large, ms | Laden, ms | Longest wait elsewhere, ms |")
    print("|---|--:|--:|--:|--:|")
    for name, took in sorted(medians.items(), key=lambda item: -max(item[1].values())):
        wait = 1000 * max(bench.waits[name].values(), default=0)
        cells = " | ".join(f"{took[size]:.1f}" if size in took else "" for size in campaigns.SIZES)
        print(f"| `{name[:60]}` | {cells} | {round(wait) or ''} |")
        if name in one_target and (growth := took["large"] / took["small"]) > MOST_GROWTH:
            faults.append(f"{name} grows {growth:.1f} times, past {MOST_GROWTH}")
        if took["large"] > cases.TARGETS.get(name, took["large"]):
            faults.append(f"{name} takes {took['large']:.0f} ms, past {cases.TARGETS[name]}")
        if wait > LONGEST_WAIT_MS:
            faults.append(f"{name} holds up another table for {wait:.0f} ms, past {LONGEST_WAIT_MS}")
    for size in campaigns.SIZES:
        if spread := [took[size] for name, took in medians.items() if name in one_target and size in took]:
            print(
                f"One target, {size}: median {statistics.median(spread):.1f} ms, slowest {max(spread):.1f} ms"
            )
    return faults


async def missed_in(bot, measures):
    print("| Measure | Result | Target | |\n|---|--:|--:|---|")
    return [f"{each.__name__} missed a limit" for each in measures if not all(await each(bot))]


async def main(only=""):
    async with installed_bot() as bot:
        if named := [each for each in scenes.ALL if only in ("scenes", each.__name__)]:
            await bot.start()
            return "\n".join(await missed_in(bot, named)) or 0
        await campaigns.build(bot)
        bench = Bench(bot)
        if not only:
            # A start refreshes each tracker. Loading the large campaigns for that in the midst of the others
            # would add up to 10 MB, by chance.
            await asyncio.sleep(8)
            halves = campaigns.OTHERS[:5_000], campaigns.OTHERS[5_000:]
            memory = [await memory_after_touching(bot, half) for half in halves]
            rate = await hits_a_second(bot)
        for sizes, most_runs in (
            (("small", "large"), RUNS),
            (("laden",), 3),
        ):  # the cache can't hold all three
            for size in sizes:
                await bench.first_command(size)
            for group, runs in ((cases.ONE_TARGET, most_runs), (cases.WHOLE_CAMPAIGN, 3)):
                for steps in group:
                    if only in name_of(steps):
                        await bench.case(steps, sizes, runs)
            if not only:
                await bench.autocompletes(sizes, most_runs)
        if only:
            return "\n".join(report(bench)) or 0
        for size in campaigns.SIZES:
            await bench.journeys(size)
            await bench.lifecycle(size)

        faults = report(bench) + [f"{name} is not timed" for name in bench.missing()]
        faults += await missed_in(bot, scenes.ALL)
        if max(memory) > MOST_MEMORY_MB:
            faults.append(f"Memory is past {MOST_MEMORY_MB} MB")
        print(f"/damage over 50 tables at once: {rate:.0f} a second")
        print("Memory after touching 5,000 campaigns: {:.0f} MB; 10,000: {:.0f} MB".format(*memory))
        print(f"Memory at its peak: {usage.megabytes(bot, 'VmHWM'):.0f} MB")
        print(f"Database: {bot.database.stat().st_size >> 20} MB")
        print(f"One disk sync: {1000 * usage.sync_seconds(bot):.2f} ms")
    return "\n".join(faults) or 0


sys.exit(asyncio.run(main(*sys.argv[1:])))
