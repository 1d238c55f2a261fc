"""Runs the chart's drawing process."""

import asyncio
import json
import subprocess
import sys

from bot.views.message import File, Series

_SECONDS = 60  # the first run ever builds Matplotlib's font cache


class Charts:
    def __init__(self) -> None:
        self._one_at_a_time = asyncio.Lock()

    async def draw(self, party: list[Series]) -> File:
        async with self._one_at_a_time:
            drawn = await asyncio.to_thread(
                subprocess.run,
                [sys.executable, "-P", "-m", "bot.views.chart"],
                input=json.dumps(party).encode(),
                capture_output=True,
                timeout=_SECONDS,
                check=True,
            )
        return File("party-hp.png", drawn.stdout)
