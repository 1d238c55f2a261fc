"""When interactions were made, by the time in their ids. The host's own clock is never consulted."""

from typing import Any

import discord
from cachetools import FIFOCache, LRUCache

_SECOND = 1_000 << 22  # as the difference between two Discord ids
_ANSWERABLE = 3 * _SECOND
_IDLE = 3 * 60 * _SECOND


class Arrivals:
    def __init__(self) -> None:
        self.reconnecting: set[int] = set()  # shards, until they have been sent all that they missed
        self._newest = 0
        self._recent: FIFOCache[int, None] = FIFOCache(4_096)  # the log catches a repeat of an older one
        self._latest_by_user: LRUCache[int, int] = LRUCache(10_000)

    def admit(self, interaction: discord.Interaction[Any]) -> bool:
        """False for a repeat, and for one so old that Discord has told its user that it failed."""
        if interaction.id in self._recent or self._newest - interaction.id > _ANSWERABLE:
            return False
        self._newest, self._recent[interaction.id] = max(self._newest, interaction.id), None
        self._latest_by_user[interaction.user.id] = interaction.id
        return True

    def is_replayed(self, interaction: discord.Interaction[Any]) -> bool:
        """Whether it was missed during a lost connection, so that only Discord knows how old it is.

        The first answer is kept. Ask before any await, because the replay may end during one.
        """
        shard = interaction.guild.shard_id if interaction.guild else 0
        return bool(interaction.extras.setdefault("replayed", shard in self.reconnecting))

    def is_idle(self, user: int) -> bool:
        """Whether they have not used the bot for some minutes, and so may not be watching the channel."""
        return self._newest - self._latest_by_user.get(user, 0) > _IDLE
