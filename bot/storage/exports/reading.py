"""Reading an export of either version, a piece at a time."""

import gzip
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import IO, Any

import msgspec

from bot.base import limits
from bot.base.errors import Refusal
from bot.model import integrity
from bot.model.campaign import Campaign
from bot.model.events import Entry, Event
from bot.model.fields import CreatureRef
from bot.storage.exports import json_stream, writing
from bot.storage.exports.validation import BadFile, checked, lacking, stray
from bot.storage.format1 import campaigns, creatures, entries
from bot.storage.format1.cast import NEVER, Cast, Json
from bot.tables import custom

_CHUNK = 256 * 1024
_MOST_EVENTS = limits.EVENTS + 2 * limits.CREATURES
_STATE_ROOM = limits.STATE_BYTES * 3 // 2  # the seats are not counted in play, and version 1 grows
_ITEM_BYTES = 40  # what each item of a dictionary counts for, beyond its JSON
_LAST_KNOWN_BYTES = 300  # and each removed creature that the log of version 1 calls for
_TYPES = {field.name: field.type for field in msgspec.structs.fields(Campaign)}
_DICTIONARIES = {name for name in _TYPES if isinstance(getattr(Campaign("?"), name), dict)}
_MOST_ITEMS = {"creatures": limits.CREATURES, "templates": limits.TEMPLATES}
_TOO_LARGE = f"without its log, a campaign is at most {limits.STATE_BYTES >> 20} MB"


def unpack(upload: IO[bytes], plain: IO[bytes], *, compressed: bool) -> None:
    source = gzip.GzipFile(fileobj=upload, mode="rb") if compressed else upload
    try:
        while chunk := source.read(_CHUNK):
            if plain.write(chunk) and plain.tell() > limits.EXPORT_BYTES:
                raise Refusal(f"Unpacked, that file is over the limit of {limits.EXPORT_BYTES >> 20} MB.")
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise Refusal("That file's name ends in .gz, but it can't be unpacked. Download it again.") from None


def read(file: IO[bytes], on_event: Callable[[Event], None], on_entry: Callable[[Entry], None]) -> Campaign:
    """Each entry is given after its events, and without them. Keep nothing unless this returns."""
    version = json_stream.version_of(
        file, writing.FORMAT, writing.VERSION, ("campaign", "log"), "/campaign export"
    )
    if version == 1:
        campaign = _read_version_1(file, on_event, on_entry)
    else:
        _log(file, None, on_event, on_entry)
        campaign = _campaign(_pieces(file))
    for place, cause in integrity.faults(campaign):
        raise BadFile(f"campaign.{place}", cause)
    for place, cause in custom.faults(campaign.warwound_table) if campaign.warwound_table else ():
        raise BadFile(f"campaign.warwound_table, {place}", cause)
    return campaign


def _pieces(file: IO[bytes]) -> Iterator[tuple[str, str | None, Any]]:
    """Each field of the campaign or, for a dictionary, each item with its key."""
    stream = json_stream.section(file, "campaign")
    assert stream
    counts = dict.fromkeys(_DICTIONARIES, 0)
    for name in stream.members("campaign"):
        place = f"campaign.{name}"
        if name not in _TYPES:
            raise BadFile("campaign", stray(name))
        if name == "petitions":  # they wait on messages in another channel
            stream.skip(place)
        elif name in _DICTIONARIES:
            for key in stream.members(place):
                counts[name] += 1
                if name in _MOST_ITEMS and counts[name] > _MOST_ITEMS[name]:
                    raise BadFile(place, f"it may have at most {_MOST_ITEMS[name]:,} items")
                yield name, key, stream.value(f"{place}.{key}")
        else:
            yield name, None, stream.value(place)


