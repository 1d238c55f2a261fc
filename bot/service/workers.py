"""Jobs that run in a process of their own, because they would hold the interpreter or swell its memory."""

import asyncio
import subprocess
import sys
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import IO

from bot.base.errors import Refusal

REFUSED = 3  # the exit status of a job whose standard error is a Refusal
_SECONDS = 120
_AT_ONCE = 2


class Workers:
    def __init__(self) -> None:
        self._free = asyncio.Semaphore(_AT_ONCE)

    @asynccontextmanager
    async def output_of(self, module: str, *arguments: str, given: bytes) -> AsyncIterator[IO[bytes]]:
        with tempfile.TemporaryFile() as output:
            async with self._free:
                done = await asyncio.to_thread(
                    subprocess.run,
                    [sys.executable, "-P", "-X", "utf8", "-m", module, *arguments],
                    input=given,
                    stdout=output,
                    stderr=subprocess.PIPE,
                    timeout=_SECONDS,
                    start_new_session=True,  # Ctrl+C is for the bot, which lets the job finish
                )
            errors = done.stderr.decode(errors="replace")
            if done.returncode == REFUSED:
                raise Refusal(errors)
            if done.returncode:
                raise ChildProcessError(f"{module} failed: {errors[-1_000:]}")
            output.seek(0)
            yield output
