"""Checks an uploaded export whole. A worker: the file goes in, and the campaign and its log rows come out."""

import sys
from collections.abc import Iterator

import msgspec

from bot.base.errors import Refusal
from bot.service import record
from bot.service.workers import REFUSED
from bot.storage import exports
from bot.tables import custom
from bot.views import sight


def lines(content: bytes, *, compressed: bool) -> Iterator[bytes]:
    """JSON lines: the campaign, then each row."""
    campaign, entries = exports.read(exports.decompress(content) if compressed else content)
    for place, cause in custom.faults(campaign.warwound_table) if campaign.warwound_table else ():
        raise exports.refusal(f"campaign.warwound_table, {place}", cause)
    yield msgspec.json.encode(campaign) + b"\n"
    for entry in entries:
        yield msgspec.json.encode(record.row(entry, sight.visible(campaign, entry.events, gm=False))) + b"\n"


if __name__ == "__main__":
    try:
        sys.stdout.buffer.writelines(lines(sys.stdin.buffer.read(), compressed="gz" in sys.argv[1:]))
    except Refusal as refusal:
        sys.stderr.write(str(refusal))
        sys.exit(REFUSED)
