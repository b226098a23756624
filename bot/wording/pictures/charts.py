"""Figures as pictures. Drawing is slow: call these in a thread, outside any transaction."""

import io
import warnings
from typing import TYPE_CHECKING

from bot.domain.figures import Figures, Measure
from bot.messages import File
from bot.wording.formatter import Formatter

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

INK, RULE, BLUE = "#1f2933", "#d9dee3", "#2f6690"
TITLES: dict[Measure, str] = {
    "covers": "Covers",
    "bookings": "Bookings",
    "occupancy": "Occupancy (% of seat-hours)",
    "no_shows": "No-shows",
    "late_cancellations": "Late cancellations",
    "lead_time": "Lead time (days)",
    "turned_away": "Turned away (covers)",
}


def chart(fmt: Formatter, figures: Figures, *measures: Measure) -> File:
    """A bar for each day, in a panel for each measure."""
    height = 2.2 + 1.45 * len(measures)
    figure = _canvas(7, height, f"{fmt.house.venue.name}: {period(fmt, figures)}")
    figure.subplots_adjust(0.09, 0.65 / height, 0.96, 1 - 0.9 / height, hspace=0.45)
    panels = figure.subplots(len(measures), sharex=True, squeeze=False)[:, 0]
    for panel, measure in zip(panels, measures, strict=True):
        _bars(panel, TITLES[measure], figures.series(measure))
    days = figures.days
    step = 1 if len(days) <= 8 else 7 * -(-len(days) // 49)  # whole weeks, so one weekday
    labels = [fmt.short_day(day).replace(" ", "\n", 1) for day in days[::step]]
    panels[-1].set_xticks(range(0, len(days), step), labels)
    return _png(figure, f"{measures[0] if len(measures) == 1 else 'report'}-{days[-1]}.png")


def period(fmt: Formatter, figures: Figures) -> str:
    return " to ".join(map(fmt.day, dict.fromkeys([figures.days[0], figures.days[-1]])))


def _canvas(width: float, height: float, title: str) -> "Figure":
    """A titled page, in inches."""
    from matplotlib.figure import Figure

    # The warning quotes the character, which may be part of a guest's name.
    warnings.filterwarnings("ignore", "Glyph .* missing from|Matplotlib currently does not support")
    figure = Figure(figsize=(width, height), dpi=150)
    top, size = 1 - 0.25 / height, min(11, 105 * (width - 0.5) / len(title))
    figure.text(0.3 / width, top, title, size=size, weight="bold", va="top", parse_math=False)
    return figure


def _png(figure: "Figure", name: str) -> File:
    data = io.BytesIO()
    figure.savefig(data, format="png", pil_kwargs={"compress_level": 3})
    return File(name=name, data=data.getvalue())


def _bars(panel: "Axes", title: str, values: list[float]) -> None:
    from matplotlib.collections import PolyCollection
    from matplotlib.ticker import MaxNLocator

    bars = [[(x - 0.4, 0), (x - 0.4, y), (x + 0.4, y), (x + 0.4, 0)] for x, y in enumerate(values)]
    panel.add_collection(PolyCollection(bars, facecolors=BLUE, zorder=2))
    panel.set(xlim=(-0.7, len(values) - 0.3), ylim=(0, max(*values, 1) * 1.08))
    panel.set_title(title, loc="left", size=10, color=INK, y=1)
    panel.yaxis.set_major_locator(MaxNLocator(4, integer=True))
    panel.grid(axis="y", color=RULE)
    panel.spines[["top", "right", "left"]].set_visible(False)
    panel.tick_params(labelsize=9, left=False)
