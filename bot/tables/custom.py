"""A campaign's own warwound table, as the TOML file that a GM edits."""

import json
import tomllib
from collections.abc import Iterator, Mapping, Sequence

import msgspec

from bot.base.errors import Refusal
from bot.base.text import fold, listed, quote, tidy
from bot.model.narration import PLACEHOLDER, WarwoundTable
from bot.rules.warwounds import LIMBS
from bot.tables import narration, source


def read(content: bytes) -> WarwoundTable:
    try:
        raw = tomllib.loads(content.decode("utf-8-sig"))
    except UnicodeDecodeError as error:
        raise Refusal(f"That file is not UTF-8 text (at byte {error.start}). Save it as UTF-8.") from None
    except (ValueError, RecursionError) as error:
        raise Refusal(f"That file is not valid TOML: {str(error)[:300]}") from None
    if not raw:
        raise Refusal("That file has no tables in it. Download the current one to start from.")
    # msgspec's errors leave out a dictionary's keys, so each list is checked under its own name.
    for section, entries in raw.items():
        for key, entry in entries.items() if isinstance(entries, dict) else ():
            _convert({section: {key: entry}}, f"[{section}] {quote(key)}")
    table = _convert(raw, "the top")
    for place, cause in faults(table):
        raise Refusal(f"That table can't be used. At {place}: {cause}.")
    return table


def _convert(raw: Mapping[str, object], place: str) -> WarwoundTable:
    try:
        return msgspec.convert(raw, WarwoundTable)
    except msgspec.ValidationError as error:
        raise Refusal(f"That table can't be used. At {place[:100]}: {str(error)[:300]}.") from None


def _sections(table: WarwoundTable) -> dict[str, dict[str, Sequence[str]]]:
    sections: dict[str, dict[str, Sequence[str]]] = msgspec.to_builtins(table)
    sections.pop("scars", None)
    return sections


def faults(table: WarwoundTable) -> Iterator[tuple[str, str]]:
    """Each fault's place and cause."""
    yield from _telling_faults("scars", table.scars or (), has_limb=False)
    for section, entries in _sections(table).items():
        names: set[str] = set()
        for name, tellings in entries.items():
            place = f"[{section}] {quote(name)}"
            if not fold(name) or fold(name) in names or tidy(name) != name:
                yield place, "a name must be one trimmed line, and differ from the others"
            if section == "minor" and fold(name) in LIMBS:
                yield place, "a lost limb belongs under [limbs]"
            names.add(fold(name))
            yield from _telling_faults(place, tellings, has_limb=section in ("limbs", "replacements"))


def _telling_faults(place: str, tellings: Sequence[str], *, has_limb: bool) -> Iterator[tuple[str, str]]:
    allowed = ["{name}", "{blow}", "{Blow}", *(["{limb}"] if has_limb else [])]
    for number, telling in enumerate(tellings, 1):
        if not fold(telling):
            yield f"{place}, telling {number}", "it is blank"
        for found in PLACEHOLDER.finditer(telling):
            if found[0] not in allowed:
                yield f"{place}, telling {number}", f"{quote(found[0])} is not one of {listed(allowed, 'or')}"


def write(table: WarwoundTable | None) -> bytes:
    """The table in force, with the built-in sections filled in."""
    built_in = source("warwounds")
    if table is None:
        return built_in
    full = narration().under(table)
    lines = [built_in.decode().partition("\nscars")[0], _entry("scars", full.scars)]
    whole = WarwoundTable(full.minor, full.limbs, full.replacements, deaths=full.deaths)
    for section, entries in _sections(whole).items():
        lines += [f"\n[{section}]", *(_entry(name, tellings) for name, tellings in entries.items())]
    return "\n".join([*lines, ""]).encode()


def _entry(name: str, tellings: Sequence[str]) -> str:
    # JSON's strings and arrays are TOML's too, but for DEL.
    key, value = (json.dumps(part, ensure_ascii=False, indent=4) for part in (name, tellings))
    return f"{key} = {value}".replace("\x7f", "\\u007f")
