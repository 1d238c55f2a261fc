"""Reads a JSON file a piece at a time, so that no file can take much memory."""

import io
from collections.abc import Iterator
from sys import getsizeof
from typing import IO, Any

import ijson  # type: ignore[import-untyped]

from bot.storage.exports.validation import BadFile, checked, lacking, stray

Token = tuple[str, Any]

_CHUNK = 8 * 1024
_LONGEST_TOKEN = 64 * 1024
_DEEPEST = 30
_MOST_MEMORY = 14 * 1024 * 1024  # for one value; far more than any that the bot writes
_OPENING = ("start_map", "start_array")
_CLOSING = ("end_map", "end_array")


def _tokens(file: IO[bytes]) -> Iterator[Token]:
    found = ijson.sendable_list()
    parser = ijson.basic_parse_coro(found, use_float=True)
    text = io.TextIOWrapper(file, "utf-8-sig")
    line, ended, waiting = 1, False, 0
    try:
        while chunk := text.readline(_CHUNK):
            line, ended = line + ended, chunk[-1] == "\n"
            parser.send(chunk.encode())
            waiting = 0 if found else waiting + len(chunk)
            if waiting > _LONGEST_TOKEN:
                raise BadFile(f"line {line}", "a text, a number or a gap is far too long")
            yield from found
            found.clear()
        parser.close()
        yield from found
    except UnicodeDecodeError:
        raise BadFile("", "the text is not UTF-8. Save it as UTF-8") from None
    except ijson.JSONError:
        cause = "it is not valid JSON here. Look for a missing quote, comma or bracket, or a huge number"
        raise BadFile(f"line {line}", cause if chunk else "the file ends too soon") from None
    finally:
        if not file.closed:
            text.detach()  # or it would close the file


class JsonStream:
    """Each value must be taken, with `value`, `skip`, `members` or `items`, before the next."""

    def __init__(self, file: IO[bytes]) -> None:
        file.seek(0)
        self._tokens = _tokens(file)
        self._ahead: Token | None = None

    def _next(self) -> Token:
        token, self._ahead = self._ahead or next(self._tokens), None
        return token

    def members(self, place: str) -> Iterator[str]:
        if self._next()[0] != "start_map":
            raise BadFile(place, "it must be an object in curly brackets")
        while (token := self._next())[0] != "end_map":
            yield token[1]

    def items(self, place: str) -> Iterator[int]:
        if self._next()[0] != "start_array":
            raise BadFile(place, "it must be a list in square brackets")
        index = 0
        while (token := self._next())[0] != "end_array":
            self._ahead = token
            yield index
            index += 1

    def finish(self) -> None:
        """Refuses anything after the last value."""
        next(self._tokens, None)

    def skip(self, place: str) -> None:
        if self._next()[0] not in _OPENING:
            return
        depth = 1
        for kind, _ in self._tokens:
            if kind in _OPENING:
                if (depth := depth + 1) > _DEEPEST:
                    raise BadFile(place, "its brackets are nested too deeply")
            elif kind in _CLOSING and not (depth := depth - 1):
                return

    def value(self, place: str) -> Any:  # noqa: ANN401
        kind, whole = self._next()
        if kind not in _OPENING:
            return whole
        holder: Any = {} if kind == "start_map" else []
        whole, key, memory = holder, "", 0
        outer: list[object] = []
        keys: dict[str, str] = {}  # so that each is held once
        for kind, item in self._tokens:
            if kind == "map_key":
                memory += 24 if item in keys else 100 + getsizeof(item)
                key = keys.setdefault(item, item)
                continue
            if kind in _CLOSING:
                if not outer:
                    break
                holder = outer.pop()
                continue
            opens = kind in _OPENING
            if opens:
                item = {} if kind == "start_map" else []
            if type(holder) is dict:
                holder[key] = item
            else:
                holder.append(item)
            if opens:
                outer.append(holder)
                holder = item
            memory += 200 if opens else 16 + getsizeof(item)
            if memory > _MOST_MEMORY or len(outer) > _DEEPEST:
                raise BadFile(place, "it is far larger or deeper than anything that the bot writes")
        return whole


def version_of(file: IO[bytes], form: str, newest: int, sections: tuple[str, ...], source: str) -> int:
    """Checks the whole file's syntax, and its top level. The first of `sections` must be there."""
    stream, unknown = JsonStream(file), ""
    found: dict[str, object] = {}
    for key in stream.members(""):
        if key in found:
            raise BadFile(key, "it is given twice")
        if key in ("format", "version"):
            found[key] = stream.value(key)
            continue
        stream.skip(key)
        if key in sections:
            found[key] = None
        else:
            unknown = stray(key)
    stream.finish()
    if found.get("format") != form:
        raise BadFile("", f"it is not a file from {source}")
    version = checked(found.get("version"), int, "version")
    if not 1 <= version <= newest:
        raise BadFile(
            "version", f"this bot reads up to version {newest}, not {version}. It may need an upgrade"
        )
    if unknown or sections[0] not in found:
        raise BadFile("", unknown or lacking(sections[0]))
    return version


def section(file: IO[bytes], name: str) -> JsonStream | None:
    """A stream that is about to give that member of the top level, wherever it stands."""
    stream = JsonStream(file)
    for key in stream.members(""):
        if key == name:
            return stream
        stream.skip(key)
    return None
