"""The outing planner as a tool: around the guest's booking, or for the day that they name."""

import re
from datetime import date
from functools import partial

from langchain_core.messages import HumanMessage
from langchain_core.tools import BaseTool, tool
from langgraph.runtime import get_runtime

from bot import phrases
from bot.chat import Reply
from bot.domain.weather import Forecaster
from bot.services.turn import Situation, Turn
from graphs import outing, reader
from graphs.model.prompt import Briefing
from graphs.model.switch import Switch
from graphs.model.words import Tangled, Words
from graphs.state import Context, scene_of

LONGEST_WISHES = 500  # characters searched for a day


class Planner:
    def __init__(self, forecaster: Forecaster, switch: Switch) -> None:
        self.forecaster, self.switch = forecaster, switch

    async def plan(self, turn: Turn, situation: Situation, wishes: str) -> Reply:
        voice, draft = situation.voice, situation.talk.draft
        days = [
            *_days_named(wishes, scene_of(situation)),
            *(draft.days if draft else []),
            *(booking.day for booking in situation.upcoming),
            voice.today,
        ]
        text = await outing.plan_outing(
            voice.house,
            self.forecaster,
            wishes=wishes,
            day=days[0],
            meal=next((b.starts for b in situation.upcoming if b.day == days[0]), None),
            now=voice.now,
            polish=partial(self._greet, turn) if turn.office.house.agent.greet_outings else None,
        )
        return Reply(text=text)

    async def _greet(self, turn: Turn, prompt: str) -> str:
        line = await self.switch.follow(turn.office)
        if not (line and await line.admits(self.switch.briefing)):
            return ""
        turn.model_calls += 1
        answer = await line.ask(Briefing(tools=()), [HumanMessage(prompt)])
        return answer.text if answer else ""

    def as_tool(self) -> BaseTool:
        @tool(response_format="content_and_artifact")
        async def plan_outing() -> tuple[str, Reply]:
            """Plan what to do nearby."""
            context = get_runtime(Context).context
            turn = context.turn
            return "Planned.", await self.plan(turn, context.situation, turn.message.text)

        return plan_outing


def _days_named(wishes: str, scene: reader.Context) -> list[date]:
    try:
        words = Words(re.sub(r"(?i)\bthe sun\b", "", wishes[:LONGEST_WISHES]), scene)
        spans = words.unmistakable("day")
        phrase = words.whole("day", spans[0]) if spans else ""
    except Tangled:
        return []
    return phrases.days(phrase, scene.today, day_first=scene.day_first)
