"""What an export and a character file share: UTF-8 JSON with a format, a version and named sections."""

import codecs
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import msgspec

from bot.storage.exports.validation import BadFile, decoded, lacking, stray
from bot.storage.older.plain import Misshapen


def text_of(chunks: Iterable[bytes]) -> bytearray:
    """The file as valid UTF-8, without a byte order mark."""
    content = bytearray()
    try:
        for text in codecs.iterdecode(chunks, "utf-8-sig"):
            content += text.encode()
    except UnicodeDecodeError:
        raise BadFile("", "the text is not UTF-8. Save it as UTF-8") from None
    return content


def opened(
    content: bytearray, form: str, newest: int, sections: tuple[str, ...], source: str
) -> tuple[int, dict[str, msgspec.Raw]]:
    """Checks the file's syntax, and gives its version and its sections. The first section is required."""
    try:
        top = msgspec.json.decode(content, type=dict[str, msgspec.Raw])
    except msgspec.ValidationError:
        raise BadFile("", "it must be an object in curly brackets") from None
    except msgspec.DecodeError as error:
        raise _syntax_fault(content, error) from None
    if bytes(top.pop("format", b"")) != msgspec.json.encode(form):
        raise BadFile("", f"it is not a file from {source}")
    version = decoded(top.pop("version", b"null"), int, "version")
    if not 1 <= version <= newest:
        raise BadFile(
            "version", f"this bot reads up to version {newest}, not {version}. It may need an upgrade"
        )
    if unknown := [key for key in top if key not in sections]:
        raise BadFile("", stray(unknown[0]))
    if sections[0] not in top:
        raise BadFile("", lacking(sections[0]))
    return version, top


def _syntax_fault(content: bytearray, error: msgspec.DecodeError) -> BadFile:
    """Names the line of a syntax error. msgspec's message has its offset, unless the text ran out."""
    offset = re.search(r"\(byte (\d+)\)", str(error))
    line = 1 + content.count(b"\n", 0, int(offset[1]) if offset else -1)
    cause = "it is not valid JSON here. Look for a missing quote, comma or bracket"
    return BadFile(f"line {line}", cause if offset else "the file ends too soon")


@contextmanager
def refusing_faults() -> Iterator[None]:
    """Wraps the reading of a whole file, and turns errors that can arise anywhere in it into BadFile."""
    try:
        yield
    except RecursionError:
        raise BadFile("", "its brackets are nested too deeply") from None
    except Misshapen as fault:
        wrong_kind = "one of its fields holds the wrong kind of value"
        raise BadFile(fault.place, wrong_kind if fault.missing is None else lacking(fault.missing)) from None
