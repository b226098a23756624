"""Several requests in one message. Each is read by itself, so that they share no values."""

from collections.abc import Sequence
from dataclasses import asdict, fields, replace
from itertools import pairwise

from bot.domain.intents import Also, Book, Cancel, Change, Details, Intent, Remark, Yes
from graphs.reader.context import ReaderContext, Reading
from graphs.reader.tagger import Span, Tagged

MORE = Remark("more")
MOST_REQUESTS = 5
MOST_CHARS = 600  # a longer message is too slow to read again in parts
WORTH_A_GUESS = 0.02

_DETAILS = [field.name for field in fields(Details)]


def parts(message: Tagged) -> list[str]:
    """The text between the joints that the tagger found or, failing those, its likeliest one."""
    chance, best = max((c, n) for n, c in enumerate(message.outside_chances["also"]))
    joints = message.spans("also") or [Span("also", best, best + 1)] * (chance > WORTH_A_GUESS)
    edges = [Span("", 0, 0), *joints, Span("", len(message.tokens), 0)]
    found = [
        message.quote(Span("O", a.stop, b.first)) for a, b in pairwise(edges) if a.stop < b.first
    ]
    return found if 1 < len(found) <= MOST_REQUESTS and len(message.text) <= MOST_CHARS else []


def afresh(context: ReaderContext) -> ReaderContext:
    """Only the first request can be an answer to the bot."""
    return replace(context, asked="", proposing="", known=frozenset(), earlier="")


def joined(readings: Sequence[Reading]) -> Reading:
    intents = [intent for reading in readings for intent in reading.intents]
    tables = [intent for intent in intents if isinstance(intent, Book)]
    together: list[Intent] = []
    previous: Intent | None = None
    for intent in intents:
        if isinstance(intent, Book | Change | Cancel):
            together += [Also()] * bool(previous)
            intent = previous = _completed(intent, previous, tables)
        together.append(intent)
    agrees = any(isinstance(intent, Yes) for intent in intents)  # which a model cannot do
    return Reading(tuple(together), sure=agrees or all(reading.sure for reading in readings))


def is_parted(intents: Sequence[Intent]) -> bool:
    return Also() in intents or MORE in intents


def _completed(
    intent: Book | Change | Cancel, previous: Intent | None, tables: list[Book]
) -> Intent:
    """A request borrows what it leaves unsaid: "cancel Friday and Saturday"."""
    if isinstance(intent, Cancel):
        return intent
    verbless = not (intent.new if isinstance(intent, Book) else intent.which)
    given = {key: value for key, value in asdict(intent).items() if key in _DETAILS}
    if verbless and isinstance(previous, Cancel) and not intent.party:
        return Cancel(f"{intent.day} {intent.time}".strip())
    if verbless and isinstance(previous, Change):
        return Change(**given | {"day": ""}, which=intent.day)
    if isinstance(intent, Change) and not (verbless and isinstance(previous, Book)):
        return intent
    for key in "day", "time", "party", "notes":
        said = {
            getattr(table, key) for table in tables if not getattr(table, key).startswith("same")
        }
        if len(said := said - {""}) == 1 and (not given[key] or given[key].startswith("same")):
            given[key] = said.pop()
    return Book(**given, new=True, another=True)
