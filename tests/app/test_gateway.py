import asyncio

import discord


async def test_only_servers_and_forums_are_cached(table):
    bot = table.env.bot
    (guild,) = bot.guilds
    feed = bot._connection.parsers
    text, forum = ({"id": kind + 1, "guild_id": guild.id, "type": kind, "name": "a"} for kind in (0, 15))
    feed["GUILD_CREATE"](
        {"id": guild.id, "unavailable": False, "channels": [text, forum], "roles": [{"id": 1}]}
    )
    feed["CHANNEL_CREATE"](text | {"id": 2})
    feed["CHANNEL_CREATE"](forum | {"id": 3})
    assert {channel.id: type(channel) for channel in guild.channels} == dict.fromkeys(
        (16, 3), discord.ForumChannel
    )
    assert not guild.roles
    feed["CHANNEL_DELETE"](text)
    feed["CHANNEL_DELETE"](forum)
    assert [channel.id for channel in guild.channels] == [3]


async def test_a_bot_that_is_stopping_starts_no_housekeeping(table):
    bot = table.env.bot
    await bot.close()
    await asyncio.gather(bot.housekeeping.get_task(), return_exceptions=True)
    await bot.on_ready()  # it can come at any moment
    assert not bot.housekeeping.is_running()
