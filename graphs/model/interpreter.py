"""The graph's model node. It asks the model, and passes on only what stands up to checking."""

import logging
import re
from collections.abc import Sequence
from itertools import takewhile
from typing import Any

from langchain_core.messages import AIMessage, AnyMessage, ToolCall, ToolMessage
from langgraph.runtime import Runtime

from bot.domain.intents import AskVenue, Cancel, Details, Intent, No, Yes
from bot.services.turn import Turn
from bot.wording import model_text
from graphs import prompts
from graphs.model.calls import BOOKING_TOOLS, RESERVATION_NAMES
from graphs.model.merge import is_idle, merged
from graphs.model.selector import ModelSelector
from graphs.state import ACTED_ON, State, TurnContext, UnsureReading
from graphs.tools import arithmetic, figures
from graphs.tools.reservations import call, call_for
from graphs.tools.toolkit import Toolkit

log = logging.getLogger(__name__)

MAX_ROUNDS = 3  # model calls in one turn
MAX_CALLS = 6  # tool calls in one round
MAX_TEXT = 800  # characters; a longer message would hold a local model for many seconds
MAX_PROSE = 1500


class Interpreter:
    def __init__(self, selector: ModelSelector, toolkit: Toolkit) -> None:
        self.selector, self.toolkit = selector, toolkit

    async def __call__(self, state: State, runtime: Runtime[TurnContext]) -> State:
        turn, unsure, steps = runtime.context.turn, state["unsure"], state["steps"]
        answer = await self._ask(turn, state) or AIMessage("")
        offered = self._briefing(turn).names
        wanted = [c for c in answer.tool_calls[:MAX_CALLS] if c["name"] in offered]
        side_calls = _side_calls(wanted, unsure, steps)
        log.debug("model: called %s", [c["name"] for c in wanted])
        if steps:
            return {"steps": [self._follow_up(state, answer, side_calls)]}
        intents = merged(wanted, unsure, overrule=turn.house.agent.overrule_reader)
        if runtime.context.situation.dialogue.offer and No() in intents:
            intents = unsure.fallback  # a no would take the guest off the waitlist at once
        prose = ""
        if turn.message.staff and figures.is_about_figures(unsure.text):
            intents = [r for r in intents if _is_firm(r)]  # "covers on Friday?" books nothing
            fetching = any(c["name"] == figures.fetch_figures.name for c in side_calls)
            if figures.PICTURE.search(unsure.text) and not (intents or fetching):
                side_calls = [figures.fetching_call(unsure.text)]
            prose = "" if intents or side_calls else _prose(answer) or model_text.TRY_COMMANDS
        elif turn.message.staff and all(map(is_idle, intents)):
            prose = _prose(answer)
            fumbled = wanted and all(c["name"] == "other" for c in wanted) and not unsure.settled
            if fumbled and "?" in unsure.text:
                prose = await self._ask_plainly(turn, unsure.text)
        if side_calls or prose:
            intents = [intent for intent in intents if not is_idle(intent)]
        calls = [*unsure.settled, *side_calls, *map(call_for, intents)]
        return {"steps": [AIMessage(prose, tool_calls=calls)]}

    def _follow_up(self, state: State, answer: AIMessage, side_calls: list[ToolCall]) -> AIMessage:
        """After a look-up: another, or its result in the model's words, or a way out."""
        unsure, steps = state["unsure"], state["steps"]
        if side_calls:
            return AIMessage("", tool_calls=side_calls)
        results = [step for step in steps if isinstance(step, ToolMessage)]
        prose = _prose(answer)
        if state["figures"]:
            drawn = any(r.name == figures.draw_chart.name and r.artifact for r in results)
            if not drawn and (figures.PICTURE.search(unsure.text) or not prose):
                return AIMessage("", tool_calls=[figures.drawing_call(unsure.text)])
        else:
            found = [
                r.text for r in results if r.name in self.toolkit.own and r.status == "success"
            ]
            # A small model with nothing to add asks for the same look-up again.
            repeats = any(c["name"] in self.toolkit.own for c in answer.tool_calls)
            prose = (found[-1][:MAX_PROSE] if repeats else prose) if found else ""
        if prose:
            return AIMessage(prose)
        return AIMessage("", tool_calls=[call_for(AskVenue(unsure.text))])

    async def _ask(self, turn: Turn, state: State) -> AIMessage | None:
        unsure, steps = state["unsure"], state["steps"]
        client = await self.selector.follow(turn.runtime)
        if not (client and turn.model_calls < MAX_ROUNDS and len(unsure.text) <= MAX_TEXT):
            return None
        needed = bool(steps) or turn.message.staff or all(map(is_idle, unsure.fallback))
        if not await client.admits(self.toolkit.guest, needed=needed):
            return None

        def enough(said: AIMessage) -> bool:
            """With no question in the message, all that follows a booking call is padding."""
            books = any(c["name"] in BOOKING_TOOLS for c in said.tool_calls)
            return books and "?" not in unsure.text

        earlier = state.get("messages", [])
        if not turn.house.agent.full_history:  # the draft holds what was acted on
            earlier = [*takewhile(lambda said: said.name != ACTED_ON, earlier[::-1])][:2][::-1]
        turn.model_calls += 1
        question = prompts.question(unsure.text, unsure.scene, earlier)
        return await client.ask(self._briefing(turn), [question, *steps], enough)

    async def _ask_plainly(self, turn: Turn, text: str) -> str:
        """A small model that is offered tools always calls one, so offer it none."""
        client = await self.selector.follow(turn.runtime)
        turn.model_calls += 1
        answer = client and await client.ask(
            prompts.Briefing(tools=()), [prompts.plain_question(text)]
        )
        return _prose(answer) if answer else ""

    def _briefing(self, turn: Turn) -> prompts.Briefing:
        return self.toolkit.staff if turn.message.staff else self.toolkit.guest


