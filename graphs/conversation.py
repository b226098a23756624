"""The conversation graph: read → tools → reply, by way of the model when the reader is unsure."""

from dataclasses import replace
from typing import Literal

import langsmith
from langchain_core.messages import AIMessage, AnyMessage, HumanMessage, ToolMessage
from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.graph import END, START, StateGraph
from langgraph.prebuilt import ToolNode
from langgraph.runtime import Runtime

from bot import requests as asks
from bot.chat import Reply
from bot.requests import Request
from bot.services.turn import Turn
from graphs import reader
from graphs.concierge import figures
from graphs.concierge.asides import asides_in
from graphs.concierge.outings import Planner
from graphs.model.interpreter import MAX_ROUNDS, Interpreter
from graphs.model.switch import Switch
from graphs.state import Context, Doubt, State, scene_of
from graphs.toolkit import Toolkit
from graphs.tools import call_for

HISTORY = 8  # messages remembered in each thread
REMEMBERED_CHARS = 300  # of each
STEP_LIMIT = 2 * MAX_ROUNDS + 6


async def read(state: State, runtime: Runtime[Context]) -> State:
    turn = runtime.context.turn
    scene = replace(scene_of(runtime.context.situation), staff=turn.message.staff)
    asides = asides_in(turn.message.text)
    requests: list[Request] = []
    if asides.rest or not asides.calls:
        reading = asides.narrow(reader.read(asides.rest, scene))
        requests = list(reading.requests)
        if turn.office.house.agent.rehearse and requests and not _is_the_readers_alone(requests):
            return {"doubt": Doubt(asides.rest, scene, [asks.Remark("unclear")], asides.calls)}
        if not reading.sure or _may_need_a_look_up(turn, requests):
            return {"doubt": Doubt(asides.rest, scene, requests, asides.calls)}
    return {"steps": [AIMessage("", tool_calls=[*asides.calls, *map(call_for, requests)])]}


def _is_the_readers_alone(requests: list[Request]) -> bool:
    """A model can neither commit nor keep two requests apart."""
    return isinstance(requests[0], asks.Yes) or reader.MORE in requests


def _may_need_a_look_up(turn: Turn, requests: list[Request]) -> bool:
    """The reader knows nothing of figures or of the owner's tools."""
    message = turn.message
    unanswered = any(
        request == asks.Remark("other")
        or (isinstance(request, asks.AskVenue) and not request.topic)
        for request in requests
    )
    if message.staff:
        return unanswered or figures.is_about_trade(message.text)
    return unanswered and turn.office.house.agent.guest_tools is not None


async def reply(state: State, runtime: Runtime[Context]) -> dict[str, object]:
    turn = runtime.context.turn
    requests: list[Request] = []
    asides: list[Reply] = []
    for step in state["steps"]:
        if not isinstance(step, ToolMessage):
            asides += [Reply(text=step.text, private=turn.message.staff)] if step.text else []
        elif isinstance(step.artifact, Reply):
            asides.append(step.artifact)
        elif step.artifact:
            requests.append(step.artifact)
    await turn.converse(requests, list(dict.fromkeys(asides)))
    remembered = [*state.get("messages", []), *_exchange(turn.message.text, requests, asides)]
    return {"messages": [] if turn.forgotten else remembered[-HISTORY:], "steps": None}


def _exchange(text: str, requests: list[Request], asides: list[Reply]) -> list[AnyMessage]:
    """The desk's own replies are not remembered: they can quote what was said in a DM."""
    taken = not all(isinstance(request, asks.Remark | asks.AskVenue) for request in requests)
    said = HumanMessage(text[:REMEMBERED_CHARS], name="desk" if taken else None)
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
        if step.artifact is None and "doubt" in state:
            return "model"
    return "reply"


def build(
    toolkit: Toolkit, switch: Switch, planner: Planner
) -> StateGraph[State, Context, State, State]:
    graph = StateGraph(State, context_schema=Context)
    graph.add_node("read", read)
    graph.add_node("model", Interpreter(switch, toolkit))
    graph.add_node("tools", ToolNode([*toolkit.tools, planner.as_tool()], messages_key="steps"))
    graph.add_node("reply", reply)
    graph.add_edge(START, "read")
    graph.add_conditional_edges("read", route_reading)
    graph.add_conditional_edges("model", route_answer)
    graph.add_conditional_edges("tools", route_results)
    return graph.add_edge("reply", END)


class Host:
    """The agent, with its memory."""

    def __init__(
        self, memory: BaseCheckpointSaver[str], toolkit: Toolkit, switch: Switch, planner: Planner
    ) -> None:
        langsmith.configure(enabled=False)  # traces would hold guests' words
        self.memory, self.switch = memory, switch
        self.graph = build(toolkit, switch, planner).compile(checkpointer=memory)

    def status(self) -> str:
        return self.switch.status()

    async def converse(self, turn: Turn) -> None:
        await self.graph.ainvoke(
            {"steps": None, "figures": None},  # type: ignore[call-overload]
            {"configurable": {"thread_id": turn.thread}, "recursion_limit": STEP_LIMIT},
            context=Context(turn, await turn.situation()),
            durability="exit",
        )
        await self.memory.aprune([turn.thread])
