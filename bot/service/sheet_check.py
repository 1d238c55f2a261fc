"""Reads an uploaded spreadsheet. A worker: the file goes in, and what was understood comes out as JSON."""

import sys

import msgspec

from bot.base.errors import REFUSED, Refusal
from bot.spreadsheets import reading

_MEMORY_BYTES = 1024**3  # a workbook that needs more ends this process, and not the bot


def main(filename: str, columns: str, kind: str) -> None:
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (_MEMORY_BYTES, _MEMORY_BYTES))
    try:
        understood = reading.read(filename, sys.stdin.buffer.read(), columns, characters=kind == "characters")
    except Refusal as refusal:
        sys.stderr.write(str(refusal))
        sys.exit(REFUSED)
    sys.stdout.buffer.write(msgspec.json.encode(understood))


if __name__ == "__main__":
    main(*sys.argv[1:])
