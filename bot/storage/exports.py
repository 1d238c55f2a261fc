"""The export file: a campaign and its log, as versioned JSON."""

import gzip
import io
import re
import zlib
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import msgspec

from bot.rules import integrity, limits
from bot.rules.campaign import Campaign
from bot.rules.creature import Creature
from bot.rules.errors import Refusal
from bot.rules.events import Entry
from bot.storage.log import ENTRIES

FORMAT = "warwounds-campaign"
VERSION = 1


class _Header(msgspec.Struct):
    format: str = ""
    version: int = 0
    campaign: msgspec.Raw = msgspec.Raw(b"null")
    log: list[msgspec.Raw] = []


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

    def add(self, entries: Iterable[Entry]) -> None:
        if lines := b",\n".join(map(msgspec.json.encode, entries)):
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


def too_large() -> Refusal:
    return refusal("campaign", f"without its log, a campaign is at most {limits.STATE_BYTES >> 20} MB")


@contextmanager
def _at(place: str) -> Iterator[None]:
    try:
        yield
    except msgspec.ValidationError as error:
        cause, _, path = str(error).rpartition(" - at `$")
        raise refusal(place + path.removesuffix("`") if cause else place, cause or path) from None
    except UnicodeDecodeError:
        raise refusal(place, "the text is not UTF-8. Save it as UTF-8") from None
    except (msgspec.DecodeError, RecursionError) as error:
        raise refusal(place, str(error)) from None


def _decompress(content: bytes) -> bytes:
    try:
        with gzip.GzipFile(fileobj=io.BytesIO(content)) as file:
            plain = file.read(limits.EXPORT_BYTES + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise Refusal(f"That file's name ends in .gz, but it can't be unpacked: {error}.") from None
    if len(plain) > limits.EXPORT_BYTES:
        raise Refusal(f"Unpacked, that file is over the limit of {limits.EXPORT_BYTES >> 20} MB.")
    return plain


def _header(content: bytes) -> _Header:
    try:
        return msgspec.json.decode(content, type=_Header)
    except (msgspec.ValidationError, UnicodeDecodeError, RecursionError):
        return _Header()
    except msgspec.DecodeError as error:
        byte = re.search(r"byte (\d+)", str(error))
        line = content.count(b"\n", 0, int(byte[1]) if byte else len(content)) + 1
        raise refusal(f"line {line}", f"{error}. An export is JSON, saved as UTF-8") from None


def read(filename: str, content: bytes) -> tuple[Campaign, list[msgspec.Raw]]:
    """The campaign, and its log still unread: pass that to `entries` a little at a time."""
    plain = _decompress(content) if filename.lower().endswith(".gz") else content
    header = _header(plain.removeprefix(BOM_UTF8))
    if header.format != FORMAT:
        raise refusal("the top", "it is not a file from /campaign export")
    if header.version != VERSION:
        raise refusal(
            "version", f"this bot reads version {VERSION}, not {header.version}. It may need an upgrade"
        )
    if len(header.campaign) > 4 * limits.STATE_BYTES:  # allowing for indentation
        raise too_large()
    _place_creature_faults(header.campaign)
    with _at("campaign"):
        campaign = msgspec.json.decode(header.campaign, type=Campaign)
    for place, cause in integrity.faults(campaign):
        raise refusal(f"campaign.{place}", cause)
    campaign.creatures = dict(sorted(campaign.creatures.items()))
    return campaign, header.log


class _Roster(msgspec.Struct):
    creatures: dict[str, msgspec.Raw] = {}
    templates: dict[str, msgspec.Raw] = {}


def _place_creature_faults(campaign: msgspec.Raw) -> None:
    """msgspec's errors leave out a dictionary's keys, so each creature is first read under its own."""
    with _at("campaign"):
        roster = msgspec.json.decode(campaign, type=_Roster)
    for section, creatures in msgspec.structs.asdict(roster).items():
        for key, raw in creatures.items():
            with _at(f"campaign.{section}.{key}"):
                msgspec.json.decode(raw, type=Creature)


def entries(raw: Iterable[msgspec.Raw], first: int) -> Iterator[Entry]:
    """Numbered by their place in the file, so that lines may be cut from it."""
    for index, line in enumerate(raw, first):
        if len(line) > limits.ENTRY_BYTES:
            raise refusal(f"log[{index}]", f"an entry is at most {limits.ENTRY_BYTES >> 20} MB")
        with _at(f"log[{index}]"):
            entry = ENTRIES.decode(line)
        yield msgspec.structs.replace(entry, number=index + 1)
