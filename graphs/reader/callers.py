"""A booking that staff take for someone else: whose it is, and all that they say about it."""

from collections.abc import Sequence
from dataclasses import replace

from bot.domain.intents import Details
from graphs.reader import names
from graphs.reader.clauses import Clause
from graphs.reader.context import ReaderContext
from graphs.reader.leftovers import quoted
from graphs.reader.tagger import Tagged

_ASKING = ("book", "booking", "'table", "please", "thanks", "hi", "yes", "ok", "stop", "pause")


def for_a_caller(
    details: Details,
    message: Tagged,
    clauses: Sequence[Clause],
    context: ReaderContext,
    *,
    new: bool,
) -> Details:
    """Staff make no small talk about a caller, so every clause with no other use is a note."""
    name = details.name or (names.caller(names.parted(message), context) if new else "")
    if not name:
        return details
    remarks = (
        clause.span
        for clause in clauses
        if name not in clause.text
        and (clause.text in details.notes or not (clause.has_values or "?" in clause.text))
        and any(t.kind not in _ASKING for t in message.tokens[clause.span.first : clause.span.stop])
    )
    said = quoted(message, remarks)
    kept = [note for note in details.notes.split("; ") if note not in said and note not in name]
    return replace(details, name=name, notes="; ".join(filter(None, [*kept, said])))
