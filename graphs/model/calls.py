"""The desk's tools as the model sees them, and its calls as requests. None of them commits."""

import re
from collections.abc import Sequence

from langchain_core.messages import ToolCall

from bot import requests as asks
from bot.domain.house import House
from bot.requests import Request
from graphs.model.prompt import Schema, schema
from graphs.model.sources import Sources

# Joining or leaving the waitlist takes effect at once, so both are left to their buttons.
NEEDS: dict[str, Request] = {
    "my_bookings": asks.MyBookings(),
    "free_times": asks.FreeTimes(),
    "drop": asks.No(),
    "wait": asks.Remark("wait"),
    "person": asks.CallPerson(),
    "running_late": asks.RunningLate(),
    "forget_me": asks.ForgetMe(),
    "chat": asks.Remark("other"),
}
# A small model answers "move it to 8" with a second booking.
ALTERS = re.compile(
    r"\b(?:move|chang|switch|push|resched|updat|instead|make (?:it|that)|later|earlier)", re.I
)
BOOKING_TOOLS = "book", "change", "cancel"
DESK_NAMES = *BOOKING_TOOLS, "ask_venue", "other"


def desk_schemas(house: House) -> list[Schema]:
    details: dict[str, Sequence[str]] = dict.fromkeys(("day", "time", "party", "name", "notes"), ())
    where = {"area": house.areas} if len(house.areas) > 1 else {}
    return [
        schema("book", "Book a table, or give details for it", **details, phone=(), **where),
        schema("change", "Change a booking", which=(), **details),
        schema("cancel", "Cancel a booking", which=()),
        schema("ask_venue", "A question about the restaurant", topic=_topics(house)),
        schema("other", "Anything else", need=list(NEEDS)),
    ]


def requests_in(calls: Sequence[ToolCall], sources: Sources) -> list[Request]:
    """The first thing asked of the desk, and any question. A small model pads its answer."""
    found = [request for call in calls if (request := _request(call, sources))]
    questions = [request for request in found if isinstance(request, asks.AskVenue)]
    return [*[request for request in found if request not in questions][:1], *questions[:2]]


def _request(call: ToolCall, sources: Sources) -> Request | None:
    scene = sources.scene
    said = {key: str(value) for key, value in call["args"].items() if isinstance(value, str | int)}
    alters = scene.bookings and not scene.asked and ALTERS.search(sources.text)
    match "change" if call["name"] == "book" and alters else call["name"]:
        case "book":
            return asks.Book(**sources.details(said), new=not scene.asked, another=False)
        case "change" if scene.bookings:
            return asks.Change(**sources.details(said), which=sources.which(said.get("which", "")))
        case "change":
            return asks.Book(**sources.details(said), new=False, another=False)
        case "cancel":
            return asks.Cancel(sources.which(said.get("which", "")))
        case "ask_venue":
            topic = said.get("topic", "")
            return asks.AskVenue(sources.text, topic if topic in _topics(scene.house) else "")
        case "other":
            return NEEDS.get(said.get("need", ""))
    return None


def _topics(house: House) -> list[str]:
    return list(dict.fromkeys(["hours", "address", "phone", *(f.topic for f in house.facts)]))
