"""Reads creatures from a spreadsheet, and says what it made of each column and row."""

import re
import unicodedata
from functools import partial

from msgspec.structs import replace

from bot.base import limits
from bot.base.errors import Refusal
from bot.base.text import fold, quote
from bot.spreadsheets import cells, grids, rows
from bot.spreadsheets.columns import IDLE, Column, assign, check_choices, doubts, read_choices, shown
from bot.spreadsheets.grids import Grid
from bot.spreadsheets.results import Reading, Row
from bot.spreadsheets.rows import Cells

NOTES_A_ROW = 10

_NEEDED = ("name", "hp")
_FOR_MONSTERS = (
    "rolled hp", "group", "count", "side", "mob", "simple", "note", "hidden", "picks", "flees", "left out",
)  # fmt: skip
_WHOLE = re.compile(r"([-+]?\d+)[.,]00?")
_SUMS = ("total", "totals", "grand total", "subtotal", "sum", "average")


def read(filename: str, content: bytes, columns: str = "", *, characters: bool = False) -> Reading:
    choices = read_choices(columns)
    sheets = grids.read(filename, content, lambda grid: _header(grid, choices)[0])
    found = {name: _header(grid, choices) for name, grid in sheets.items() if any(map(_filled, grid))}
    if not found:
        raise Refusal(f"{quote(filename)} is empty. /monster export gives a blank to fill in.")
    sheet = max(found, key=lambda name: found[name][0][:1] if found[name][0][0] else found[name][0])
    grid, top = sheets[sheet], found[sheet][1]
    headers, used = list(map(shown, grid[top])), assign(grid[top], choices)
    check_choices(choices, headers)
    reading = Reading(headers=[header for header in dict.fromkeys(headers) if header])
    reading.missing = [field for field in _NEEDED if all(column.field != field for column in used.values())]
    if reading.missing:
        return reading

    body = {n: row for n, row in enumerate(grid[top + 1 :], top + 2) if _filled(row) and row != grid[top]}
    doubted = doubts(used, headers, list(body.values()))
    unwanted = _FOR_MONSTERS if characters else ("current hp",)
    used = {place: c for place, c in used.items() if place not in doubted and c.field not in unwanted}
    reading.used = {headers[place]: column.label for place, column in used.items()}
    reading.ignored = [header for place, header in enumerate(headers) if header and place not in used]
    reading.notes = [(top + 1, headers[place], f"This column {why}") for place, why in doubted.items()]
    reading.notes += [
        (
            place + 1,
            shown(name),
            f"This sheet was not read, only {quote(sheet)}. Import it as a file of its own.",
        )
        for name, (fit, place) in found.items()
        if fit[0] and name != sheet
    ]
    # A column that is not played stays with the template under its own header, unless it has no bearing.
    used |= {
        place: Column("unplayed", header) if place in used else Column("ignored", header)
        for place, header in enumerate(headers)
        if (used[place].field == "unplayed" if place in used else header and not IDLE.fullmatch(header))
    }
    lines = {}
    for number, row in body.items():
        line = [(c, _text(row[place])) for place, c in used.items() if place < len(row)]
        if _filled(row[len(headers) :]):
            cause = (
                "It has more cells than the header. Put quotation marks round a cell that holds a separator."
            )
            reading.skipped.append((number, shown(rows.cell(line, "name")), cause))
        else:
            lines[number] = line
    add_rows(reading, lines, characters=characters)
    return reading


def is_table(text: str) -> bool:
    return any(_header(grids.top(text, separator), {})[0][0] for separator in grids.SEPARATORS)


def _text(cell: str) -> str:
    text = unicodedata.normalize("NFC", grids.restored(cell)).strip()
    return whole[1] if (whole := _WHOLE.fullmatch(text)) else text


def _filled(row: list[str]) -> bool:
    return bool("".join(row).strip())


def _header(grid: Grid, choices: dict[Column, str]) -> tuple[tuple[int, ...], int]:
    """The likeliest header row's score and index. The first row with a name and HP column is taken."""
    best: tuple[tuple[int, ...], int] = (0, 0, 0), 0
    for place, row in enumerate(grid[: grids.TOP]):
        fields = [column.field for column in assign(row, choices).values()]
        if all(field in fields for field in _NEEDED):
            return (1, len(fields), 0), place
        words = sum(text.strip()[:1].isalpha() for text in row)
        if (fit := (0, len(fields) if words > 1 else 0, words)) > best[0]:
            best = fit, place
    return best


def add_rows(reading: Reading, lines: dict[int, Cells], *, characters: bool = False) -> None:
    named = {}
    for number, line in lines.items():
        typed = rows.cell(line, "name")
        try:
            if not typed:
                raise Refusal("It has no name.")
            if fold(typed[:20]).rstrip(":") in _SUMS:
                raise Refusal("It looks like a sum of the other rows.")
            named[number] = cells.name(typed)
        except Refusal as refusal:
            reading.skipped.append((number, shown(typed), str(refusal)))
    if len(set(map(fold, named.values()))) > limits.TEMPLATES:
        raise Refusal(
            f"A file may hold at most {limits.TEMPLATES:,} creatures. Split it, or remove some rows."
        )

    earlier: dict[str, dict[int, Row]] = {}
    # A row that only puts a creature in a group may stand above the one that describes it.
    for number in sorted(named, key=lambda number: cells.is_blank(rows.cell(lines[number], "hp"))):
        name, notes = named[number], list[str]()
        try:
            alike = earlier.setdefault(fold(name), {})
            alike[number] = _row(name, lines[number], alike, notes, characters)
        except Refusal as refusal:
            reading.skipped.append((number, name, str(refusal)))
            continue
        if len(alike) == 1 and not characters:
            ignored = [
                f"{c.part}: {text[: limits.TEXT_LENGTH]}"
                for c, text in lines[number]
                if c.field == "ignored" and not cells.is_blank(text)
            ]
            rows.keep_left_out(
                alike[number].creature, notes + ignored, limits.TEMPLATE_BYTES // 3 // len(named)
            )
        if len(notes) > NOTES_A_ROW and not reading.is_block:
            notes[NOTES_A_ROW - 1 :] = [f"{len(notes) - NOTES_A_ROW + 1} more things were left out."]
        reading.notes += [(number, name, cause) for cause in notes]
    by_number = {number: row for alike in earlier.values() for number, row in alike.items()}
    reading.rows = [by_number[number] for number in sorted(by_number)]
    reading.skipped.sort()
    reading.notes.sort(key=lambda remark: remark[0])


def _row(name: str, line: Cells, alike: dict[int, Row], notes: list[str], character: bool) -> Row:
    describe = partial(rows.creature_of, row=line, character=character)
    if not alike:
        return rows.placed(describe(name, note=notes.append), line, notes.append)
    first, creature = next((number, row.creature) for number, row in alike.items())
    row = rows.placed(creature, line, notes.append)
    if (row.group, row.count) == ("", 1) or row in alike.values():
        raise Refusal(f"Row {first} has the same name.")
    if not cells.is_blank(rows.cell(line, "hp")) and creature != replace(
        describe(creature.name, note=lambda _: None), left_out=creature.left_out
    ):
        notes.append(f"It takes its numbers from row {first}, which differs. Give it a name of its own.")
    return row
