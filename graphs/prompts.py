"""What the model is shown. Everything but the last message is the same from turn to turn, so a
local server reads it once and keeps it. Every word here is paid for at start-up."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from langchain_core.messages import (
    AIMessage,
    AnyMessage,
    HumanMessage,
    SystemMessage,
    ToolCall,
    ToolMessage,
)

from graphs.reader import ReaderContext

Schema = dict[str, Any]

RULES = (
    "You pass a restaurant guest's message to the booking desk by calling functions. "
    "Copy values from the message word for word, and leave out any that it does not give. "
    "Never work out a date or a sum. Add the English for foreign words: mañana = tomorrow."
)
STAFF_RULES = " This is a member of staff: if no function fits, answer briefly yourself."

# The situation, the message, and the call that it should get.
EXAMPLES: list[tuple[str, str, str, dict[str, str]]] = [
    (
        "",
        "our train gets in at 5 so thurs at half 7, me and my 2 brothers",
        "book",
        {"day": "thurs", "party": "me and my 2 brothers", "time": "half 7"},
    ),
    ("has a booking", "so sorry, we can't come on wed", "cancel", {"which": "wed"}),
    ("", "The place in Leeds, at 1:15", "book", {"time": "1:15"}),
    (
        "",
        "2 ppl sun 1pm under Varga, by the window if poss",
        "book",
        {"day": "sun", "name": "Varga", "notes": "by the window", "party": "2", "time": "1pm"},
    ),
    ("", "is there wifi?", "ask_venue", {}),
    ("", "the 9th of May", "book", {"day": "9th of May"}),
    ("", "tues, sorry I mean wed, at 6. no, 6:45", "book", {"day": "wed", "time": "6:45"}),
    ("", "el lunes, somos 3", "book", {"day": "lunes = monday", "party": "3"}),
    (
        "has a booking",
        "push the May one 20 min later",
        "change",
        {"time": "20 min later", "which": "May"},
    ),
    ("has a booking", "there'll be 3 of us instead", "change", {"party": "3"}),
    ("summary shown", "nah, no thanks", "other", {"need": "drop"}),
    ("", "Hello, I want to make a reservation", "book", {}),
    ("has a booking", "remind me when we're coming", "other", {"need": "my_bookings"}),
    ("asked for party", "9", "book", {"party": "9"}),
    (
        "",
        "I'm Ida Brandt. A table for two on 6/2",
        "book",
        {"day": "6/2", "name": "Ida Brandt", "party": "two"},
    ),
    ("summary shown", "No, make it 6 pm", "book", {"time": "6 pm"}),
    ("", "fri 8:15 for 5", "book", {"day": "fri", "party": "5", "time": "8:15"}),
]
STAFF_EXAMPLES = [
    ("", "chart no-shows for the past 2 weeks", "fetch_figures", {"period": "past 2 weeks"}),
    ("", "how busy were we yesterday?", "fetch_figures", {"period": "yesterday"}),
]


@dataclass(frozen=True)
class Briefing:
    """The unchanging start of a prompt."""

    tools: Sequence[Schema]
    staff: bool = False

    @property
    def names(self) -> set[str]:
        return {tool["function"]["name"] for tool in self.tools}

    def opening(self, *, with_results: bool) -> list[AnyMessage]:
        """Hosted APIs refuse a call that has no result; a local model is quicker without."""
        if not self.tools:
            return []
        messages: list[AnyMessage] = [SystemMessage(RULES + STAFF_RULES * self.staff)]
        for number, (situation, text, tool, args) in enumerate(
            EXAMPLES + STAFF_EXAMPLES * self.staff
        ):
            call = ToolCall(name=tool, args=args, id=f"example{number:02}")
            messages += [HumanMessage(_noted(situation, text)), AIMessage("", tool_calls=[call])]
            if with_results:
                messages.append(ToolMessage("Passed to the desk.", tool_call_id=call["id"]))
        return messages


def question(text: str, scene: ReaderContext, earlier: Sequence[AnyMessage] = ()) -> HumanMessage:
    """The message, and the least that makes sense of it. No value of the draft is in it: the
    draft follows a guest from DM to channel, and the prompt must not."""
    speakers = {"human": "they said", "ai": "you said"}
    lines = [f"[earlier {speakers[said.type]}: {said.text}]" for said in earlier]
    return HumanMessage("\n".join([*lines, _noted(_situation(scene, text), text)]))


def plain_question(text: str) -> HumanMessage:
    return HumanMessage(f"I work in a restaurant. Answer in one or two sentences: {text}")


def _situation(scene: ReaderContext, text: str) -> str:
    if scene.asked == "confirm":
        return "summary shown" if scene.proposing == "book" else f"{scene.proposing} proposed"
    if scene.asked in ("which", "what"):
        return "asked which booking" if scene.asked == "which" else "asked what to change"
    if scene.asked:
        # Told what was asked, a small model finds it in any sentence. Only a short one needs it.
        bare = len(text.split()) <= 2 or scene.asked in ("name", "phone")
        return f"asked for {scene.asked}" if bare else ""
    return "has a booking" if scene.bookings else ""


def _noted(situation: str, text: str) -> str:
    return f"[{situation}] {text}" if situation else text


def schema(name: str, purpose: str, /, **parameters: Sequence[str]) -> Schema:
    """A tool whose parameters are optional text, with choices if any are given. Ollama's client
    drops anything richer."""
    properties = {
        key: {"type": "string"} | ({"enum": list(choices)} if choices else {})
        for key, choices in parameters.items()
    }
    shape = {"type": "object", "properties": properties}
    return {
        "type": "function",
        "function": {"name": name, "description": purpose, "parameters": shape},
    }
