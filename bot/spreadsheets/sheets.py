"""A file's bytes as sheets of numbered lines of text."""

import csv
import io
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from itertools import islice
from typing import NamedTuple

from bot.wording import import_text

MAX_BYTES = 100 * 2**20  # of a file, and of a workbook once it is unpacked
MAX_LINES = 600_000
MAX_CELLS = 15_000_000  # of a sheet, empty ones included
HEADER_WITHIN = 50  # lines

Line = tuple[int, list[str]]
Score = Callable[[list[str]], int]  # how many columns a line names

csv.field_size_limit(MAX_BYTES)  # an export's notes may be of any length


class Unreadable(Exception):
    """Nothing can be taken from the file. Its text names the cause and the fix."""


class Worksheet(NamedTuple):
    name: str  # empty where the file has only one
    lines: Iterator[Line]


def sheets_of(data: bytes, score: Score) -> Iterator[Worksheet]:
    if len(data) > MAX_BYTES:
        raise Unreadable(import_text.too_big(MAX_BYTES))
    if data.startswith(b"PK\x03\x04"):
        return _worksheets(data)
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise Unreadable(import_text.not_utf8(data.count(b"\n", 0, error.start) + 1)) from None
    if max(text.count("\n"), text.count("\r")) > MAX_LINES:
        raise Unreadable(import_text.too_many_lines(MAX_LINES))
    separator = max(",;\t|", key=lambda separator: _fit(text, separator, score))
    if text.count(separator) > MAX_CELLS:
        raise Unreadable(import_text.too_many_cells(MAX_CELLS))
    return iter([Worksheet("", _csv_lines(text, separator))])


def _fit(text: str, separator: str, score: Score) -> tuple[int, int]:
    """How well it splits the header, and failing that, into how many cells it splits the file."""
    found = cut = 0
    with suppress(Unreadable):
        for _, cells in islice(_csv_lines(text[:65_536], separator), HEADER_WITHIN):
            found, cut = max(found, score(cells)), cut + len(cells)
    return found, cut


def _csv_lines(text: str, separator: str) -> Iterator[Line]:
    # Strict, or a stray quotation mark would swallow the bookings after it.
    source = io.StringIO(text, newline="")
    reader = csv.reader(source, delimiter=separator, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error:
        raise Unreadable(import_text.bad_quotes(line)) from None


def _worksheets(data: bytes) -> Iterator[Worksheet]:
    from python_calamine import CalamineError, SheetVisibleEnum, load_workbook

    try:
        workbook = load_workbook(_unpacked(data))
        names = [s.name for s in workbook.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        for name in names:
            sheet = workbook.get_sheet_by_name(name, load_merged_cells=True)
            grid = [[_text(cell) for cell in row] for row in sheet.to_python(skip_empty_area=False)]
            # A date merged down its bookings' rows is stored only in the first.
            for (top, left), (bottom, _) in sheet.merged_cell_ranges:
                for row in grid[top + 1 : bottom + 1]:
                    row[left : left + 1] = grid[top][left : left + 1]
            yield Worksheet(name if len(names) > 1 else "", enumerate(grid, start=1))
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
        raise Unreadable(import_text.NOT_A_WORKBOOK) from None


def _unpacked(data: bytes) -> io.BytesIO:
    """The workbook without compression, so that the sizes checked are the sizes read."""
    with zipfile.ZipFile(io.BytesIO(data)) as packed:
        if sum(part.file_size for part in packed.infolist()) > MAX_BYTES:
            raise Unreadable(import_text.too_big(MAX_BYTES))
        parts = {p.filename: packed.open(p).read(p.file_size) for p in packed.infolist()}
    if "xl/workbook.xml" not in parts:
        raise Unreadable(import_text.NOT_A_WORKBOOK)
    if sum(map(_area, parts.values())) > MAX_CELLS:
        raise Unreadable(import_text.too_many_cells(MAX_CELLS))
    if _shared_text(parts) > MAX_BYTES:
        raise Unreadable(import_text.too_big(MAX_BYTES))
    plain = io.BytesIO()
    with zipfile.ZipFile(plain, "w") as unpacked:
        for name, content in parts.items():
            unpacked.writestr(name, content)
    plain.seek(0)
    return plain


def _shared_text(parts: dict[str, bytes]) -> int:
    """A text is stored once, but the reader copies it into every cell that uses it."""
    sizes = [len(text) for text in parts.get("xl/sharedStrings.xml", b"").split(b"</si>")]
    uses = (
        use for xml in parts.values() for use in re.finditer(rb't="s"[^<>]{0,99}><v>(\d{1,9})', xml)
    )
    return sum(sizes[min(int(use[1]), len(sizes) - 1)] for use in uses)


def _area(xml: bytes) -> int:
    """Cells from A1 to the furthest value. The reader sets memory aside for every one."""
    height, letters = 0, set()
    for cell in re.finditer(rb"""\sr=["']([A-Za-z]{1,9})(\d{1,18})["'][^<>]{0,200}(?<!/)>""", xml):
        letters.add(cell[1].upper())
        height = max(height, int(cell[2]))
    width = 0
    for letter in max(letters, key=lambda column: (len(column), column), default=b""):
        width = width * 26 + letter - ord("A") + 1
    return height * width


def _text(cell: object) -> str:
    match cell:
        case float() if cell.is_integer():
            return str(int(cell))
        case datetime() if cell.time() == time.min:
            return cell.date().isoformat()
        case datetime():
            return (cell + timedelta(seconds=30)).isoformat(" ", "minutes")
        case time():
            return _text(datetime.combine(date.min, cell) - datetime.min)  # noqa: DTZ901
        case timedelta():
            return "{}:{:02}".format(*divmod(round(cell.total_seconds() / 60), 60))
    return str(cell)
