"""Keeps, for a short while, data that a button needs and that does not fit in its id."""

from cachetools import TTLCache

from bot.base.errors import Refusal
from bot.service.invocation import Invocation
from bot.views.message import File

_BYTES = 12 * 1024 * 1024
_SECONDS = 15 * 60


class Tickets:
    def __init__(self) -> None:
        self._held: TTLCache[tuple[int, int], File] = TTLCache(
            _BYTES, _SECONDS, getsizeof=lambda file: 1_000 + len(file.content)
        )

    def keep(self, invocation: Invocation, file: File) -> int:
        self._held[invocation.user, invocation.id] = file
        return invocation.id

    def fetch(self, invocation: Invocation, ticket: int) -> File:
        if file := self._held.get((invocation.user, ticket)):
            return file
        raise Refusal("That has been used, or is no longer kept. Start again with the command.")

    def spend(self, invocation: Invocation, ticket: int) -> None:
        self._held.pop((invocation.user, ticket), None)
