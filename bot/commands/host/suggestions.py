"""Completing a booking or a table as staff type it."""

from bot.parsing import table_lists
from bot.services.staff import search
from bot.services.venue_runtime import VenueRuntime
from bot.wording import staff_text
from bot.wording.sheet_text import dated

MAX_SUGGESTIONS, MAX_LABEL = 25, 100


async def suggest(runtime: VenueRuntime, kind: str, typed: str) -> list[tuple[str, str]]:
    """Labels and values. After "T1+", tables are offered to join to it."""
    if kind == "table":
        *chosen, begun = table_lists.listed(typed)
        pairs = [
            (staff_text.table_choice(chosen, table), "+".join([*chosen, table.name]))
            for table in runtime.house.tables
            if begun.casefold() in table.name.casefold() and table.name not in chosen
        ]
    else:
        async with runtime.reading() as uow:
            found = await search.expected(uow, typed.strip(), MAX_SUGGESTIONS)
            pairs = [(dated(uow.fmt, booking), booking.code) for booking in found]
    fitting = [(label[:MAX_LABEL], value) for label, value in pairs if len(value) <= MAX_LABEL]
    return fitting[:MAX_SUGGESTIONS]
