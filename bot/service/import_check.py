"""Checks an uploaded export whole. A worker: the file goes in, and the campaign and its log rows come out."""

import shutil
import sys
from base64 import b64encode
from tempfile import SpooledTemporaryFile, TemporaryFile
from typing import IO

import msgspec

from bot.base import limits
from bot.base.errors import REFUSED, Refusal
from bot.model.events import Entry, Event, subjects
from bot.storage import log
from bot.storage.exports import reading
from bot.storage.exports.validation import BadFile

_CHUNK = 3 * 64 * 1024  # base64 takes three bytes at a time
_MOST_MENTIONS = 2 * limits.UNDO_DEPTH * limits.CREATURES
_encode = msgspec.json.Encoder().encode


class _Rows:
    """Writes the line for `log.row_of(entry)` without ever holding the entry, which may be any size."""

    def __init__(self, lines: IO[bytes], events: IO[bytes]) -> None:
        self._lines, self._events = lines, events
        self._mentions: dict[int, None] = {}

    def add_event(self, event: Event) -> None:
        self._events.write(b"," * bool(self._events.tell()) + _encode(event))
        self._mentions |= dict.fromkeys(who.id for who in subjects([event]))
        if len(self._mentions) > _MOST_MENTIONS:
            raise BadFile("log", "an entry names more creatures than any action can")

    def end_entry(self, entry: Entry) -> None:
        row = log.row_of(entry)
        opening, _, closing = row.json.rpartition(b"[]")
        before, after = _encode(row._replace(json=b"", mentions=list(self._mentions))).split(b'""')
        self._lines.write(before + b'"')
        self._events.seek(0)
        held = opening + b"["
        while chunk := self._events.read(_CHUNK):
            held += chunk
            whole = len(held) - len(held) % 3
            self._lines.write(b64encode(held[:whole]))
            held = held[whole:]
        self._lines.write(b64encode(held + b"]" + closing) + b'"' + after + b"\n")
        self._events.seek(0)
        self._events.truncate()
        self._mentions = {}


def check(upload: IO[bytes], output: IO[bytes], *, compressed: bool) -> None:
    """Writes JSON lines: the campaign, then each row. For a bad file it writes nothing."""
    with TemporaryFile() as plain, TemporaryFile() as lines, SpooledTemporaryFile(_CHUNK) as events:
        reading.unpack(upload, plain, compressed=compressed)
        rows = _Rows(lines, events)
        campaign = reading.read(plain, rows.add_event, rows.end_entry)
        output.writelines((_encode(campaign), b"\n"))
        lines.seek(0)
        shutil.copyfileobj(lines, output)


if __name__ == "__main__":
    try:
        check(sys.stdin.buffer, sys.stdout.buffer, compressed="gz" in sys.argv[1:])
    except Refusal as refusal:
        sys.stderr.write(str(refusal))
        sys.exit(REFUSED)
