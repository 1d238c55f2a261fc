"""Jobs that run in a process of their own, because they would hold the interpreter or swell its memory."""

import asyncio
import signal
import subprocess
import sys
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import IO

from bot.base.errors import REFUSED, Refusal

_SECONDS = 120
_AT_ONCE = 2
RESTARTING = "The bot is restarting, and nothing changed. Try again in a moment."


class Workers:
    def __init__(self) -> None:
        self._free = asyncio.Semaphore(_AT_ONCE)
        self._deadlines: set[asyncio.Timeout] = set()
        self._stopping = False

    @asynccontextmanager
    async def interruptible(self) -> AsyncIterator[None]:
        """Around long work that leaves nothing behind when it is cancelled."""
        if self._stopping:
            raise Refusal(RESTARTING)
        try:
            async with asyncio.timeout(None) as deadline:
                self._deadlines.add(deadline)
                yield
        except TimeoutError:
            if not deadline.expired():
                raise
            raise Refusal(RESTARTING) from None
        finally:
            self._deadlines.discard(deadline)

    def interrupt(self) -> None:
        """The bot is stopping, and long work would outlast it."""
        self._stopping = True
        while self._deadlines:
            self._deadlines.pop().reschedule(0)

    @asynccontextmanager
    async def output_of(self, module: str, *arguments: str, given: bytes) -> AsyncIterator[IO[bytes]]:
        with tempfile.TemporaryFile() as output:
            async with self._free:
                process = subprocess.Popen(  # noqa: ASYNC220
                    [sys.executable, "-P", "-X", "utf8", "-m", module, *arguments],
                    stdin=subprocess.PIPE,
                    stdout=output,
                    stderr=subprocess.PIPE,
                    start_new_session=True,  # Ctrl+C is for the bot, which answers before it stops
                )
                try:
                    _, stderr = await asyncio.to_thread(process.communicate, given, _SECONDS)
                except subprocess.TimeoutExpired:
                    raise Refusal("That file took too long to read, so nothing changed.") from None
                finally:
                    process.kill()
            errors = stderr.decode(errors="replace")
            if process.returncode == REFUSED:
                raise Refusal(errors)
            if process.returncode == -signal.SIGTERM:  # a service manager signals every process at once
                raise Refusal(RESTARTING)
            if process.returncode == -signal.SIGABRT:  # how a workbook's reader meets its memory limit
                raise Refusal("That file needs too much memory to read. Save just its table, as CSV.")
            if process.returncode:
                raise ChildProcessError(f"{module} failed: {errors[-1_000:]}")
            output.seek(0)
            yield output
