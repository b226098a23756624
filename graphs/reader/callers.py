"""A booking that staff take for someone else: whose it is, and all that they say about it."""

import re
from dataclasses import replace

from bot.domain.intents import Details
from bot.parsing.spelling import plain, vocabulary
from graphs.reader import names
from graphs.reader.context import ReaderContext
from graphs.reader.models import Tagged
from graphs.reader.notes import needs

_LINKS = "a an the for on at in of and with under to from around about"
# Words that only ask for the table.
_ASKING = frozenset(
    vocabulary(f"""{_LINKS} book booking reserve reservation table party people us them it its is
    add put pencil down make get take new another name names number phone tel call called caller
    rang phoned just he she they i id we wants want needs need would like can could you please pls
    thanks hi hey hello maitred ok yes actually""")
)
_LINK = f"(?:{'|'.join(vocabulary(_LINKS))})"
_LOOSE_ENDS = re.compile(rf"^[\s,.;:-]*(?:and )?|(?:\s{_LINK}){{0,3}}[\s,.;:-]{{0,9}}$", re.I)
_GAP = "\0"


def for_a_caller(
    details: Details, message: Tagged, context: ReaderContext, *, new: bool
) -> Details:
    message = names.parted(message)
    name = details.name or (names.caller(message, context) if new else "")
    if not name:
        return details
    details = replace(details, name=name)
    noted = details.notes if "?" in message.text else needs(message.text)  # else it is left over
    said = [*filter(None, noted.split("; ")), *_left_over(details, message)]
    whole = [part for part in said if not any(part in other and part != other for other in said)]
    return replace(details, notes="; ".join(dict.fromkeys(whole)))


def _left_over(details: Details, message: Tagged) -> list[str]:
    """The stretches between the values that say more than "book a table"."""
    text = message.text
    for span in message.spans("day", "time", "party", "phone", "figure", "flex", "ask"):
        if span.tag == "ask":
            used = "?" in message.text
        else:
            used = span.tag == "flex" or message.quote(span) in getattr(details, span.tag)
        if used:
            start, end = message.tokens[span.first].start, message.tokens[span.stop - 1].end
            text = text[:start] + _GAP * (end - start) + text[end:]
    text = re.sub(rf"(?<!\w){re.escape(details.name)}(?!\w)", _GAP, text, count=1)
    known = _ASKING | set(plain(details.area).split())
    parts = (_LOOSE_ENDS.sub("", part) for part in text.split(_GAP))
    return [part for part in parts if _says_more(part, known)]


def _says_more(part: str, known: frozenset[str]) -> bool:
    return not known.issuperset(re.findall(r"\w+", re.sub(r"['’]", "", part.casefold())))
