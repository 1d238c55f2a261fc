"""`warwounds check`, against the loopback server."""

import json
import logging

import discord
import pytest

from bot.app import check, config
from bot.views.cards.samples import samples
from tests.support.loopback import TOKEN, Fault, Loopback

CHANNEL = 7


@pytest.fixture
def application(monkeypatch):
    """Settings that a test can change in the Developer Portal."""
    settings, plain = {}, Loopback._me

    async def me(self, request):
        response = await plain(self, request)
        response.body = json.dumps(json.loads(response.text) | settings).encode()
        return response

    monkeypatch.setattr(Loopback, "_me", me)
    return settings


@pytest.fixture
def failures(application, idle, capsys, monkeypatch):
    """Runs the check in this process, and returns its failed lines by step."""
    monkeypatch.setattr(discord.http.Route, "BASE", discord.http.Route.BASE)
    monkeypatch.setattr(logging, "basicConfig", lambda **_: None)

    async def run(token=TOKEN, channel=None):
        settings = config.load(idle.config)
        settings.discord.gateway_url = None
        passed = await check.passes(settings, token, channel)
        output = capsys.readouterr().out
        failed = dict(line[8:].split(": ", 1) for line in output.splitlines() if line.startswith("FAILED"))
        assert passed == (not failed)
        assert TOKEN not in output
        assert passed == ("/campaign export" in output), "what to try by hand follows a check that passes"
        return failed

    return run


async def test_it_passes_beside_a_running_bot_and_leaves_nothing(bot, channel):
    stored = [file.read_bytes() for file in (bot.database, bot.database.with_name("warwounds.db-wal"))]
    assert await bot.run("check", "--channel", str(channel.id)) == (0, "")
    assert [
        file.read_bytes() for file in (bot.database, bot.database.with_name("warwounds.db-wal"))
    ] == stored
    assert (bot.server.syncs, bot.server.logins, channel.posts()) == (1, 1, [])
    bot.server.commands.pop()
    assert await bot.run("check") == (1, "")


async def test_before_the_first_start_only_the_commands_are_missing(failures, idle):
    failed = await failures()
    assert list(failed) == ["commands"]
    assert "Start the bot" in failed["commands"]
    assert (idle.server.syncs, idle.database.exists()) == (0, False)


async def test_a_bad_token_and_a_bad_database_are_both_named(failures, idle):
    idle.database.write_text("Dear diary, " * 100)
    failed = await failures("wrong")
    assert list(failed) == ["database", "token"]
    assert "Reset it" in failed["token"]


def link(scopes, permissions):
    params = {"scopes": scopes, "permissions": str(permissions.value)}
    return {"integration_types_config": {"0": {"oauth2_install_params": params}}}


@pytest.mark.parametrize(
    ("settings", "remedy"),
    [
        ({"interactions_endpoint_url": "https://example.com"}, "clear Interactions Endpoint URL"),
        ({"bot_require_code_grant": True}, "switch off Requires OAuth2 Code Grant"),
        ({"integration_types_config": {"1": {}}}, "tick Guild Install"),
        (link(["applications.commands"], check.PERMISSIONS), "Guild Install the bot scope."),
        (link(["bot"], check.PERMISSIONS & ~discord.Permissions(view_channel=True)), "Install View Channel."),
        (link(["bot"], check.PERMISSIONS), None),
    ],
)
async def test_install_settings(failures, application, settings, remedy):
    application |= settings
    failed = await failures()
    assert remedy in failed["install settings"] if remedy else "install settings" not in failed


@pytest.mark.parametrize(
    ("fault", "step", "remedy"),
    [
        (Fault("POST", "/messages", 403, 50013), "post", "Send Messages"),
        (Fault("POST", "/messages", 404, 10003), "post", "Copy Channel ID"),
        (Fault("PATCH", "/messages", 400, 50035), "edit", "report this"),
        (Fault("PUT", "/pins", 403, 50013), "pin", "Pin Messages"),
    ],
)
async def test_a_refused_sample_gets_its_remedy_and_the_rest_are_cleared(failures, idle, fault, step, remedy):
    idle.server.faults.append(fault)
    failed = await failures(channel=CHANNEL)
    name = f"{step} {samples()[0][0]}"
    assert list(failed) == ["commands", name]
    assert remedy in failed[name]
    assert not idle.server.posts


async def test_every_sample_is_posted_and_edited(failures, idle):
    idle.server.faults.append(Fault("DELETE", "/messages", 403, 50001, times=99))
    await failures(channel=CHANNEL)
    posts = idle.channel(CHANNEL).posts()
    assert [len(post.edited_at) for post in posts] == [1] * len(samples())
    assert any(post.files for post in posts)


async def test_a_check_that_passes_says_what_to_try_by_hand(failures, idle):
    await idle.start()
    assert not await failures()
