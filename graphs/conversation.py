"""The conversation graph: read → tools → reply."""

import langsmith
from langchain_core.messages import AIMessage, HumanMessage, ToolMessage
from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.graph import END, START, StateGraph
from langgraph.prebuilt import ToolNode
from langgraph.runtime import Runtime

from bot.services.turn import Turn
from graphs import reader
from graphs.state import Context, State
from graphs.tools import DESK_TOOLS, call_for

HISTORY = 8  # messages remembered in each thread


async def read(state: State, runtime: Runtime[Context]) -> State:
    turn, situation = runtime.context.turn, runtime.context.situation
    talk, draft = situation.talk, situation.talk.draft
    values = {"day": draft.days, "time": draft.times, "party": draft.party} if draft else {}
    summary = draft.purpose if draft and not (talk.offer or talk.reminder) else "book"
    context = reader.Context(
        house=situation.voice.house,
        today=situation.voice.today,
        asked=talk.asked,
        proposing=summary if talk.asked == "confirm" else "",
        known=frozenset(name for name, value in values.items() if value),
        bookings=len(situation.upcoming),
        day_first=situation.voice.day_first,
    )
    reading = reader.read(turn.message.text, context)
    return {"steps": [AIMessage("", tool_calls=[call_for(r) for r in reading.requests])]}


async def reply(state: State, runtime: Runtime[Context]) -> dict[str, object]:
    turn = runtime.context.turn
    requests = [step.artifact for step in state["steps"] if isinstance(step, ToolMessage)]
    answer = await turn.converse(requests)
    said = [*state.get("messages", []), HumanMessage(turn.message.text), AIMessage(answer.text)]
    return {"messages": [] if turn.forgotten else said[-HISTORY:], "steps": None}


def build() -> StateGraph[State, Context, State, State]:
    graph = StateGraph(State, context_schema=Context)
    graph.add_node("read", read)
    graph.add_node("tools", ToolNode(DESK_TOOLS, messages_key="steps"))
    graph.add_node("reply", reply)
    graph.add_edge(START, "read").add_edge("read", "tools").add_edge("tools", "reply")
    return graph.add_edge("reply", END)


class Host:
    """The agent, with its memory."""

    def __init__(self, memory: BaseCheckpointSaver[str]) -> None:
        langsmith.configure(enabled=False)  # traces would hold guests' words
        self.memory = memory
        self.graph = build().compile(checkpointer=memory)

    def status(self) -> str:
        return "none"

    async def converse(self, turn: Turn) -> None:
        await self.graph.ainvoke(
            {"steps": None},  # type: ignore[call-overload]
            {"configurable": {"thread_id": turn.thread}, "recursion_limit": 12},
            context=Context(turn, await turn.situation()),
            durability="exit",
        )
        await self.memory.aprune([turn.thread])
