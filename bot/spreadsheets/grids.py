"""A file as rows of text."""

import csv
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import date, time, timedelta
from io import BytesIO, StringIO
from itertools import islice

from bot.base.errors import Refusal
from bot.base.text import quote
from bot.spreadsheets import formats, sizes

Grid = list[list[str]]

SEPARATORS = ",;\t|"
TOP = 30  # rows in which the header is looked for

# A spreadsheet set to another separator starts a new cell after a semicolon or a tab.
_FORMULA = r"(^|[;\t\r\n]){}(?=[\s'\"]{{0,300}}[-=+@－＝＋＠])"
_LIVE, _DISARMED = re.compile(_FORMULA.format("")), re.compile(_FORMULA.format("'"))


def disarmed(cell: str) -> str:
    """The cell with an apostrophe before anything that a spreadsheet would run as a formula."""
    return _LIVE.sub(r"\1'", cell)


def restored(cell: str) -> str:
    return _DISARMED.sub(r"\1", cell) if "'" in cell else cell


def read(filename: str, content: bytes, fit: Callable[[Grid], tuple[int, ...]]) -> dict[str, Grid]:
    """Each visible sheet, by name. `fit` scores the top of a grid, which settles a text file's separator."""
    sizes.check_file(content)
    if content.startswith(b"PK\x03\x04"):
        return _workbook(filename, content)
    text = formats.without_codes(formats.decoded(filename, content))
    formats.refuse_others(text)
    separator = max(SEPARATORS, key=lambda separator: fit(top(text, separator)))
    grid: Grid = []
    try:
        for number, row in enumerate(_rows(text, separator, strict=True), 1):
            if "".join(row).strip():
                sizes.check_extent(number, len(row) if any(row[sizes.COLUMNS :]) else 0)
            if number <= sizes.ROWS:
                grid.append(row[: sizes.COLUMNS])
    except csv.Error:
        raise Refusal(
            f"Row {len(grid) + 1} has a quotation mark that is not closed at the end of its cell, or a cell "
            "that is far too long. Correct it, or save the file again from a spreadsheet."
        ) from None
    return {"": grid}


def _rows(text: str, separator: str, *, strict: bool) -> Iterator[list[str]]:
    lines = StringIO(text.rstrip("\r\n\x1a"), newline="")
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def top(text: str, separator: str) -> Grid:
    rows: Grid = []
    with suppress(csv.Error):
        rows.extend(
            row[: sizes.COLUMNS] for row in islice(_rows(text[:200_000], separator, strict=False), TOP)
        )
    return rows


def _workbook(filename: str, content: bytes) -> dict[str, Grid]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    try:
        merged = sizes.check_workbook(content)
        book, sheets = CalamineWorkbook.from_filelike(BytesIO(content)), {}
        for each in book.sheets_metadata:
            if each.typ == SheetTypeEnum.WorkSheet and each.visible == SheetVisibleEnum.Visible:
                sheet = book.get_sheet_by_name(each.name, load_merged_cells=merged is None)
                rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
                sheets[each.name] = grid = [list(map(_text, row)) for row in rows]
                _fill_merged(grid, sheet.merged_cell_ranges if merged is None else merged[each.name])
    except (Refusal, KeyboardInterrupt, SystemExit):
        raise
    except BaseException:  # damage shows as many errors of zip, XML and calamine, whose panic is no Exception
        raise Refusal(f"{quote(filename)} is damaged, or is not a workbook. {formats.SHEETS}") from None
    return sheets


def _fill_merged(grid: Grid, ranges: list[sizes.Range]) -> None:
    """Copies a cell that is merged down several rows into each of them."""
    for (first, column), (last, _) in ranges:
        for row in grid[first + 1 : last + 1]:
            if column < len(row) and any(row):
                row[column] = grid[first][column]


def _text(value: object) -> str:
    if isinstance(value, str | int):
        return formats.without_codes(str(value))
    if isinstance(value, float):
        return f"{value:.15g}" if value.is_integer() else f"{value:f}"  # 1.5 as 1.500000, never as thousands
    if isinstance(value, date | time | timedelta):  # what a spreadsheet makes of 3/4 or 1-6
        return f"the date {value}"
    return "#ERROR!"
