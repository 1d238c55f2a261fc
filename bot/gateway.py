"""Where discord.py's reading of Discord's events needs mending. This reaches into its private parts."""

import json
import logging
from collections.abc import Callable
from functools import partial
from typing import Any

import discord
import msgspec

logger = logging.getLogger(__name__)

Parser = Callable[[Any], None]


def _decode(text: Any) -> Any:  # noqa: ANN401
    """Half a surrogate pair, which a user can send, is dropped: it could be neither stored nor sent back."""
    try:
        return msgspec.json.decode(text)
    except msgspec.DecodeError:
        return json.loads(json.dumps(json.loads(text), ensure_ascii=False).encode(errors="ignore"))


def _encode(obj: object) -> str:
    return msgspec.json.encode(obj).decode()


def _survive(event: str, parse: Parser, data: object) -> None:
    """discord.py ends the process if it can't read one event."""
    try:
        parse(data)
    except Exception:
        logger.exception("A %s event could not be read", event)


def mend(client: discord.AutoShardedClient) -> None:
    discord.utils._from_json, discord.utils._to_json = _decode, _encode
    state = client._connection

    def ready(data: Any) -> None:  # noqa: ANN401
        """discord.py would keep a server that removed the bot while it was disconnected."""
        listed = {int(guild["id"]) for guild in data["guilds"]}
        for guild in client.guilds:
            if guild.shard_id == data["shard"][0] and guild.id not in listed:
                state.parse_guild_delete({"id": guild.id, "unavailable": False})
        state.parse_ready(data)

    parsers = state.parsers | {"READY": ready}
    state.parsers.update({event: partial(_survive, event, parse) for event, parse in parsers.items()})