def _campaign(pieces: Iterator[tuple[str, str | None, Any]], size: int = 0) -> Campaign:
    fields: dict[str, Any] = {}
    for name, key, value in pieces:
        piece = checked(value if key is None else {key: value}, _TYPES[name], f"campaign.{name}")
        if (size := size + len(msgspec.json.encode(piece)) + _ITEM_BYTES) > _STATE_ROOM:
            raise BadFile("campaign", _TOO_LARGE)
        if key is None:
            fields[name] = piece
        else:
            fields.setdefault(name, {}).update(piece)
    if "name" not in fields:
        raise BadFile("campaign", lacking("name"))
    fields["creatures"] = dict(sorted(fields.get("creatures", {}).items()))
    return Campaign(**fields)


def _log(
    file: IO[bytes], cast: Cast | None, on_event: Callable[[Event], None], on_entry: Callable[[Entry], None]
) -> None:
    """Entries are numbered by their place in the file, so that lines may be cut from it."""
    stream = json_stream.section(file, "log")
    if not stream:
        return
    for index in stream.items("log"):
        place = f"log[{index}]"
        head: Json = {}
        events = _old_events(stream, cast, head, index) if cast else _events(stream, head, place)
        for count, event in enumerate(events):
            if count == _MOST_EVENTS:
                raise BadFile(f"{place}.events", f"it may have at most {_MOST_EVENTS:,} items")
            on_event(checked(event, Event, f"{place}.events[{count}]"))
        on_entry(msgspec.structs.replace(checked(head, Entry, place), number=index + 1))


def _events(stream: json_stream.JsonStream, head: Json, place: str) -> Iterator[object]:
    """Fills `head` with the entry's other fields."""
    for key in stream.members(place):
        if key not in Entry.__struct_fields__ or key in head:
            raise BadFile(place, f"{key} is given twice" if key in head else stray(key))
        if key == "events":
            head[key] = []
            for index in stream.items(f"{place}.events"):
                yield stream.value(f"{place}.events[{index}]")
        else:
            head[key] = stream.value(f"{place}.{key}")


def _old_events(stream: json_stream.JsonStream, cast: Cast, head: Json, index: int) -> Iterator[object]:
    place = f"log[{index}]"
    old = stream.value(place)
    with _converting(place):
        head |= entries.entry(cast, old, index + 1, stands=not old.get("undone"))
    if len(cast.last_known) * _LAST_KNOWN_BYTES > _STATE_ROOM:
        raise BadFile("campaign", _TOO_LARGE)
    yield from head["events"]
    head["events"] = []


@contextmanager
def _converting(place: str) -> Iterator[None]:
    """Version 1 is checked once it is converted, so a fault may also trip the conversion."""
    try:
        yield
    except KeyError as error:
        raise BadFile(place, lacking(error.args[0])) from None
    except (TypeError, AttributeError, ValueError, IndexError, ArithmeticError):
        raise BadFile(place, "one of its fields holds the wrong kind of value") from None


def _read_version_1(
    file: IO[bytes], on_event: Callable[[Event], None], on_entry: Callable[[Entry], None]
) -> Campaign:
    cast, present = Cast(), []
    for name, key, old in _pieces(file):
        if name == "creatures":
            with _converting(f"campaign.{name}.{key}"):
                who = {field: old[field] for field in ("id", "name", "sight") if field in old}
                checked(who, CreatureRef, f"campaign.{name}.{key}")
                cast.expect(old)
                present.append(who)
    _log(file, cast, on_event, on_entry)
    for who in present:
        campaigns.meet(cast, who)

    def converted() -> Iterator[tuple[str, str | None, Any]]:
        for name, key, old in _pieces(file):
            with _converting(f"campaign.{name}.{key or ''}"):
                is_creature = name in ("creatures", "templates")
                new = (
                    creatures.creature(cast, old, NEVER) if is_creature else campaigns.field(cast, name, old)
                )
            yield name, key, new

    campaign = _campaign(converted(), len(cast.last_known) * _LAST_KNOWN_BYTES)
    return campaigns.complete(cast, campaign, NEVER)
