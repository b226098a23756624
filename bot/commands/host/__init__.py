"""The staff's commands."""

import re
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial

from bot.commands.command import Command
from bot.commands.host import answering, booking, closing, door, looking
from bot.commands.host.sorting import Sorter
from bot.services import staff_requests, timers
from bot.services.calls import catch_up, send_gathered
from bot.services.office import Office
from bot.services.staff import search
from bot.services.staff.door import clear_table, gone_home
from bot.services.staff.rounds import Rounds
from bot.store import calls, feed_shares, wishes
from bot.wording import staff as say
from bot.wording.sheet import dated

MAX_SUGGESTIONS, MAX_LABEL = 25, 100
HYPHENATED = {"host walkin": "host walk-in", "host noshow": "host no-show"}


def host_commands(office: Office) -> list[Command]:
    sort = Sorter(office)
    commands = [
        *looking.COMMANDS,
        *booking.commands(sort),
        *door.commands(sort),
        *closing.commands(sort),
        *answering.COMMANDS,
    ]
    hyphenated = (c for c in commands if c.name in HYPHENATED)
    return [*commands, *(replace(c, name=HYPHENATED[c.name], listed=False) for c in hyphenated)]


def host_jobs(office: Office) -> list[Callable[[], Awaitable[None]]]:
    rounds = Rounds(office)
    return [
        rounds.check_config,
        timers.whenever_due(office, partial(gone_home, office.house), clear_table),
        timers.whenever_due(office, wishes.requests_due, staff_requests.chase),
        timers.whenever_due(office, calls.to_send, send_gathered),
        timers.whenever_due(office, feed_shares.to_catch_up, catch_up),
        rounds.brief,
    ]


async def suggest(office: Office, kind: str, typed: str) -> list[tuple[str, str]]:
    """Labels and values. After "T1+", tables are offered to join to it."""
    if kind == "table":
        *chosen, begun = (name.strip() for name in re.split("[+,]", typed))
        pairs = [
            (say.table_choice(chosen, table), "+".join([*chosen, table.name]))
            for table in office.house.tables
            if begun.casefold() in table.name.casefold() and table.name not in chosen
        ]
    else:
        async with office.reading() as desk:
            found = await search.expected(desk, typed.strip(), MAX_SUGGESTIONS)
            pairs = [(dated(desk.voice, booking), booking.code) for booking in found]
    fitting = [(label[:MAX_LABEL], value) for label, value in pairs if len(value) <= MAX_LABEL]
    return fitting[:MAX_SUGGESTIONS]
