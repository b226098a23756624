"""The reservation tools as the model sees them, and its calls as intents. None commits."""

import re
from collections.abc import Sequence

from langchain_core.messages import ToolCall

from bot.domain.house import House
from bot.domain.intents import (
    AskVenue,
    Book,
    CallPerson,
    Cancel,
    Change,
    ForgetMe,
    FreeTimes,
    Intent,
    MyBookings,
    No,
    Remark,
    RunningLate,
)
from bot.parsing.spelling import plain
from graphs.model.grounding import Grounding
from graphs.prompts import Schema, schema
from graphs.reader import MORE

# Joining or leaving the waitlist takes effect at once, so both are left to their buttons.
NEEDS: dict[str, Intent] = {
    "my_bookings": MyBookings(),
    "free_times": FreeTimes(),
    "drop": No(),
    "wait": Remark("wait"),
    "person": CallPerson(),
    "running_late": RunningLate(),
    "forget_me": ForgetMe(),
    "chat": Remark("other"),
}
# A small model answers "move it to 8" with a second booking.
ALTERS = re.compile(
    r"\b(?:move|chang|switch|push|resched|updat|instead|make (?:it|that)|later|earlier)", re.I
)
# A request needs a source too. Without one, a small model drops a summary over a typo.
DECLINES = re.compile(
    r"\b(?:n[aoã]o?h?|non|nein|nope|not|never|nvm|\w+n['’]t|(?:ca|do|wo)nt|cannot|cxl|ann?ul\w*"
    r"|canc\w+|storn\w+|forget|drop|scrap|scratch|bail|ditch|delete|remove|release|off|skip"
    r"|unable|gone|leave|nix|kill|undo|stop)\b",
    re.I,
)
KEEPS = re.compile(r"\b(?:not|do ?n['’]?t|no need to|if (?:i|we)|for) cancel", re.I)
ERASES = re.compile(r"\b(?:forget (?:about )?(?:me|us)|erase|wipe|dat[ao]|details|gdpr)", re.I)
WANTS_A_TABLE = re.compile(
    r"\b(?:book|r[eé]s(?:erv|ched|taur)|table|mesa|tavol|tisch|prenot|seat|din[ein]|eat|lunch|food"
    r"|meal|avail|free|slot|chang|move|switch|amend|updat|another|also|as well)",
    re.I,
)
ANOTHER = re.compile(r"\b(?:another|new|second|sep[ae]rate) (?:table|booking|res[ey])", re.I)
DELAYED = re.compile(r"late|delay|behind|traffic|stuck|held up|way|min|atras|tard|spät", re.I)
BOOKING_TOOLS = "book", "change", "cancel"
RESERVATION_NAMES = *BOOKING_TOOLS, "ask_venue", "other"


def reservation_schemas(house: House) -> list[Schema]:
    details: dict[str, Sequence[str]] = dict.fromkeys(("day", "time", "party", "name", "notes"), ())
    where = {"area": house.areas} if len(house.areas) > 1 else {}
    return [
        schema("book", "Book a table, or give details for it", **details, phone=(), **where),
        schema("change", "Change a booking", which=(), **details),
        schema("cancel", "Cancel a booking", which=()),
        schema("ask_venue", "A question about the restaurant", topic=_topics(house)),
        schema("other", "Anything else", need=list(NEEDS)),
    ]


def requests_in(calls: Sequence[ToolCall], sources: Grounding) -> list[Intent]:
    """The first thing asked of the book, and any question. A small model pads its answer."""
    found = [intent for call in calls if (intent := _intent(call, sources))]
    questions = [intent for intent in found if isinstance(intent, AskVenue)]
    actions = [intent for intent in found if intent not in questions]
    # Each word serves one value, so padding has no day of its own.
    days = {plain(r.day) for r in actions if isinstance(r, Book) and r.day and r.time}
    return [*actions[:1], *([MORE] if len(days) > 1 else []), *questions[:2]]


def _intent(call: ToolCall, sources: Grounding) -> Intent | None:  # noqa: C901
    scene = sources.scene
    said = {key: str(value) for key, value in call["args"].items() if isinstance(value, str | int)}
    alters = scene.bookings and not scene.asked and ALTERS.search(sources.text)
    declines = DECLINES.search(sources.text) and not KEEPS.search(sources.text)
    match "change" if call["name"] == "book" and alters else call["name"]:
        case "book" | "change" | "cancel" | "other" if scene.asked == "which" and not declines:
            return Change(which=sources.text)
        case "book" | "change" if scene.bookings and ANOTHER.search(sources.text) and not alters:
            return Book(**sources.details(said), new=True, another=not scene.asked)
        case "book":
            new = not scene.asked and (not scene.bookings or WANTS_A_TABLE.search(sources.text))
            return Book(**sources.details(said), new=bool(new), another=False)
        case "change" if scene.bookings:
            return Change(**sources.details(said), which=sources.which(said.get("which", "")))
        case "change":
            return Book(**sources.details(said), new=False, another=False)
        case "cancel" if declines:
            return Cancel(sources.which(said.get("which", "")))
        case "ask_venue":
            return AskVenue(sources.text, _topic(scene.house, said.get("topic", "")))
        case "other" if topic := _topic(scene.house, said.get("need", "")):
            return AskVenue(sources.text, topic)
        case "other" if said.get("need") == "running_late" and not DELAYED.search(sources.text):
            return None
        case "other" if said.get("need") == "free_times":
            return FreeTimes(**sources.details(said))
        case "other":
            need = NEEDS.get(said.get("need", "").replace(" ", "_"))
            if need == ForgetMe() and not ERASES.search(sources.text):
                need = No() if scene.asked == "confirm" else None  # "forget it"
            return need if declines or need != No() else None
    return None


def _topic(house: House, said: str) -> str:
    stem = said.casefold().removesuffix("s")
    return next((t for t in _topics(house) if t.casefold().removesuffix("s") == stem), "")


def _topics(house: House) -> list[str]:
    return list(dict.fromkeys(["hours", "address", "phone", *(f.topic for f in house.facts)]))
