"""plan → weather → search → pick → draft → finalize, by way of fallback when nothing is left."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any, Literal

from langchain_core.tools import BaseTool, tool
from langgraph.graph import END, START, StateGraph
from langgraph.graph.state import CompiledStateGraph
from langgraph.runtime import Runtime
from pydantic import AwareDatetime, BaseModel

from bot.domain import outing
from bot.domain.house import House, Place
from bot.domain.outing import Relaxed, Stop, Tastes, Window
from bot.domain.weather import Forecast, Forecaster, Gap, NoForecast
from bot.wording import outing_text
from bot.wording.formatter import Formatter
from graphs.outing.tastes import read_tastes

log = logging.getLogger(__name__)

Update = dict[str, Any]


class Outing(BaseModel):
    wishes: str
    day: date
    meal: AwareDatetime | None
    now: AwareDatetime
    tastes: Tastes = Tastes()
    window: Window | None = None  # None when there is nothing to plan, or no time to do it in
    sky: Forecast | Gap = "unavailable"
    candidates: list[Place] = []
    stops: list[Stop] = []
    relaxed: list[Relaxed] = []
    text: str = ""


@dataclass(frozen=True)
class OutingContext:
    polish: Callable[[str], Awaitable[str]] | None = None


Planner = CompiledStateGraph[Outing, OutingContext, Outing, Outing]


def weather_tool(forecaster: Forecaster) -> BaseTool:
    @tool
    async def get_weather(starts: datetime, ends: datetime) -> Forecast | Gap:
        """The forecast at the restaurant between two times, or why there is none."""
        try:
            return await forecaster.forecast(starts, ends)
        except NoForecast as gap:
            return gap.why

    return get_weather


class Concierge:
    """The graph's nodes. Each leaves one audit line, which holds none of the guest's text."""

    def __init__(self, house: House, forecaster: Forecaster) -> None:
        self.house = house
        self.get_weather = weather_tool(forecaster)

    def compile(self) -> Planner:
        graph = StateGraph(Outing, context_schema=OutingContext)
        graph.add_sequence([self.plan, self.weather, self.search, self.pick])
        graph.add_sequence([self.fallback, self.draft])
        graph.add_node("finalize", self.finalize)
        graph.add_edge(START, "plan")
        graph.add_conditional_edges("pick", self.route_pick)
        graph.add_edge("draft", "finalize")
        graph.add_edge("finalize", END)
        # Not even a calling graph's checkpointer: an outing is never resumed.
        return graph.compile(checkpointer=False, name="outing")

    async def plan(self, state: Outing) -> Update:
        tastes = read_tastes(state.wishes, self.house.places)
        free = outing.window(self.house, state.day, state.meal, state.now, tastes)
        minutes = max(0, free.ends - free.starts)
        log.info(
            "plan: %d minutes free, %d places liked, %d disliked, budget %s",
            *(minutes, len(tastes.likes), len(tastes.dislikes)),
            "open" if tastes.budget is None else "capped",
        )
        possible = self.house.places and minutes >= outing.SHORTEST
        return {"tastes": tastes, "window": free if possible else None}

    async def weather(self, state: Outing) -> Update:
        if not (free := state.window):
            log.info("weather: not needed")
            return {}
        zone = self.house.venue.timezone
        starts, ends = (free.wall(m).replace(tzinfo=zone) for m in (free.starts, free.ends))
        sky = await self.get_weather.ainvoke({"starts": starts, "ends": ends})
        log.info("weather: %s", sky.sky if isinstance(sky, Forecast) else sky)
        return {"sky": sky}

    async def search(self, state: Outing) -> Update:
        wet = isinstance(state.sky, Forecast) and state.sky.wet
        sheltered = [place for place in self.house.places if place.indoors or not wet]
        found = outing.open_during(sheltered, state.window) if state.window else []
        log.info("search: %d of %d places are open and dry", len(found), len(self.house.places))
        return {"candidates": found}

    async def pick(self, state: Outing) -> Update:
        stops = await self._route(state, state.tastes)
        log.info("pick: %d stops, %d minutes' walk", len(stops), sum(s.walk for s in stops))
        return {"stops": stops}

    async def route_pick(self, state: Outing) -> Literal["draft", "fallback"]:
        return "draft" if state.stops else "fallback"

    async def fallback(self, state: Outing) -> Update:
        for relaxed, tastes in outing.compromises(state.tastes, state.candidates):
            if stops := await self._route(state, tastes):
                log.info("fallback: relaxed %s for %d stops", " and ".join(relaxed), len(stops))
                return {"stops": stops, "relaxed": relaxed}
        log.info("fallback: no compromise helps")
        return {}

    async def draft(self, state: Outing) -> Update:
        log.info("draft: %s", "an itinerary" if state.stops else "an apology")
        if not (free := state.window):
            return {"text": outing_text.NO_TIME if self.house.places else outing_text.NO_PLACES}
        fmt = Formatter(self.house, state.now)
        parts = [
            outing_text.TOO_SOON if free.side == "after" and not state.tastes.after else "",
            outing_text.weather(state.sky),
            outing_text.compromise(fmt, state.tastes, state.relaxed) if state.relaxed else "",
            outing_text.itinerary(fmt, free, state.stops, state.meal)
            if state.stops
            else outing_text.nothing_fits(fmt, free),
        ]
        return {"text": "\n".join(filter(None, parts))}

    async def finalize(self, state: Outing, runtime: Runtime[OutingContext]) -> Update:
        """A model may add a greeting. It never holds the itinerary, so it cannot alter it."""
        if not (state.stops and runtime.context and runtime.context.polish):
            log.info("finalize: as drafted")
            return {}
        try:
            greeting = (
                (await runtime.context.polish(outing_text.GREETING_PROMPT)).strip().strip('"')
            )
        except Exception as error:  # providers share no error type, and the draft is complete
            log.info("finalize: as drafted, after the model's %s", type(error).__name__)
            return {}
        if not outing_text.is_only_a_greeting(greeting):
            log.info("finalize: the model's words were discarded")
            return {}
        log.info("finalize: polished")
        return {"text": f"{greeting}\n{state.text}"}

    async def _route(self, state: Outing, tastes: Tastes) -> list[Stop]:
        """In a thread: the search tries thousands of walks, and other guests must not wait."""
        if not (free := state.window):
            return []
        venue = self.house.venue
        return await asyncio.to_thread(outing.route, venue, state.candidates, tastes, free)
