"""A period's figures, in words."""

from bot.domain.figures import Figures
from bot.messages import File, Reply
from bot.wording.formatter import Formatter, count
from bot.wording.pictures.charts import period


def report(fmt: Formatter, figures: Figures, chart: File) -> Reply:
    total = figures.total
    due = total.bookings + total.no_shows
    lines = [
        period(fmt, figures),
        f"Covers: {total.covers:,}, in {count(total.bookings, 'booking')}",
        f"Occupancy: {total.occupancy:.0f}% of seat-hours",
        f"No-shows: {total.no_shows}" + (f" ({total.no_shows / due:.0%})" if due else ""),
        f"Late cancellations: {total.late_cancellations}",
        f"Lead time: {f'{total.lead_time:.1f} days' if total.booked_ahead else 'not known'}",
        f"Turned away: {count(total.turned_away, 'cover')}",
    ]
    busiest = max(figures.days, key=lambda day: figures.by_day[day].covers)
    if total.covers and len(figures.days) > 1:
        covers = count(figures.by_day[busiest].covers, "cover")
        lines.append(f"Busiest: {fmt.short_day(busiest)}, {covers}")
    return Reply(text="\n".join(lines), files=(chart,))
