"""What an owner is told about a file of bookings."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date, datetime
from typing import NamedTuple

from bot.domain.booking import Booking
from bot.domain.floor import Obstacle
from bot.wording.formatter import Formatter, count, people, series

Location = tuple[str, int]  # a sheet's name, which may be empty, and a line
Syntax = str  # how an option and its value are typed
SHELL, CHAT = "--{} {}", "{}:{}"
HEADINGS_SHOWN = 100

EXPORT_HELP = "Every booking, as a CSV file"
IMPORT_HELP = "Load bookings from a CSV or xlsx file"
IMPORT_FORM = "Import bookings"
FILE_HELP = "The bookings: CSV or xlsx"
MODE_HELP = "dry-run only reports"
DATES_HELP = "Whether 03/04 is day first (dmy) or month first (mdy)"
COLUMN_HELP = 'Which heading is which, such as party="Booked Covers" date="Day"'
STATUS_HELP = 'What the file\'s statuses mean, such as confirmed="Pending"'
PROGRESS = "Importing"

SAVE_AS = "Save it as “CSV UTF-8” or as an Excel workbook (.xlsx)."
NOT_A_WORKBOOK = f"This is not an xlsx workbook, or it is damaged or has a password. {SAVE_AS}"
NO_HEADER = "I found no header row. It must name the columns date, time, party and name."
TOO_MANY_CELLS = "it has more cells than the header. Put quotation marks around text with a comma"
EXPORT_TOO_BIG = "The book is too big to attach here. Run `maitred export` on the server."
ERASED = "a guest who was erased had a booking of this size at this time"
ERASED_OVER = f"{ERASED}, so it was left out. If this is somebody else, give the row a new code"
ERASED_TO_COME = f"{ERASED}. If this is somebody else, book them with /host add"
ORDER_NAMES = {"dmy": "day first", "mdy": "month first"}
EXPECTED = {
    "date": "a real date with its year, such as 2027-03-12",
    "time": "a time such as 19:00 or 7:00 PM",
    "party": "a number of people",
    "code": "up to 40 letters and digits",
    "minutes": "a meal's length in minutes, such as 90",
}


class RivalColumns(NamedTuple):
    column: str
    rivals: list[tuple[str, str]]  # each heading, and what to type for it


def _option(syntax: Syntax, option: str, ours: str, theirs: str) -> str:
    typed = "".join(c if c.isprintable() and c not in '"`$' else " " for c in theirs[:200])
    return syntax.format(option, f'{ours}="{typed}"')


def _listed(headings: Sequence[str]) -> str:
    return ", ".join(_quoted(heading, 80) for heading in headings[:HEADINGS_SHOWN] if heading)


def _quoted(text: str, limit: int = 40) -> str:
    shown = "".join(letter if letter.isprintable() else " " for letter in text[:limit])
    return f"“{shown}{'…' if len(text) > limit else ''}”"


def _where(place: Location) -> str:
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


def bad_quotes(line: int) -> str:
    return (
        f'The row at line {line} has a stray quotation mark. Inside a quoted cell, write " as "".'
    )


def on_sheet(sheet: str, problem: str) -> str:
    return f"{_quoted(sheet)}: {problem}" if sheet else problem


def sheet_skipped(problem: str) -> str:
    return f"Skipped the sheet {problem}"


def columns_lacking(
    line: int, lacking: Sequence[str], headings: Sequence[str], syntax: Syntax
) -> str:
    options = " ".join(_option(syntax, "column", column, "HEADING") for column in lacking)
    return (
        f"The header on line {line} has no {series(lacking, 'or')} column."
        f" It has {_listed(headings)}. Say which to read with {options}"
    )


def columns_in_doubt(
    place: Location, doubts: Iterable[RivalColumns], headings: Sequence[str], syntax: Syntax
) -> str:
    found = f"The header on {_where(place)} has {_listed(headings)}."
    return "\n".join([found, *(_rivalry(doubt, syntax) for doubt in doubts)])


def _rivalry(doubt: RivalColumns, syntax: Syntax) -> str:
    names = [_quoted(heading, 80) for heading, _ in doubt.rivals]
    if doubt.column == "children":
        whole, part = (
            _option(syntax, "column", c, doubt.rivals[0][1]) for c in ("party", "adults")
        )
        return f"Does {names[0]} include {names[1]}? If so, add {whole} and if not, {part}"
    if len(names) == 1:
        yes, no = (
            _option(syntax, "column", c, doubt.rivals[0][1]) for c in (doubt.column, "staff_notes")
        )
        return f"Is {names[0]} the booking's {doubt.column}? If so, add {yes} and if not, {no}"
    options = (_option(syntax, "column", doubt.column, typed) for _, typed in doubt.rivals)
    return f"The {doubt.column} could be {series(names, 'or')}. Choose with {series(options, 'or')}"


def no_such_heading(name: str, headings: Sequence[str], syntax: Syntax) -> str:
    return (
        f"The file has no heading {_quoted(name, 80)}. It has {_listed(headings)}."
        f" Name one of those, as in {_option(syntax, 'column', 'party', 'HEADING')}"
    )


def bad_mapping(option: str, typed: str, known: Iterable[str], syntax: Syntax) -> str:
    ours, theirs = ("party", "Booked Covers") if option == "column" else ("confirmed", "Pending")
    return (
        f"I can't follow {_quoted(typed, 80)}. Write it as {_option(syntax, option, ours, theirs)},"
        f" where the first word is {series(known, 'or')}."
    )


def columns_judged(headings: Mapping[str, str]) -> str:
    read = (f"the {column} from {_quoted(heading, 80)}" for column, heading in headings.items())
    return f"Read {series(read)}."


def columns_kept(headings: Sequence[str]) -> str:
    return f"Kept in the staff notes: {_listed(headings)}."


def columns_ignored(headings: Sequence[str]) -> str:
    return f"Columns not read: {_listed(headings)}."


def order_used(order: str, example: str, day: date, proof: str | None, syntax: Syntax) -> str:
    read = f"Dates were read {ORDER_NAMES[order]}"
    meaning = f"{_quoted(example)} is {_long(day)}."
    if proof:
        return f"{read}, as {_quoted(proof)} must be: {meaning}"
    other = syntax.format("dates", "mdy" if order == "dmy" else "dmy")
    return f"{read}, by the venue's locale: {meaning} For the other way, use {other}."


def order_contradicted(order: str, proof: str) -> str:
    return f"The file's dates are not {ORDER_NAMES[order]}: it has {_quoted(proof)}."


def order_in_doubt(doubtful: str, order: str, proof: str, syntax: Syntax) -> str:
    options = series((syntax.format("dates", name) for name in ORDER_NAMES), "or")
    return (
        f"{_quoted(doubtful)} is ambiguous: {_quoted(proof)} in another column is"
        f" {ORDER_NAMES[order]}, but the venue's locale is not. Choose with {options}."
    )


def orders_mixed(day_first: str, month_first: str, doubtful: str, syntax: Syntax) -> str:
    return (
        f"{_quoted(day_first)} is day first but {_quoted(month_first)} is month first, so"
        f" {_quoted(doubtful)} is ambiguous. Correct the file, or choose with"
        f" {syntax.format('dates', 'dmy')}."
    )


def bad_order(typed: str) -> str:
    return f"The order of dates is dmy or mdy, not {_quoted(typed)}."


def bad_value(column: str, text: str) -> str:
    problem = f"the {column} {_quoted(text)} is not" if text else f"the {column} is empty; it needs"
    return f"{problem} {EXPECTED[column]}"


def unknown_status(text: str, syntax: Syntax) -> str:
    return (
        f"the status {_quoted(text)} is not confirmed, seated, finished, no_show or cancelled."
        f" If it means one of them, say which, as in {_option(syntax, 'status', 'confirmed', text)}"
    )


def statuses_differ(cells: Iterable[tuple[str, str]]) -> str:
    said = (f"{_quoted(heading)} says {_quoted(text)}" for heading, text in cells)
    return f"its status is unclear, as {series(said)}"


def unclear_tick(heading: str, text: str) -> str:
    return f"its status is unclear, as {_quoted(heading)} says {_quoted(text)}, not yes or no"


def long_cell(limit: int) -> str:
    return f"a cell has more than {limit:,} characters"


def skipped_time(text: str) -> str:
    return f"there is no {_quoted(text)} that night, because the clocks go forward"


def time_read(text: str, wall: datetime) -> str:
    return f"{_quoted(text)} was read as {wall:%H:%M} on {_long(wall)}"


def phone_rounded(text: str) -> str:
    return f"the phone {_quoted(text)} lost its digits when the spreadsheet saved it as a number"


def repeats(first: Location) -> str:
    return f"skipped, as it repeats {_where(first)} exactly"


def taken_to_be(code: str) -> str:
    return f"it has the time, party, name and phone of booking {code}, which was left as it is"


def differs(code: str) -> str:
    return f"booking {code} is in the book with other details, and was left as it is"


def code_repeated(code: str, first: Location) -> str:
    return f"the code {code} is on {_where(first)} too"


def code_taken(code: str) -> str:
    return f"the code {code} belongs to another booking. Clear the cell to get a new one"


def not_serving(fmt: Formatter, booking: Booking) -> str:
    return (
        f"the venue is closed on {fmt.when(booking.day, booking.starts)}."
        " Correct the row, or book it with /host add"
    )


def no_table(fmt: Formatter, booking: Booking, obstacle: Obstacle) -> str:
    if obstacle is Obstacle.SIZE:
        return f"no table or join seats a party of {booking.party}"
    if obstacle is Obstacle.CLOSED:
        return not_serving(fmt, booking)
    when = fmt.when(booking.day, booking.starts)
    return f"no table is free for {people(booking.party)} on {when}"


def table_changed(named: Sequence[str], given: Sequence[str], *, exists: bool) -> str:
    cause = "is taken or too small" if exists else "is not in the config"
    return f"table {_quoted('+'.join(named))} {cause}, so it has {'+'.join(given) or 'none'}"


def summary(added: int, known: int, refused: int, *, dry_run: bool) -> str:
    tally = f"{added:,} imported, {known:,} already in the book, {refused:,} refused."
    return f"Dry run, so nothing was written: {tally}" if dry_run else tally


def refusal(place: Location, cause: str) -> str:
    return f"Refused {_where(place)}: {cause}."


def remark(place: Location, text: str) -> str:
    return f"Note on {_where(place)}: {text}."


def nothing_imported(cause: str) -> str:
    return f"Nothing was imported. {cause}"


def see_attached(lines: int) -> str:
    return f"… and {count(lines, 'more line')}, in the attached report."


def exported(bookings: int) -> str:
    return f"Here is the book: {count(bookings, 'booking')}."


def no_database(db: str) -> str:
    return f"There is no database at {db}, so there are no bookings."
