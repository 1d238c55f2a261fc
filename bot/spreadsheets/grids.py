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
from bot.spreadsheets import sizes

Grid = list[list[str]]

TOP = 30  # rows in which the header is looked for
_FORMATS = "Save it as CSV (UTF-8), TSV, xlsx or ods."

# A spreadsheet set to another separator starts a new cell after a semicolon or a tab.
_FORMULA = r"(^|[;\t\r\n]){}(?=[\s'\"]{{0,300}}[-=+@－＝＋＠])"
_LIVE, _DISARMED = re.compile(_FORMULA.format("")), re.compile(_FORMULA.format("'"))


def disarmed(cell: str) -> str:
    """With an apostrophe before whatever a spreadsheet would run as a formula."""
    return _LIVE.sub(r"\1'", cell)


def restored(cell: str) -> str:
    return _DISARMED.sub(r"\1", cell) if "'" in cell else cell


def read(filename: str, content: bytes, fit: Callable[[Grid], tuple[int, ...]]) -> dict[str, Grid]:
    """Each visible sheet, by name. `fit` scores the top of a grid, which settles a text file's separator."""
    sizes.check_file(content)
    if content.startswith(b"PK\x03\x04"):
        return _workbook(filename, content)
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text:
        raise Refusal(f"{quote(filename)} is neither UTF-8 text nor a workbook that I can read. {_FORMATS}")
    separator = max(",;\t|", key=lambda separator: fit(_top(text, separator)))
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


def _top(text: str, separator: str) -> Grid:
    top: Grid = []
    with suppress(csv.Error):
        top.extend(
            row[: sizes.COLUMNS] for row in islice(_rows(text[:200_000], separator, strict=False), TOP)
        )
    return top


def _workbook(filename: str, content: bytes) -> dict[str, Grid]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    try:
        sizes.check_workbook(content)
        book = CalamineWorkbook.from_filelike(BytesIO(content))
        sheets = {
            sheet.name: book.get_sheet_by_name(sheet.name, load_merged_cells=False).to_python(
                skip_empty_area=False, preserve_errors=True
            )
            for sheet in book.sheets_metadata
            if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
        }
    except (Refusal, KeyboardInterrupt, SystemExit):
        raise
    except BaseException:  # damage shows as many errors of zip, XML and calamine, whose panic is no Exception
        raise Refusal(f"{quote(filename)} is damaged, or is not a workbook. {_FORMATS}") from None
    return {name: [list(map(_text, row)) for row in rows] for name, rows in sheets.items()}


def _text(value: object) -> str:
    if isinstance(value, str | int):
        return str(value)
    if isinstance(value, float):
        return f"{value:.15g}" if value.is_integer() else f"{value:f}"  # 1.5 as 1.500000, never as thousands
    if isinstance(value, date | time | timedelta):  # what a spreadsheet makes of 3/4 or 1-6
        return f"the date {value}"
    return "#ERROR!"
