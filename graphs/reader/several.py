"""Several requests in one message. Each is read by itself, so that they share no values."""

from collections.abc import Sequence
from dataclasses import asdict, fields, replace
from itertools import pairwise

from bot.domain.intents import Also, Book, Cancel, Change, Details, Intent, No, Remark, Yes
from bot.domain.notes import with_note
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
    listed = (Span("also", a.stop, b.first) for a, b in pairwise(message.spans("old")))
    more = [gap for gap in listed if gap.stop - gap.first == 1 and gap not in joints]
    joints += [gap for gap in more if message.tokens[gap.first].word in ("and", ",")]
    joints.sort(key=lambda joint: joint.first)
    edges = [Span("", 0, 0), *joints, Span("", len(message.tokens), 0)]
    found = [
        message.quote(Span("O", a.stop, b.first)) for a, b in pairwise(edges) if a.stop < b.first
    ]
    return found if 1 < len(found) <= MOST_REQUESTS and len(message.text) <= MOST_CHARS else []


def afresh(context: ReaderContext) -> ReaderContext:
    """Only the first request can be an answer to the bot."""
    return replace(context, asked="", proposing="", known=frozenset(), earlier="")


def joined(readings: Sequence[Reading], needs: str) -> Reading:
    """`needs` are the whole message's: they hold for every table, whichever part they are in."""
    intents = [intent for reading in readings for intent in reading.intents if intent != No()]
    tables = [intent for intent in intents if isinstance(intent, Book)]
    together: list[Intent] = []
    previous: Intent | None = None
    for intent in intents:
        if isinstance(intent, Book | Change | Cancel):
            together += [Also()] * bool(previous)
            intent = previous = _completed(intent, previous, tables)
        if isinstance(intent, Details) and needs not in intent.notes:
            intent = replace(intent, notes=with_note(intent.notes, needs))
        together.append(intent)
    agrees = any(isinstance(intent, Yes) for intent in intents)  # which a model cannot do
    return Reading(
        tuple(together) or (No(),), sure=agrees or all(reading.sure for reading in readings)
    )


def act_of_the_whole(parts: Sequence[str], readings: Sequence[Reading]) -> str:
    """Empty, unless the parts turn out to be one thing after all."""
    if any(Remark("hypothetical") in reading.intents for reading in readings):
        return "hypothetical"
    return "change" if _is_one_change(parts, readings) else ""


def _is_one_change(parts: Sequence[str], readings: Sequence[Reading]) -> bool:
    """ "I can't make Friday and Saturday would be better" does not cancel Saturday."""
    first, last = readings[0].intents[0], readings[-1].intents[0]
    if not (isinstance(first, Cancel) and isinstance(last, Book | Change) and _is_verbless(last)):
        return False
    return not last.party and len(parts[-1].split()) - len(f"{last.day} {last.time}".split()) > 2


def _is_verbless(intent: Book | Change) -> bool:
    return not (intent.new if isinstance(intent, Book) else intent.which)


def is_parted(intents: Sequence[Intent]) -> bool:
    return Also() in intents or MORE in intents


def _completed(
    intent: Book | Change | Cancel, previous: Intent | None, tables: list[Book]
) -> Intent:
    """A request borrows what it leaves unsaid: "cancel Friday and Saturday"."""
    if isinstance(intent, Cancel):
        return intent
    if (
        isinstance(previous, Cancel)
        and isinstance(intent, Change)
        and intent == Change(which=intent.which)
    ):
        return Cancel(intent.which)
    verbless = _is_verbless(intent)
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
