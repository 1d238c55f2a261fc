"""The real `warwounds` process on the loopback server, and people typing at it."""

import asyncio
import os
import sys
import time
from contextlib import asynccontextmanager
from pathlib import Path
from signal import SIGKILL

from discord import Permissions

from tests.support import typed
from tests.support.forked import Forked
from tests.support.loopback import BOT, GUILD, TOKEN, Loopback, Post, person, serving, text_channel, thread

COMMAND = os.environ.get("WARWOUNDS") or Path(sys.executable).with_name("warwounds")
GM = 1
_SLASH, _BUTTON, _AUTOCOMPLETE, _FORM = 2, 3, 4, 5
_ATTACHMENT = 11
_MAY_PLAY = str(Permissions(use_application_commands=True).value)


async def eventually(condition, seconds=10):
    async with asyncio.timeout(seconds):
        while not (result := condition()):
            await asyncio.sleep(0.005)
    return result


async def timed(awaitable):
    """The seconds that it takes."""
    started = time.perf_counter()
    await awaitable
    return time.perf_counter() - started


async def _ended(process, signal):
    if process.returncode is None:
        process.send_signal(signal)
    return await process.wait()


class Process:
    """`installed` runs the command as an operator would. Otherwise it is forked, which is far quicker."""

    def __init__(self, server, folder, installed):
        self.server, self.folder, self.running = server, Path(folder), None
        self.installed, self.constants, self.environment = installed, {}, {}
        self.database, self.config = self.folder / "warwounds.db", self.folder / "config.toml"
        self.output = self.folder / "output.txt"
        self.config.write_text(
            f'database = "warwounds.db"\n[discord]\n'
            f'api_url = "http://{server.address}"\ngateway_url = "ws://{server.address}/socket"\n'
        )

    async def _spawn(self, arguments, token, output, errors):
        arguments = [str(each) for each in (*arguments, "--config", self.config)]
        if not self.installed:
            return Forked(arguments, token, output, errors, self.constants)
        with output.open("a") as stdout, errors.open("a") as stderr:
            return await asyncio.create_subprocess_exec(
                COMMAND, *arguments,
                env=os.environ | self.environment | {"DISCORD_TOKEN": token},
                stdin=asyncio.subprocess.DEVNULL, stdout=stdout, stderr=stderr,
            )  # fmt: skip

    async def start(self):
        self.server.connected.clear()
        self.running = await self._spawn(["run"], TOKEN, self.output, self.output)
        await eventually(lambda: self.server.connected.is_set() or self.running.returncode is not None, 30)
        assert self.running.returncode is None, self.log

    async def stop(self, signal):
        return self.running and await _ended(self.running, signal)

    async def run(self, *arguments, token=TOKEN):
        """A command that ends by itself: its exit status and its standard error."""
        errors = self.folder / f"errors-{next(self.server.ids)}.txt"
        process = await self._spawn(arguments, token, Path(os.devnull), errors)
        try:
            return await asyncio.wait_for(process.wait(), 30), errors.read_text()
        finally:
            await _ended(process, SIGKILL)

    @property
    def log(self):
        return self.output.read_text()

    def channel(self, number=None):
        return Channel(self.server, number or next(self.server.ids))


class Channel:
    def __init__(self, server, number):
        self.server, self.id = server, number
        self.last_event = None
        self.differently = {}  # fields that replace those of each interaction

    async def __call__(self, line, user=GM, **more):
        return await self._interact(_SLASH, user, self._options(line, more))

    async def suggest(self, line, option, user=GM):
        return await self._interact(_AUTOCOMPLETE, user, self._options(line, {}, focused=option))

    async def press(self, post, label, user=GM):
        return await self.press_id(post, post.buttons[label], user)

    async def press_id(self, post, custom_id, user=GM):
        data = {"custom_id": custom_id, "component_type": 2}
        return await self._interact(_BUTTON, user, data, message=post.wire())

    async def submit(self, form, user=GM, **values):
        fields = [
            {
                "type": 18,
                "component": {"custom_id": name, "values" if isinstance(value, list) else "value": value},
            }
            for name, value in values.items()
        ]
        return await self._interact(_FORM, user, {"custom_id": form.data["custom_id"], "components": fields})

    def thread(self):
        inside = Channel(self.server, next(self.server.ids))
        inside.differently = {"channel": thread(inside.id, self.id)}
        return inside

    def missed(self, line):
        """A command that the bot hears of only when it next resumes. Returns its id and a future reply."""
        event, answered = self._event(_SLASH, GM, self._options(line, {}))
        self.server.missed.append(event)
        return event["id"], answered

    def posts(self):
        return [post for post in self.server.posts.values() if post.channel == self.id]

    def _options(self, line, more, focused=None):
        command, values = typed.parse(line)
        declared = typed.declared(self.server.commands, command)
        options, resolved = [], {"users": {}, "attachments": {}}
        for name, value in (values | more).items():
            kind, value = declared[name]["type"], typed.convert(declared[name], value)
            if kind == typed.USER:
                resolved["users"][value] = person(value)
            elif kind == _ATTACHMENT:
                (filename, content), value = value, str(next(self.server.ids))
                self.server.uploads[value] = content
                url = f"http://{self.server.address}/uploads/{value}"
                resolved["attachments"][value] = {
                    "id": value,
                    "filename": filename,
                    "size": len(content),
                    "url": url,
                    "proxy_url": url,
                }
            options.append({"name": name, "type": kind, "value": value, "focused": name == focused})
        root, _, subcommand = command.partition(" ")
        options = [{"name": subcommand, "type": 1, "options": options}] if subcommand else options
        return {"id": 1, "type": 1, "name": root, "options": options, "resolved": resolved}

    def _event(self, kind, user, data, **extra):
        key, answered = next(self.server.ids), asyncio.get_running_loop().create_future()
        self.server.replies[key] = Post(next(self.server.ids), self.id), answered
        self.last_event = (
            extra
            | {
                "id": key,
                "token": str(key),
                "type": kind,
                "version": 1,
                "application_id": BOT,
                "guild_id": GUILD,
                "channel": text_channel(self.id),
                "member": {"user": person(user), "roles": [], "flags": 0, "permissions": _MAY_PLAY},
                "app_permissions": str(Permissions.all().value),
                "attachment_size_limit": 10 * 2**20,
                "authorizing_integration_owners": {},
                "data": data,
            }
            | self.differently
        )
        return self.last_event, answered

    async def _interact(self, kind, user, data, **extra):
        event, answered = self._event(kind, user, data, **extra)
        await self.server.emit("INTERACTION_CREATE", event)
        async with asyncio.timeout(120):
            return await answered


@asynccontextmanager
async def process_in(folder, server=None, *, installed=False):
    """Not yet started."""
    async with serving(server or Loopback()) as server:
        process = Process(server, folder, installed)
        try:
            yield process
        finally:
            await process.stop(SIGKILL)