def _side_calls(
    wanted: list[ToolCall], unsure: UnsureReading, steps: Sequence[AnyMessage]
) -> list[ToolCall]:
    """The calls that are not reservation tools, less repeats and sums with invented numbers."""
    made = [*unsure.settled, *(c for s in steps if isinstance(s, AIMessage) for c in s.tool_calls)]
    side_calls: list[ToolCall] = []
    for name, args in (
        (c["name"], c["args"]) for c in wanted if c["name"] not in RESERVATION_NAMES
    ):
        args = {} if name == "plan_outing" else args
        args = {key: _completed(value, unsure.text) for key, value in args.items()}
        if name == figures.fetch_figures.name and not steps:
            args = figures.fetching_call(unsure.text, str(args.get("period", "")))["args"]
        if name in ("calculate", "split_bill") and not _is_the_guests_sum(args, unsure.text):
            continue
        # A chart that was asked for before its figures came may be asked for again.
        earlier = side_calls if name == figures.draw_chart.name else [*made, *side_calls]
        if not any((c["name"], c["args"]) == (name, args) for c in earlier):
            side_calls.append(call(name, args))
    return side_calls


def _completed(value: object, text: str) -> object:
    """A small model drops the end of a word that it doesn't know: "moquec"."""
    if not (isinstance(value, str) and value.isalpha() and len(value) > 4):
        return value
    found = re.search(rf"\b{value}[aeiou]?\b", text, re.I)
    return found[0] if found and len(found[0]) > len(value) else value


def _is_the_guests_sum(args: dict[str, Any], text: str) -> bool:
    is_sum = arithmetic.read(f"what is {args.get('expression')}")
    is_bill = {"amount", "people"} <= args.keys()
    return bool(is_sum or is_bill) and arithmetic.grounded(args, text)


def _is_firm(intent: Intent) -> bool:
    if isinstance(intent, Details):
        return bool(intent.time or intent.party)
    return isinstance(intent, Yes | Cancel)


def _prose(answer: AIMessage) -> str:
    text = answer.text.strip()
    garbled_call = "tool_call" in text or '"arguments"' in text or '"parameters"' in text
    return "" if answer.tool_calls or garbled_call else text[:MAX_PROSE]
