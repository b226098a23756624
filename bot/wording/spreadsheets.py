"""What an owner is told about a file of bookings."""

from collections.abc import Sequence
from datetime import date, datetime

from bot.domain.booking import Booking
from bot.domain.floor import Obstacle
from bot.wording.voice import Voice, count, people, series

Place = tuple[str, int]  # a sheet's name, which may be empty, and a line

EXPORT_HELP = "Every booking, as a CSV file"
IMPORT_HELP = "Load bookings from a CSV or xlsx file"
IMPORT_FORM = "Import bookings"
FILE_HELP = "The bookings: CSV or xlsx"
MODE_HELP = "dry-run only reports"
DATES_HELP = "Whether 03/04 is day first (dmy) or month first (mdy)"
PROGRESS = "Importing"

SAVE_AS = "Save it as “CSV UTF-8” or as an Excel workbook (.xlsx)."
NOT_A_WORKBOOK = f"This is not an xlsx workbook, or it is damaged or has a password. {SAVE_AS}"
NO_HEADER = "I found no header row. It must name the columns date, time, party and name."
TOO_MANY_CELLS = "it has more cells than the header. Put quotation marks around text with a comma"
EXPORT_TOO_BIG = "The book is too big to attach here. Run `maitred export` on the server."
ORDER_NAMES = {"dmy": "day first", "mdy": "month first"}
EXPECTED = {
    "date": "a real date with its year, such as 2027-03-12",
    "time": "a time such as 19:00 or 7:00 PM",
    "party": "a number of people",
    "status": "confirmed, seated, finished, no-show or cancelled",
    "code": "up to 40 letters and digits",
    "minutes": "a meal's length in minutes, such as 90",
}


def _quoted(text: str) -> str:
    shown = "".join(letter if letter.isprintable() else " " for letter in text[:40])
    return f"“{shown}{'…' if len(text) > 40 else ''}”"


def _where(place: Place) -> str:
    sheet, line = place
    return f"line {line} of {_quoted(sheet)}" if sheet else f"line {line}"


def _long(day: date) -> str:
    return f"{day:%A} {day.day} {day:%B %Y}"


def too_big(limit: int) -> str:
    return f"The file holds more than {limit // 2**20} MB, which is the limit. Split it."


def too_many_lines(limit: int) -> str:
    return f"The file has more than {limit:,} lines, which is the limit. Split it."


def too_many_cells(limit: int) -> str:
    return f"The sheet spans more than {limit:,} cells, which is the limit. Delete some."


def not_utf8(line: int) -> str:
    return f"The file is not UTF-8 text (see line {line}). {SAVE_AS}"


def bad_quotes(line: int, limit: int) -> str:
    return (
        f"The row at line {line} has a stray quotation mark, or a cell of over {limit:,}"
        ' characters. Inside a quoted cell, write " as "".'
    )


def on_sheet(sheet: str, problem: str) -> str:
    return f"{_quoted(sheet)}: {problem}" if sheet else problem


def sheet_skipped(problem: str) -> str:
    return f"Skipped the sheet {problem}"


def columns_lacking(line: int, lacking: Sequence[str], headings: Sequence[str]) -> str:
    found = ", ".join(_quoted(heading) for heading in headings[:30] if heading)
    return (
        f"The header on line {line} has no {series(lacking, 'or')} column. It has {found}."
        " Rename or add one."
    )


def column_twice(place: Place, heading: str) -> str:
    return f"The header on {_where(place)} has two columns like {_quoted(heading)}. Rename one."


def columns_ignored(headings: Sequence[str]) -> str:
    return f"Columns not read: {', '.join(map(_quoted, headings[:30]))}."


def _option(order: str) -> str:
    return f"--dates {order} (in chat, dates:{order})"


def order_used(order: str, example: str, day: date, proof: str | None) -> str:
    read = f"Dates were read {ORDER_NAMES[order]}"
    meaning = f"{_quoted(example)} is {_long(day)}."
    if proof:
        return f"{read}, as {_quoted(proof)} must be: {meaning}"
    other = _option("mdy" if order == "dmy" else "dmy")
    return f"{read}, by the venue's locale: {meaning} For the other way, use {other}."


def order_contradicted(order: str, proof: str) -> str:
    return f"The file's dates are not {ORDER_NAMES[order]}: it has {_quoted(proof)}."


def orders_mixed(day_first: str, month_first: str, doubtful: str) -> str:
    return (
        f"{_quoted(day_first)} is day first but {_quoted(month_first)} is month first, so"
        f" {_quoted(doubtful)} is ambiguous. Correct the file, or choose with {_option('dmy')}."
    )


def bad_order(typed: str) -> str:
    return f"The order of dates is dmy or mdy, not {_quoted(typed)}."


def bad_value(column: str, text: str) -> str:
    problem = f"the {column} {_quoted(text)} is not" if text else f"the {column} is empty; it needs"
    return f"{problem} {EXPECTED[column]}"


def long_cell(limit: int) -> str:
    return f"a cell has more than {limit:,} characters"


def skipped_time(text: str) -> str:
    return f"there is no {_quoted(text)} that night, because the clocks go forward"


def time_read(text: str, wall: datetime) -> str:
    return f"{_quoted(text)} was read as {wall:%H:%M} on {_long(wall)}"


def phone_rounded(text: str) -> str:
    return f"the phone {_quoted(text)} lost its digits when the spreadsheet saved it as a number"


def repeats(first: Place) -> str:
    return f"skipped, as it repeats {_where(first)} exactly"


def taken_to_be(code: str) -> str:
    return f"it has the time, party, name and phone of booking {code}, which was left as it is"


def differs(code: str) -> str:
    return f"booking {code} is in the book with other details, and was left as it is"


def code_repeated(code: str, first: Place) -> str:
    return f"the code {code} is on {_where(first)} too"


def code_taken(code: str) -> str:
    return f"the code {code} belongs to another booking. Clear the cell to get a new one"


def not_serving(voice: Voice, booking: Booking) -> str:
    return (
        f"the venue is closed on {voice.when(booking.day, booking.starts)}."
        " Correct the row, or book it with /host add"
    )


def no_table(voice: Voice, booking: Booking, obstacle: Obstacle) -> str:
    if obstacle is Obstacle.SIZE:
        return f"no table or join seats a party of {booking.party}"
    if obstacle is Obstacle.CLOSED:
        return not_serving(voice, booking)
    when = voice.when(booking.day, booking.starts)
    return f"no table is free for {people(booking.party)} on {when}"


def table_changed(named: Sequence[str], given: Sequence[str], *, exists: bool) -> str:
    cause = "is taken or too small" if exists else "is not in the config"
    return f"table {_quoted('+'.join(named))} {cause}, so it has {'+'.join(given) or 'none'}"


def summary(added: int, known: int, refused: int, *, dry_run: bool) -> str:
    tally = f"{added:,} imported, {known:,} already in the book, {refused:,} refused."
    return f"Dry run, so nothing was written: {tally}" if dry_run else tally


def refusal(place: Place, cause: str) -> str:
    return f"Refused {_where(place)}: {cause}."


def remark(place: Place, text: str) -> str:
    return f"Note on {_where(place)}: {text}."


def nothing_imported(cause: str) -> str:
    return f"Nothing was imported. {cause}"


def see_attached(lines: int) -> str:
    return f"… and {count(lines, 'more line')}, in the attached report."


def exported(bookings: int) -> str:
    return f"Here is the book: {count(bookings, 'booking')}."


def no_database(db: str) -> str:
    return f"There is no database at {db}, so there are no bookings."
