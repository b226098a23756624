"""Staff ask in words: one tool fetches figures into the state, and another draws them."""

import asyncio
import json
import re
from typing import Annotated, Any

from langchain_core.messages import ToolCall, ToolMessage
from langchain_core.tools import InjectedToolCallId, tool
from langgraph.prebuilt import InjectedState
from langgraph.runtime import get_runtime
from langgraph.types import Command

from bot.commands.command import Mistyped
from bot.commands.host import day_arguments
from bot.domain.figures import MEASURES, Figures, Measure
from bot.messages import Reply
from bot.services.staff import reports
from bot.wording.pictures import charts
from bot.wording.report import report
from graphs.prompts import schema
from graphs.state import TurnContext
from graphs.tools.reservations import call

PICTURE = re.compile(r"\b(plot|chart|graph|draw|visuali[sz]e)s?\b", re.I)
PERIOD = re.compile(
    r"\b(?:(?:for|over|during|in) |(?=(?:last|past|this|next|since|from|yesterday|today)\b))"
    r"([^,?!]*?)(?: (?:please|pls|by|per|as)\b|[,?!]|\.?$)",
    re.I,
)
TRADE = re.compile(
    r"\b(covers|occupancy|no.?shows?|cancellations|lead time|turned away|busiest|quietest|figures"
    r"|report|how (many|busy|full))\b",
    re.I,
)
LISTED_DAYS = 31

SCHEMAS = [
    schema("fetch_figures", "Covers, no-shows and other figures for a period", period=()),
    schema("draw_chart", "Plot the figures that were fetched", measure=MEASURES),
]


def is_about_figures(text: str) -> bool:
    """The reader knows only guests' talk: it would take "covers last Friday?" for a booking."""
    return bool(PICTURE.search(text) or TRADE.search(text))


@tool
async def fetch_figures(
    call_id: Annotated[str, InjectedToolCallId], period: str = ""
) -> Command[None]:
    """Fetch a period's figures."""
    async with get_runtime(TurnContext).context.turn.runtime.reading() as uow:
        try:
            figures = await reports.figures(uow, *day_arguments.period(uow, period))
        except Mistyped as problem:
            refusal = Reply(text=str(problem), private=True)
            told = ToolMessage(refusal.text, artifact=refusal, tool_call_id=call_id)
            return Command(update={"steps": [told]})
    told = ToolMessage(_digest(figures), tool_call_id=call_id)
    return Command(update={"steps": [told], "figures": figures})


@tool(response_format="content_and_artifact")
async def draw_chart(
    figures: Annotated[Any, InjectedState("figures")], measure: str = "covers"
) -> tuple[str, Reply | None]:
    """Plot the figures that were fetched."""
    fmt = get_runtime(TurnContext).context.situation.fmt
    if figures is None:
        return "Nothing is drawn yet. Call this again once fetch_figures has answered.", None
    chart = await asyncio.to_thread(charts.chart, fmt, figures, _measure_in(measure))
    return "Drawn.", report(fmt, figures, chart).model_copy(update={"private": True})


def fetching_call(text: str, said: str = "") -> ToolCall:
    """The model's period if the sender wrote it, and otherwise the one that the message names."""
    if not (said and said.casefold() in text.casefold()):
        found = PERIOD.search(re.sub(r"(?i)\bfor (?:me|us|each \w+)\b", "", text))
        said = found[1] if found else said
    return call(fetch_figures.name, {"period": said})


def drawing_call(text: str) -> ToolCall:
    return call(draw_chart.name, {"measure": _measure_in(text)})


def _measure_in(text: str) -> Measure:
    named = (m for m in MEASURES if re.search(m.rstrip("s").replace("_", ".?"), text, re.I))
    return next(named, "covers")


def _digest(figures: Figures) -> str:
    total = figures.total
    digest = {"from": str(figures.days[0]), "to": str(figures.days[-1])}
    digest |= {measure: round(getattr(total, measure), 1) for measure in MEASURES}
    days = sorted(figures.days, key=lambda day: -figures.by_day[day].covers)[:LISTED_DAYS]
    covers = {f"{day:%a %d %b}": n for day in days if (n := figures.by_day[day].covers)}
    return json.dumps(digest | {"covers_by_day": covers})
