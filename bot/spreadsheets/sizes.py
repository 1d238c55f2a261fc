"""How large a spreadsheet may be, and measuring a workbook before it is opened."""

from collections import Counter, defaultdict
from io import BytesIO
from xml.parsers import expat
from zipfile import ZipFile

from bot.base.errors import Refusal

FILE_BYTES = 5 * 1024 * 1024
UNPACKED_BYTES = 20 * 1024 * 1024
ROWS = 5_000
COLUMNS = 400
_CELLS = 2 * ROWS * COLUMNS  # in all the sheets of a workbook, with the empty ones between

Range = tuple[tuple[int, int], tuple[int, int]]  # the first and last cells, as rows and columns from 0


def check_file(content: bytes) -> None:
    if len(content) > FILE_BYTES:
        raise Refusal(
            f"A spreadsheet may have at most {FILE_BYTES // 2**20} MB. Split it, or drop some columns."
        )


def check_extent(rows: int, columns: int) -> None:
    if rows > ROWS:
        raise Refusal(f"A sheet may have at most {ROWS:,} rows. Split it, or clear what lies below that row.")
    if columns > COLUMNS:
        raise Refusal(f"A sheet may have at most {COLUMNS} columns. Clear what lies to the right of those.")


def _check_unpacked(size: int, cells: int = 0) -> None:
    if size > UNPACKED_BYTES or cells > _CELLS:
        raise Refusal(
            f"That workbook unpacks to more than {UNPACKED_BYTES // 2**20} MB. Save the one sheet as CSV."
        )


def check_workbook(content: bytes) -> dict[str, list[Range]] | None:
    """Refuses a workbook that would be too large to open.

    calamine fills the whole rectangle between a sheet's corners, and copies each repeated or shared text. So
    a tiny file can ask for more memory than there is, which ends the process.

    For an ods, returns the merged cells of each sheet, which calamine does not report. For an xlsx, None.
    """
    with ZipFile(BytesIO(content)) as archive:
        _check_unpacked(sum(member.file_size for member in archive.infolist()))
        names = set(archive.namelist())
        if "xl/workbook.bin" in names or not names & {"xl/workbook.xml", "content.xml"}:
            raise ValueError("not a workbook")
        measure = _Measure()
        for member in archive.infolist():
            part = archive.read(member)
            if any(sign in part for sign in (b"sheetData", b"table-row", b"<sst", b":sst")):
                measure.read(part)
        measure.check_shared()
    return None if "xl/workbook.xml" in names else measure.merged


class _Measure:
    """Follows the elements of xlsx (row, c, v, is, si) and of ods (table-row, table-cell, s)."""

    def __init__(self) -> None:
        self.row = self.column = self.height = self.width = self.earlier_cells = 0
        self.rows = self.columns = 1  # how often the present row and cell repeat
        self.size = 0
        self.shared_lengths: list[int] = []
        self.shared_uses: Counter[str] = Counter()
        self.within = self.sheet = ""
        self.merged: dict[str, list[Range]] = defaultdict(list)

    def read(self, part: bytes) -> None:
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.CharacterDataHandler = self._start, self._text
        parser.Parse(part, True)

    def check_shared(self) -> None:
        copies = (length * self.shared_uses[str(index)] for index, length in enumerate(self.shared_lengths))
        _check_unpacked(self.size + sum(copies))

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        match tag.rpartition(":")[2]:
            case "c":
                self.column += 1
                if place := attributes.get("r", "").upper():
                    letters = place.rstrip("0123456789")
                    self.row = int(place[len(letters) :])
                    self.column = sum((ord(c) - 64) * 26**n for n, c in enumerate(reversed(letters[-9:])))
                self.within = "shared cell" if attributes.get("t") == "s" else ""
            case "v" | "is":
                self._filled()
            case "row":
                self.row, self.column = int(attributes.get("r", self.row + 1)), 0
            case "si":
                self.within = "shared text"
                self.shared_lengths.append(0)
            case "table-row":
                self.rows = max(1, int(attributes.get("table:number-rows-repeated", 1)))
                self.row, self.column = self.row + self.rows, 0
            case "table-cell" | "covered-table-cell":
                self.columns = max(1, int(attributes.get("table:number-columns-repeated", 1)))
                if (spanned := int(attributes.get("table:number-rows-spanned", 1))) > 1:
                    corners = (self.row - 1, self.column), (self.row + spanned - 2, self.column)
                    self.merged[self.sheet].append(corners)
                self.column += self.columns
                if values := [v for k, v in attributes.items() if "value" in k or "formula" in k]:
                    self._filled()
                    self._grow(sum(map(len, values)))
            case "s":
                self._grow(abs(int(attributes.get("text:c", 1))))
            case "sheetData" | "table":
                self.sheet = attributes.get("table:name", "")
                self.earlier_cells += self.height * self.width
                self.row = self.column = self.height = self.width = 0
                self.rows = self.columns = 1

    def _text(self, text: str) -> None:
        if self.within == "shared text":
            self.shared_lengths[-1] += len(text)
        elif self.within == "shared cell":
            self.shared_uses[text.strip().lstrip("+0") or "0"] += 1
        else:
            self._grow(len(text))

    def _grow(self, length: int) -> None:
        self.size += length * self.rows * self.columns
        _check_unpacked(self.size)

    def _filled(self) -> None:
        if self.row > self.height or self.column > self.width:
            self.height, self.width = max(self.height, self.row), max(self.width, self.column)
            check_extent(self.height, self.width)
            _check_unpacked(0, self.earlier_cells + self.height * self.width)
