"""The export file: a campaign and its log, as versioned JSON."""

import gzip
import io
import re
import zlib
from codecs import BOM_UTF8
from collections.abc import Iterator
from contextlib import contextmanager

import msgspec
from msgspec.structs import replace

from bot.base import limits
from bot.base.errors import Refusal
from bot.model import integrity
from bot.model.campaign import Campaign
from bot.model.creature import Creature
from bot.model.events import Entry

FORMAT = "warwounds-campaign"
VERSION = 1


class _Header(msgspec.Struct):
    format: object = None
    version: object = None
    campaign: msgspec.Raw = msgspec.Raw(b"null")


class _Roster(msgspec.Struct):
    creatures: dict[str, msgspec.Raw] = {}
    templates: dict[str, msgspec.Raw] = {}


class Export(msgspec.Struct, forbid_unknown_fields=True):
    format: str
    version: int
    campaign: Campaign
    log: list[Entry] = []


class Writer:
    """Compresses as it goes, so that a long log is never held whole."""

    def __init__(self, campaign: Campaign) -> None:
        self._packed = io.BytesIO()
        self._file = gzip.GzipFile(fileobj=self._packed, mode="wb", compresslevel=6, mtime=0)
        self._separator = b"\n"
        state = msgspec.json.format(msgspec.json.encode(campaign), indent=1)
        self._file.write(
            b'{"format": "%s", "version": %d,\n"campaign": %s,\n"log": [' % (FORMAT.encode(), VERSION, state)
        )

    def add(self, lines: bytes) -> None:
        self._file.write(self._separator + lines)
        self._separator = b",\n"

    def finish(self, most_bytes: int) -> tuple[str, bytes]:
        """The file's suffix and content: plain if that fits in an upload, else compressed."""
        self._file.write(b"\n]}\n")
        size = self._file.tell()
        self._file.close()
        packed = self._packed.getvalue()
        if size <= most_bytes:
            return ".json", gzip.decompress(packed)
        if len(packed) > most_bytes or size > limits.EXPORT_BYTES:
            raise Refusal(
                "With its log, this campaign is too large to send. Export it with log set to False."
            )
        return ".json.gz", packed


def refusal(place: str, cause: str) -> Refusal:
    return Refusal(f"That file can't be imported. At {place[:150]}: {cause[:300].removesuffix('.')}.")


@contextmanager
def _at(place: str = "") -> Iterator[None]:
    try:
        yield
    except msgspec.ValidationError as error:
        cause, path = re.split(r" - at (?:`key` in )?`\$|$", str(error), maxsplit=1)
        raise refusal((place + path.removesuffix("`")).lstrip(".") or "the top", cause) from None
    except (msgspec.DecodeError, RecursionError) as error:
        raise refusal(place or "the top", str(error)) from None


def decompress(content: bytes) -> bytes:
    try:
        with gzip.GzipFile(fileobj=io.BytesIO(content)) as file:
            plain = file.read(limits.EXPORT_BYTES + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise Refusal(f"That file's name ends in .gz, but it can't be unpacked: {error}.") from None
    if len(plain) > limits.EXPORT_BYTES:
        raise Refusal(f"Unpacked, that file is over the limit of {limits.EXPORT_BYTES >> 20} MB.")
    return plain


def _line_at(content: bytes, byte: int) -> str:
    return "line {}".format(content.count(b"\n", 0, byte) + 1)


def _header(content: bytes) -> _Header:
    try:
        return msgspec.json.decode(content.decode(), type=_Header)
    except UnicodeDecodeError as error:
        raise refusal(_line_at(content, error.start), "the text is not UTF-8. Save it as UTF-8") from None
    except (msgspec.ValidationError, RecursionError):
        return _Header()
    except msgspec.DecodeError as error:
        byte = re.search(r"byte (\d+)", str(error))
        raise refusal(_line_at(content, int(byte[1]) if byte else len(content)), str(error)) from None


def _check_each_creature(campaign: msgspec.Raw) -> None:
    """msgspec's errors leave out a dictionary's keys, so each creature is first read under its own."""
    with _at("campaign"):
        roster = msgspec.json.decode(campaign, type=_Roster)
    for section, creatures in msgspec.structs.asdict(roster).items():
        for key, raw in creatures.items():
            with _at(f"campaign.{section}.{key}"):
                msgspec.json.decode(raw, type=Creature)


def read(content: bytes) -> tuple[Campaign, list[Entry]]:
    content = content.removeprefix(BOM_UTF8)
    header = _header(content)
    if header.format != FORMAT:
        raise refusal("the top", "it is not a file from /campaign export")
    if header.version != VERSION:
        raise refusal(
            "version", f"this bot reads version {VERSION}, not {header.version!r:.20}. It may need an upgrade"
        )
    if (
        len(msgspec.json.format(header.campaign, indent=-1)) > 2 * limits.STATE_BYTES
    ):  # with room for the seats
        raise refusal("campaign", f"without its log, a campaign is at most {limits.STATE_BYTES >> 20} MB")
    _check_each_creature(header.campaign)
    with _at():
        export = msgspec.json.decode(content, type=Export)
    for place, cause in integrity.faults(export.campaign):
        raise refusal(f"campaign.{place}", cause)
    for index, entry in enumerate(export.log):
        if len(msgspec.json.encode(entry)) > limits.ENTRY_BYTES:
            raise refusal(f"log[{index}]", f"an entry is at most {limits.ENTRY_BYTES >> 20} MB")
    # Numbered by their place in the file, so that lines may be cut from it.
    return export.campaign, [replace(entry, number=number) for number, entry in enumerate(export.log, 1)]
