"""20,000 servers on 8 shards, against the real process: `python -m tests.benchmarks.shards`.

It needs Linux. It exits 1 if the bot loses track of a server, or passes a limit below.
"""

import asyncio
import json
import sqlite3
import sys
import time
from collections import Counter
from contextlib import asynccontextmanager, closing

from aiohttp import web

from tests.benchmarks.playing import installed_bot
from tests.benchmarks.usage import cpu_seconds, megabytes
from tests.support.loopback import BOT, Loopback, json_response, person
from tests.support.process import eventually

SERVERS, SHARDS = 20_000, 8
MOST_MEMORY_MB = 130
_HEARTBEAT, _IDENTIFY, _RESUME, _RECONNECT, _INVALID_SESSION, _HELLO, _ACK = 1, 2, 6, 7, 9, 10, 11


def shard_of(guild):
    return (guild >> 22) % SHARDS


def described(guild):
    """A middling server: 30 channels, 15 roles and 5 threads. One in four has a forum."""
    overwrites = [{"id": guild, "type": 0, "allow": "0", "deny": "1024"}] * 2
    channel = {"name": "a-channel", "position": 0, "topic": "t" * 60, "permission_overwrites": overwrites}
    thread = {
        "parent_id": guild + 1,
        "owner_id": 1,
        "name": "a thread",
        "message_count": 9,
        "member_count": 2,
    }
    thread["thread_metadata"] = {"archived": False, "auto_archive_duration": 60, "archive_timestamp": None}
    forum = guild >> 22 & 3 == 0
    return {
        "id": guild,
        "name": "A server",
        "unavailable": False,
        "members": [{"user": person(BOT), "roles": [], "flags": 0}],
        "roles": [
            {"id": guild + n, "name": "A role", "permissions": "1024", "colors": {}} for n in range(15)
        ],
        "channels": [channel | {"id": guild + n, "type": 15 * (forum and n == 30)} for n in range(1, 31)],
        "threads": [thread | {"id": guild + n, "type": 11} for n in range(31, 36)],
    }


class Sharded(Loopback):
    def __init__(self):
        super().__init__()
        self.guilds = dict.fromkeys((number << 22 for number in range(1, SERVERS + 1)), True)
        self.sockets, self.greeted = {}, Counter()

    async def send(self, shard, event, data):
        payload = {"op": 0, "s": next(self._sequence), "t": event, "d": data}
        await self.sockets[shard].send_str(json.dumps(payload))

    async def emit(self, event, data):
        """An interaction, which goes to the server that its channel is in."""
        guild = data["channel"]["id"] >> 22 << 22
        await self.send(shard_of(guild), event, data | {"guild_id": guild})

    async def _describe_gateway(self, request):
        return json_response({"url": "ws://127.0.0.1:1/unused", "shards": SHARDS, "session_start_limit": {}})

    async def _socket(self, request):
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        await socket.send_json({"op": _HELLO, "d": {"heartbeat_interval": 45_000}})
        async for text in socket:
            code, data = text.json()["op"], text.json()["d"]
            if code == _HEARTBEAT:
                await socket.send_json({"op": _ACK})
            elif code == _IDENTIFY:
                self.sockets[data["shard"][0]] = socket
                await self._greet(data["shard"][0])
            elif code == _RESUME:
                self.sockets[int(data["session_id"])] = socket
                await self.send(int(data["session_id"]), "RESUMED", {})
                self.resumes += 1
        return socket

    async def _greet(self, shard):
        guilds = [guild for guild in self.guilds if shard_of(guild) == shard]
        session = {"session_id": str(shard), "resume_gateway_url": f"ws://{self.address}/socket"}
        listed = [{"id": guild, "unavailable": True} for guild in guilds]
        await self.send(
            shard, "READY", session | {"shard": [shard, SHARDS], "user": person(BOT), "guilds": listed}
        )
        for guild in guilds:
            await self.send(shard, "GUILD_CREATE", described(guild))
        self.greeted[shard] += 1
        self.connected.set()


@asynccontextmanager
async def measured(bot, name):
    started, spent = time.perf_counter(), cpu_seconds(bot) if bot.running else 0
    yield
    took, cpu = time.perf_counter() - started, cpu_seconds(bot) - spent
    print(f"| {name} | {took:.2f} | {cpu:.2f} | {megabytes(bot):.0f} |", flush=True)


async def type_in(bot, guilds, line):
    for guild in guilds:
        reply = await bot.channel(guild + 1)(line, user=guild)
        assert not reply.private, reply.data
        bot.server.replies.pop(reply.id - 1, None)


async def run(bot):
    server, guilds = bot.server, list(bot.server.guilds)
    one_on = {shard_of(guild): guild for guild in guilds}

    def removed():
        with closing(sqlite3.connect(bot.database)) as db:
            return {guild for (guild,) in db.execute("SELECT guild FROM removals")}

    print("| Step | Seconds | CPU seconds | Memory, MB |\n|---|--:|--:|--:|")
    async with measured(bot, "Start, until the first shard answers"):
        await bot.start()
        await type_in(bot, [one_on[0]], "/roll dice:1")
    async with measured(bot, "Until every shard answers"):
        await eventually(lambda: len(server.greeted) == SHARDS, 120)
        await type_in(bot, one_on.values(), "/roll dice:1")
    async with measured(bot, "A campaign is started in every server"):
        await asyncio.gather(*(type_in(bot, guilds[first::50], "/campaign start") for first in range(50)))
    async with measured(bot, "A shard resumes and answers"):
        await server.sockets[3].send_json({"op": _RECONNECT, "d": None})
        await eventually(lambda: server.resumes)
        await type_in(bot, [one_on[3]], "/roll dice:1")
    async with measured(bot, "A removal is recorded, and an outage is not"):
        await server.send(1, "GUILD_DELETE", {"id": one_on[1], "unavailable": True})
        await server.send(2, "GUILD_DELETE", {"id": one_on[2]})
        assert await eventually(removed) == {one_on[2]}
    async with measured(bot, "A shard logs in afresh, and a removal meanwhile is recorded"):
        del server.guilds[one_on[5]]
        await server.sockets[5].send_json({"op": _INVALID_SESSION, "d": False})
        await eventually(lambda: server.greeted[5] == 2, 60)
        await type_in(bot, [one_on[5] - (SHARDS << 22)], "/roll dice:1")
        await eventually(lambda: len(removed()) > 1)
        assert removed() == {one_on[2], one_on[5]}
    return megabytes(bot, "VmHWM")


async def main():
    async with installed_bot(Sharded()) as bot:
        peak = await run(bot)
    print(f"Memory peaked at {peak:.0f} MB. The limit is {MOST_MEMORY_MB}.")
    return peak > MOST_MEMORY_MB


if __name__ == "__main__":
    sys.exit(asyncio.run(main()))
