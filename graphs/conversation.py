"""The conversation graph: read → tools → reply, by way of the model when the reader is unsure."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import Literal

import langsmith
from langchain_core.messages import AIMessage, AnyMessage, HumanMessage, ToolMessage
from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.graph import END, START, StateGraph
from langgraph.prebuilt import ToolNode
from langgraph.runtime import Runtime

from bot.domain.intents import AskVenue, Intent, Remark, Yes
from bot.messages import Reply
from bot.services.turn import Turn
from graphs import reader
from graphs.asides import asides_in
from graphs.model.interpreter import MAX_ROUNDS, Interpreter
from graphs.model.selector import ModelSelector
from graphs.reader.encoder import Encoder
from graphs.state import ACTED_ON, State, TurnContext, UnsureReading, reader_context_of
from graphs.tools import figures
from graphs.tools.outings import Planner
from graphs.tools.reservations import call_for
from graphs.tools.toolkit import Toolkit

HISTORY = 8  # messages remembered in each thread
REMEMBERED_CHARS = 300  # of each
STEP_LIMIT = 2 * MAX_ROUNDS + 6

# One thread, so that a crowd's messages wait their turn and leave the event loop its share.
_READING = ThreadPoolExecutor(max_workers=1, thread_name_prefix="reader")


async def read(state: State, runtime: Runtime[TurnContext]) -> State:
    return await asyncio.get_running_loop().run_in_executor(_READING, _read, state, runtime.context)


def _read(state: State, context: TurnContext) -> State:
    """The reader's intents go out as tool calls, just as a model's would."""
    turn = context.turn
    situation = context.situation
    scene = replace(
        reader_context_of(situation, context.encoder),
        staff=turn.message.staff,
        earlier=_last_question(state) if situation.dialogue.is_fresh(situation.fmt.now) else "",
    )
    asides = asides_in(turn.message.text, scene.encoder)
    intents: list[Intent] = []
    if asides.rest or not asides.calls:
        reading = asides.narrow(reader.read(asides.rest, scene), scene.encoder)
        intents = list(reading.intents)
        if turn.house.agent.rehearse and intents and not _is_the_readers_alone(intents):
            return {"unsure": UnsureReading(asides.rest, scene, [Remark("unclear")], asides.calls)}
        if not reading.sure or _may_need_a_look_up(turn, intents):
            return {"unsure": UnsureReading(asides.rest, scene, intents, asides.calls)}
    return {"steps": [AIMessage("", tool_calls=[*asides.calls, *map(call_for, intents)])]}


def _last_question(state: State) -> str:
    said = [message for message in state.get("messages", []) if isinstance(message, HumanMessage)]
    return said[-1].text if said and said[-1].name != ACTED_ON and "?" in said[-1].text else ""


def _is_the_readers_alone(intents: list[Intent]) -> bool:
    """A model can neither commit nor keep two requests apart."""
    return isinstance(intents[0], Yes) or reader.is_parted(intents)


def _may_need_a_look_up(turn: Turn, intents: list[Intent]) -> bool:
    """The reader knows nothing of figures or of the owner's tools."""
    message = turn.message
    unanswered = any(
        intent == Remark("other") or (isinstance(intent, AskVenue) and not intent.is_answered)
        for intent in intents
    )
    if message.staff:
        return unanswered or figures.is_about_figures(message.text)
    return unanswered and turn.house.agent.guest_tools is not None


async def reply(state: State, runtime: Runtime[TurnContext]) -> dict[str, object]:
    """Act on the intents, which the tools returned as artifacts, and answer the sender."""
    turn = runtime.context.turn
    intents: list[Intent] = []
    asides: list[Reply] = []
    for step in state["steps"]:
        if not isinstance(step, ToolMessage):
            asides += [Reply(text=step.text, private=turn.message.staff)] if step.text else []
        elif isinstance(step.artifact, Reply):
            asides.append(step.artifact)
        elif step.artifact:
            intents.append(step.artifact)
    await turn.respond(intents, list(dict.fromkeys(asides)))
    remembered = [*state.get("messages", []), *_exchange(turn.message.text, intents, asides)]
    return {"messages": [] if turn.forgotten else remembered[-HISTORY:], "steps": None}


def _exchange(text: str, intents: list[Intent], asides: list[Reply]) -> list[AnyMessage]:
    """Replies about the book are not remembered: they can quote what was said in a DM."""
    taken = not all(isinstance(intent, Remark | AskVenue) for intent in intents)
    said = HumanMessage(text[:REMEMBERED_CHARS], name=ACTED_ON if taken else None)
    answer = " ".join(aside.text for aside in asides)[:REMEMBERED_CHARS]
    return [said, AIMessage(answer)] if answer else [said]


# The routers are async only because LangGraph runs a plain function in a thread.
async def route_reading(state: State) -> Literal["tools", "model"]:
    return "tools" if state["steps"] else "model"


async def route_answer(state: State) -> Literal["tools", "reply"]:
    last = state["steps"][-1]
    return "tools" if isinstance(last, AIMessage) and last.tool_calls else "reply"


async def route_results(state: State) -> Literal["model", "reply"]:
    """A result with an artifact is the answer. Only one without goes back to the model."""
    for step in reversed(state["steps"]):
        if not isinstance(step, ToolMessage):
            break
        if step.artifact is None and "unsure" in state:
            return "model"
    return "reply"


def build(
    toolkit: Toolkit, selector: ModelSelector, planner: Planner
) -> StateGraph[State, TurnContext, State, State]:
    graph = StateGraph(State, context_schema=TurnContext)
    graph.add_node("read", read)
    graph.add_node("model", Interpreter(selector, toolkit))
    graph.add_node("tools", ToolNode([*toolkit.tools, planner.as_tool()], messages_key="steps"))
    graph.add_node("reply", reply)
    graph.add_edge(START, "read")
    graph.add_conditional_edges("read", route_reading)
    graph.add_conditional_edges("model", route_answer)
    graph.add_conditional_edges("tools", route_results)
    return graph.add_edge("reply", END)


class ConversationAgent:
    """The agent, with its memory."""

    def __init__(
        self,
        memory: BaseCheckpointSaver[str],
        toolkit: Toolkit,
        selector: ModelSelector,
        planner: Planner,
        encoder: Encoder | None,
    ) -> None:
        langsmith.configure(enabled=False)  # traces would hold guests' words
        self.memory, self.selector, self.encoder = memory, selector, encoder
        self.graph = build(toolkit, selector, planner).compile(checkpointer=memory)

    def status(self) -> str:
        return self.selector.status()

    async def converse(self, turn: Turn) -> None:
        await self.graph.ainvoke(
            {"steps": None, "figures": None},  # type: ignore[call-overload]
            {"configurable": {"thread_id": turn.memory_key}, "recursion_limit": STEP_LIMIT},
            context=TurnContext(turn, await turn.situation(), self.encoder),
            durability="exit",
        )
        await self.memory.aprune([turn.memory_key])
