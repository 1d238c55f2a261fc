"""Checks an uploaded export whole. A worker: the file goes in, and the campaign and its log rows come out."""

import shutil
import sys
from tempfile import TemporaryFile
from typing import IO

import msgspec

from bot.base.errors import REFUSED, Refusal
from bot.storage import log
from bot.storage.exports import reading

_encode = msgspec.json.Encoder().encode


def check(upload: IO[bytes], output: IO[bytes], *, compressed: bool) -> None:
    """Writes JSON lines: the campaign, then each row. For a bad file it writes nothing."""
    with TemporaryFile() as lines:
        campaign = reading.read(
            upload, lambda entry: lines.write(_encode(log.row_of(entry)) + b"\n"), compressed=compressed
        )
        output.writelines((_encode(campaign), b"\n"))
        lines.seek(0)
        shutil.copyfileobj(lines, output)


if __name__ == "__main__":
    try:
        check(sys.stdin.buffer, sys.stdout.buffer, compressed="gz" in sys.argv[1:])
    except Refusal as refusal:
        sys.stderr.write(str(refusal))
        sys.exit(REFUSED)
