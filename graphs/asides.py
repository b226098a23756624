"""Finding the parts of a message that are not about the book: sums, and asking for an outing."""

import re
from dataclasses import dataclass

from langchain_core.messages import ToolCall

from bot.domain.intents import AskVenue, Book, Details, Intent, No, Remark, Unread
from graphs import outing, reader
from graphs.reader.encoder import Encoder
from graphs.tools import arithmetic
from graphs.tools.reservations import call

_SENTENCES = re.compile(
    r"(?<=[.?!;])\s+|\n|,? (?:and |also |btw ){1,3}(?=what|where|how much|split|calculate|any)"
    r"|, (?=what|how much|split)",
    re.I,
)
MOST_SENTENCES = 12


@dataclass(frozen=True)
class Asides:
    calls: list[ToolCall]
    rest: str
    outing: bool = False

    def narrow(self, reading: reader.Reading, encoder: Encoder | None) -> reader.Reading:
        """Beside an outing, "No museums" and "on Saturday" are wishes, not about the table."""
        if not self.outing:
            return reading
        kept = tuple(intent for intent in reading.intents if _is_for_the_book(intent, encoder))
        kept += (reader.MORE,) if kept and reader.MORE in reading.intents else ()
        return reader.Reading(kept, sure=reading.sure or not kept)


def asides_in(text: str, encoder: Encoder | None) -> Asides:
    if sums := arithmetic.read(text):
        return Asides([call(name, args) for name, args in sums], "")
    sentences = _SENTENCES.split(text, maxsplit=MOST_SENTENCES)
    calls, rest, wants_outing = [], [], False
    for sentence in sentences:
        if len(sentences) > 1 and (sums := arithmetic.read(sentence)):
            calls += [call(name, args) for name, args in sums]
        elif outing.asks_for_outing(sentence):
            wants_outing = True
            rest += [sentence] * bool(reader.needs(sentence, encoder))
        else:
            rest.append(sentence)
    calls += [call("plan_outing", {})] * wants_outing
    return Asides(calls, "\n".join(rest) if calls else text, wants_outing)


def _is_for_the_book(intent: Intent, encoder: Encoder | None) -> bool:
    if isinstance(intent, Details):
        new = isinstance(intent, Book) and intent.new and intent.day
        return bool(new or intent.time or intent.party or reader.needs(intent.notes, encoder))
    if isinstance(intent, AskVenue):
        return intent.is_answered
    return not isinstance(intent, No | Remark | Unread)
