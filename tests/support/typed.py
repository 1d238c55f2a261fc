"""Commands as a user types them, such as `/damage target:Wren amount:2d6+3 fire`, and replies as read."""

import re

INTEGER, BOOLEAN, USER = 4, 5, 6


def parse(line):
    command, *pairs = re.split(r" ([a-z_]+):", line.removeprefix("/"))
    return command, dict(zip(pairs[::2], pairs[1::2], strict=True))


def declared(commands, command):
    """A command's options by name, from the commands as they are registered with Discord."""
    node = {"options": commands}
    for word in command.split():
        node = next(child for child in node["options"] if child["name"] == word)
    return {option["name"]: option for option in node.get("options", ())}


def convert(option, text):
    if not isinstance(text, str):
        return text
    return {INTEGER: int, BOOLEAN: {"True": True, "False": False}.get}.get(option["type"], str)(text)


def plain(markdown):
    """A message's text as it reads: without emphasis or escapes, and with commands by name."""
    text = re.sub(r"</([a-z -]+):\d+>", r"/\1", markdown)
    return re.sub(r"\\(.)|[*`]|__", lambda found: found[1] or "", text).replace("\xa0", " ")
