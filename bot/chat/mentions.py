"""Makes the names of commands clickable."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

_NAME = re.compile(r"`/([a-z-]+(?: [a-z]+)?)`|(?<![\w`/<\\])/([a-z-]+)(?: ([a-z]+))?(?![\w-])")
_SUBCOMMAND = 1


class CommandMentions:
    def __init__(self) -> None:
        self._ids: dict[str, str] = {}

    def learn(self, registered: Iterable[Mapping[str, Any]]) -> None:
        for command in registered:
            children = [each["name"] for each in command.get("options") or () if each["type"] == _SUBCOMMAND]
            for name in [f"{command['name']} {child}" for child in children] or [command["name"]]:
                self._ids[name] = command["id"]

    def link(self, text: str) -> str:
        return _NAME.sub(self._mention, text)

    def _mention(self, found: re.Match[str]) -> str:
        quoted, first, second = found.groups()
        for name, after in ((quoted or f"{first} {second}", ""), (first, f" {second}" if second else "")):
            if name in self._ids:
                return f"</{name}:{self._ids[name]}>{after}"
        return found[0]
