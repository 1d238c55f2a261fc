"""The budget, on a clock that jumps to the next timer."""

import asyncio
import random
import selectors

import pytest

from bot.chat.pacing import Pacer


class _Impatient(selectors.DefaultSelector):
    now = 0.0

    def select(self, timeout=None):
        assert timeout is not None, "everything is waiting, for good"
        self.now += timeout
        return []


def run(scenario):
    selector = _Impatient()
    loop = asyncio.SelectorEventLoop(selector)
    loop.time = lambda: selector.now
    with asyncio.Runner(loop_factory=lambda: loop) as runner:
        return runner.run(scenario())


def now():
    return asyncio.get_running_loop().time()


class Discord:
    """Notes when each request arrives, which may be at any point of its latency."""

    def __init__(self, per_second=50, latency=(0.05, 0.2)):
        self.pacer, self.latency = Pacer(per_second), latency
        self.arrivals, self.chance = [], random.Random(1)

    async def request(self):
        latency, share = self.chance.uniform(*self.latency), self.chance.random()
        await self.pacer.take_slot()
        await asyncio.sleep(latency * share)
        self.arrivals.append(now())
        await asyncio.sleep(latency * (1 - share))
        self.pacer.give_back_slot()

    async def tracker(self, requests=1):
        async with self.pacer.spare_turn():
            for _ in range(requests):
                await self.request()

    async def waits(self, send, per_second, seconds):
        """How long each took, when they come at random."""

        async def one():
            await asyncio.sleep(self.chance.uniform(0, seconds))
            began = now()
            await send()
            return now() - began

        return await asyncio.gather(*(one() for _ in range(per_second * seconds)))

    def busiest(self, seconds):
        return max(sum(first <= each <= first + seconds for each in self.arrivals) for first in self.arrivals)


@pytest.mark.parametrize("budget", [5, 50, 200])
def test_no_second_holds_more_than_the_budget_and_little_of_it_is_wasted(budget):
    async def scenario():
        discord = Discord(budget)
        await asyncio.gather(
            *(send for _ in range(2 * budget) for send in (discord.request(), discord.tracker(2)))
        )
        assert discord.busiest(1) == budget
        assert len(discord.arrivals) / now() > 0.8 * budget

    run(scenario)


def test_posts_go_ahead_of_a_backlog_of_trackers_which_keep_their_order():
    async def scenario():
        discord, served = Discord(), []

        async def tracker(number):
            async with discord.pacer.spare_turn():
                served.append(number)
                await discord.request()

        posts, *_ = await asyncio.gather(discord.waits(discord.request, 20, 10), *map(tracker, range(500)))
        assert max(posts) < 0.6
        assert served == list(range(500))

    run(scenario)


def test_three_hundred_fights_leave_a_tracker_under_a_second_to_wait():
    """Each acts every 10 s, and one action in ten has a post. A tracker also rests a second between edits."""

    async def scenario():
        discord = Discord()
        trackers, _ = await asyncio.gather(
            discord.waits(discord.tracker, 30, 60), discord.waits(discord.request, 3, 60)
        )
        assert max(trackers) < 1

    run(scenario)


def test_many_trackers_at_once_make_no_burst():
    async def scenario():
        discord = Discord()
        await asyncio.gather(*(discord.tracker() for _ in range(100)))
        assert discord.busiest(0.2) < 20

    run(scenario)


def test_unused_turns_and_cancelled_waits_cost_nothing():
    async def scenario():
        discord = Discord(1)
        await asyncio.gather(*(discord.tracker(0) for _ in range(9)))
        first, abandoned, last = (asyncio.create_task(discord.request()) for _ in range(3))
        await first
        abandoned.cancel()
        await last
        assert now() < 2

    run(scenario)


def test_instant_answers_keep_to_the_budget_on_a_clock_that_is_two_milliseconds_out():
    async def scenario():
        discord = Discord(latency=(0, 0))
        await asyncio.gather(*(discord.request() for _ in range(200)))
        assert discord.busiest(1.002) == 50

    run(scenario)
