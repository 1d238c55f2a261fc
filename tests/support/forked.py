"""The `warwounds` command, forked from a process that has done its imports, and with short waits."""

import asyncio
import gc
import multiprocessing
import os
import sys
from unittest.mock import patch

from bot import tables
from bot.app import cli, serve
from bot.app.client import Warwounds

TRACKER_INTERVAL = 0.1
FORKS = multiprocessing.get_context("forkserver")
FORKS.set_forkserver_preload(["pytest", __name__])  # each fork runs the parent's script, which needs pytest
tables.narration()


class _Hurried(Warwounds):
    def __init__(self, *arguments, **options):
        super().__init__(*arguments, **options, tracker_interval=TRACKER_INTERVAL)
        self._connection.guild_ready_timeout = 0.05

    async def before_identify_hook(self, shard_id, *, initial=False):
        """discord.py would wait 5 seconds before each new session."""


def _main(arguments, token, output, errors, constants):
    gc.freeze()  # or a collection would copy every page that the fork shares
    for stream, path in ((1, output), (2, errors)):
        os.dup2(os.open(path, os.O_WRONLY | os.O_APPEND | os.O_CREAT), stream)
    os.environ["DISCORD_TOKEN"] = token
    sys.argv = ["warwounds", *arguments]
    serve.Warwounds = _Hurried
    for name, value in constants.items():
        patch(name, value).start()
    sys.exit(cli.main())


class Forked:
    """It is used like an asyncio subprocess. `constants` replaces some of the bot's, by dotted name."""

    def __init__(self, arguments, token, output, errors, constants):
        self._process = FORKS.Process(target=_main, args=(arguments, token, output, errors, constants))
        self._process.start()
        self.pid = self._process.pid

    @property
    def returncode(self):
        return self._process.exitcode

    def send_signal(self, signal):
        os.kill(self.pid, signal)

    async def wait(self):
        if self.returncode is None:
            loop, ended = asyncio.get_running_loop(), asyncio.Event()
            loop.add_reader(self._process.sentinel, ended.set)
            try:
                await ended.wait()
            finally:
                loop.remove_reader(self._process.sentinel)
        return self.returncode
