"""The outing planner as a tool: around the guest's booking, or for the day that they name."""

import re
from datetime import date
from functools import partial

from langchain_core.messages import HumanMessage
from langchain_core.tools import BaseTool, tool
from langgraph.runtime import get_runtime

from bot import parsing
from bot.domain.weather import Forecaster
from bot.messages import Reply
from bot.services.turn import Situation, Turn
from graphs import outing, reader
from graphs.model.message_spans import MessageSpans, Tangled
from graphs.model.selector import ModelSelector
from graphs.prompts import Briefing
from graphs.state import TurnContext, reader_context_of

LONGEST_WISHES = 500  # characters searched for a day


class Planner:
    def __init__(self, forecaster: Forecaster, selector: ModelSelector) -> None:
        self.forecaster, self.selector = forecaster, selector

    async def plan(self, turn: Turn, situation: Situation, wishes: str) -> Reply:
        fmt, draft = situation.fmt, situation.dialogue.draft
        days = [
            *_days_named(wishes, reader_context_of(situation)),
            *(draft.days if draft else []),
            *(booking.day for booking in situation.upcoming),
            fmt.today,
        ]
        text = await outing.plan_outing(
            fmt.house,
            self.forecaster,
            wishes=wishes,
            day=days[0],
            meal=next((b.starts for b in situation.upcoming if b.day == days[0]), None),
            now=fmt.now,
            polish=partial(self._greet, turn) if turn.house.agent.greet_outings else None,
        )
        return Reply(text=text)

    async def _greet(self, turn: Turn, prompt: str) -> str:
        client = await self.selector.follow(turn.runtime)
        if not (client and await client.admits(self.selector.briefing)):
            return ""
        turn.model_calls += 1
        answer = await client.ask(Briefing(tools=()), [HumanMessage(prompt)])
        return answer.text if answer else ""

    def as_tool(self) -> BaseTool:
        @tool(response_format="content_and_artifact")
        async def plan_outing() -> tuple[str, Reply]:
            """Plan what to do nearby."""
            context = get_runtime(TurnContext).context
            turn = context.turn
            return "Planned.", await self.plan(turn, context.situation, turn.message.text)

        return plan_outing


def _days_named(wishes: str, scene: reader.ReaderContext) -> list[date]:
    try:
        words = MessageSpans(re.sub(r"(?i)\bthe sun\b", "", wishes[:LONGEST_WISHES]), scene)
        spans = words.unmistakable("day")
        phrase = words.whole("day", spans[0]) if spans else ""
    except Tangled:
        return []
    return parsing.days(
        phrase, scene.today, day_first=scene.day_first, country=scene.house.venue.country
    )
