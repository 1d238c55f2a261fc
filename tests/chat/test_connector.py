"""The connector, against a server on loopback. A slot that was never given back would stall the bot."""

import asyncio
from types import SimpleNamespace

import aiohttp
import discord
import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from bot.chat.connector import PacedConnector
from bot.chat.pacing import Pacer

COUNTED = {"Authorization": "Bot token"}
SPARE_SECONDS = 5


@pytest.fixture
async def line():
    """A session with one slot, and a server that answers according to the path."""
    arrived, go_on, paths = asyncio.Event(), asyncio.Event(), []

    async def answer(request):
        paths.append(kind := request.match_info["kind"])
        if kind == "stall":
            arrived.set()
            await go_on.wait()
        elif kind == "drop":
            request.transport.abort()
        elif kind == "banned":
            return web.Response(status=429, text="error code: 1015")
        elif kind == "limited":
            return web.json_response(await request.json(), status=429)
        return web.Response(status=204) if kind == "empty" else web.Response(text="done")

    app = web.Application()
    app.router.add_post("/{kind}", answer)
    connector = PacedConnector(Pacer(1, window=0.01))
    async with TestServer(app) as server, aiohttp.ClientSession(connector=connector) as session:

        async def post(kind, headers=COUNTED, scheme="http", **options):
            url = server.make_url(f"/{kind}").with_scheme(scheme)
            async with asyncio.timeout(SPARE_SECONDS), session.post(url, headers=headers, **options) as reply:
                return await reply.text()

        yield SimpleNamespace(post=post, arrived=arrived, go_on=go_on, paths=paths)
        go_on.set()


async def test_a_counted_request_waits_for_the_slot_and_an_interaction_does_not(line):
    first = asyncio.create_task(line.post("stall"))
    await line.arrived.wait()
    second = asyncio.create_task(line.post("second"))
    for _ in range(3):
        await line.post("interaction", headers={})
    assert "second" not in line.paths
    line.go_on.set()
    assert await asyncio.gather(first, second) == ["done", "done"]


async def test_an_answer_with_no_body_gives_its_slot_back(line):
    assert [await line.post("empty"), await line.post("next")] == ["", "done"]


@pytest.mark.parametrize(
    ("kind", "options", "error"),
    [
        ("drop", {}, aiohttp.ClientConnectionError),
        ("stall", {"timeout": aiohttp.ClientTimeout(sock_read=0.02)}, TimeoutError),
        ("unsent", {"scheme": "https"}, aiohttp.ClientConnectorError),  # the server speaks no TLS
        ("banned", {}, discord.HTTPException),
        ("limited", {"json": {"code": 0}}, discord.HTTPException),
        ("limited", {"json": {"code": 30046, "retry_after": 3}}, discord.HTTPException),
    ],
)
async def test_a_failure_is_raised_and_gives_its_slot_back(line, kind, options, error):
    with pytest.raises(error):
        await line.post(kind, **options)
    assert await line.post("next") == "done"


async def test_a_cancelled_request_gives_its_slot_back(line):
    request = asyncio.create_task(line.post("stall"))
    await line.arrived.wait()
    request.cancel()
    assert await line.post("next") == "done"


async def test_an_ordinary_rate_limit_is_left_for_discord_py_to_wait_out(line):
    assert "retry_after" in await line.post("limited", json={"retry_after": 1})
