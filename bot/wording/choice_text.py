"""Questions about a draft, and what is offered when a request can't be met."""

from collections.abc import Sequence
from datetime import date, datetime, time, timedelta
from itertools import groupby

from bot.domain.dialogue_state import Draft
from bot.domain.floor import FitQuery, Obstacle
from bot.domain.hours import local, seatings, shifts_on, special_day
from bot.messages import Button, Reply
from bot.wording.formatter import Formatter, count, people, series
from bot.wording.guest_text import AMEND, MAX_BUTTONS, PERSON

PARTY_BUTTONS, GUIDED_PARTY_BUTTONS = 12, 20
REDO = {"party": "Change the party", "day": "Change the day", "time": "Change the time"}


def _pick(draft: Draft, label: str, choice: str) -> Button:
    return Button(label=label, command=f"/pick {draft.id} {choice}")


def _day_buttons(fmt: Formatter, draft: Draft, days: Sequence[date]) -> tuple[Button, ...]:
    return tuple(_pick(draft, fmt.short_day(day), f"day:{day}") for day in days)


def _time_button(
    fmt: Formatter, draft: Draft, day: date, starts: datetime, *, dated: bool = False
) -> Button:
    choice = f"day:{day} time:{local(fmt.house, starts):%H:%M}"
    return _pick(draft, fmt.short_when(starts) if dated else fmt.time(starts), choice)


def _waitlist(draft: Draft) -> Button:
    return Button(label="Join the waitlist", command=f"/wait {draft.id}")


def _time_buttons(
    fmt: Formatter, draft: Draft, day: date, times: Sequence[datetime]
) -> tuple[Button, ...]:
    """Evenly spread, if there are too many for one message."""
    shown = times[:: -(-len(times) // (MAX_BUTTONS - 1)) or 1]
    return tuple(_time_button(fmt, draft, day, starts) for starts in shown)


def redo_buttons(draft: Draft) -> tuple[Button, ...]:
    return tuple(_pick(draft, label, f"redo:{term}") for term, label in REDO.items())


def what_is_wrong(draft: Draft) -> Reply:
    return Reply(
        text="What should I change: the number of guests, the day or the time?",
        buttons=redo_buttons(draft),
    )


def which_day(fmt: Formatter, draft: Draft, open_days: Sequence[date], later: date | None) -> Reply:
    if draft.days:
        days = sorted(draft.days)
        text = f"Do you mean {series(map(fmt.day, days), 'or')}?"
        return Reply(text=text, buttons=_day_buttons(fmt, draft, days))
    buttons = _day_buttons(fmt, draft, open_days)
    if draft.guided and draft.days_from:
        buttons += (_pick(draft, "Sooner", f"from:{fmt.today}"),)
    if draft.guided and later:
        buttons += (_pick(draft, "Later dates", f"from:{later}"),)
    buttons += (AMEND,)
    if draft.party:
        return Reply(text=f"A table for {draft.party}. Which day would you like?", buttons=buttons)
    return Reply(text="Of course. Which day would you like to come?", buttons=buttons)


def which_time(fmt: Formatter, draft: Draft, times: Sequence[time]) -> Reply:
    buttons = tuple(_pick(draft, fmt.time(at), f"time:{at:%H:%M}") for at in times)
    return Reply(text=f"Do you mean {series(map(fmt.time, times), 'or')}?", buttons=buttons)


def how_many(fmt: Formatter, draft: Draft) -> Reply:
    most = min(fmt.house.venue.max_party, GUIDED_PARTY_BUTTONS if draft.guided else PARTY_BUTTONS)
    sizes = tuple(_pick(draft, str(size), f"party:{size}") for size in range(1, most + 1))
    if draft.guided:
        return Reply(text="For a table: how many of you will there be?", buttons=sizes)
    text = f"{fmt.day(draft.days[0])} it is. How many of you will there be?"
    return Reply(text=text, buttons=(*sizes, AMEND))


def what_time(fmt: Formatter, draft: Draft, day: date) -> Reply:
    times = [s.starts for s in seatings(fmt.house, day) if s.starts >= fmt.now]
    return Reply(
        text=f"What time on {fmt.day(day)}? {_hours(fmt, day)}",
        buttons=_time_buttons(fmt, draft, day, times) or (AMEND,),
    )


def skipped(fmt: Formatter, at: time, listing: Reply) -> Reply:
    text = f"The clocks go forward that night, so there is no {fmt.time(at)}. {listing.text}"
    return listing.model_copy(update={"text": text})


def free_times(
    fmt: Formatter, draft: Draft, day: date, party: int, times: Sequence[datetime]
) -> Reply:
    where = f" ({draft.area})" if draft.area else ""
    question = "Which time suits you?" if draft.party else "Which time suits you, and for how many?"
    return Reply(
        text=f"On {fmt.day(day)} I can seat {people(party)}{where}"
        f" {_runs(fmt, day, times)}. {question}",
        buttons=_time_buttons(fmt, draft, day, times),
    )


def _runs(fmt: Formatter, day: date, times: Sequence[datetime]) -> str:
    """Few times are listed; many are given as unbroken runs."""
    if len(times) <= 14:
        return "at " + series(map(fmt.time, times), "or")
    parts = []
    served = seatings(fmt.house, day)
    for (free, shift), run in groupby(served, lambda s: (s.starts in times, s.shift)):
        starts = [fmt.time(seating.starts) for seating in run]
        if free and len(starts) > 3:
            parts.append(f"from {starts[0]} to {starts[-1]} (every {shift.every_minutes} minutes)")
        elif free:
            parts += [f"at {start}" for start in starts]
    return series(parts, "or")


def other_days(
    fmt: Formatter, draft: Draft, day: date, obstacle: Obstacle, days: Sequence[date]
) -> Reply:
    full = obstacle in (Obstacle.FULL, Obstacle.PACING, Obstacle.RESERVED, Obstacle.PAUSED)
    reason = _reason(fmt, day, fmt.day(day), draft.party, draft.area, obstacle)
    offer = f"I could do {series(map(fmt.day, days), 'or')}." if days else "Is there another day?"
    buttons = _day_buttons(fmt, draft, days)
    if draft.area:
        buttons += (_pick(draft, "Anywhere is fine", "area:any"),)
    if full and draft.can_wait:
        offer += " You can also join the waitlist."
        buttons += (_waitlist(draft),)
    return Reply(text=f"{reason} {offer}", buttons=buttons or (PERSON,))


def alternatives(
    fmt: Formatter,
    draft: Draft,
    query: FitQuery,
    obstacle: Obstacle,
    times: Sequence[datetime],
    elsewhere: Sequence[tuple[date, datetime]],
    *,
    any_area: bool,
    waitlist: bool,
) -> Reply:
    when = fmt.when(query.day, query.starts)
    lines = [_reason(fmt, query.day, when, draft.party, query.area, obstacle)]
    buttons = [_time_button(fmt, draft, query.day, starts) for starts in times]
    if any_area:
        lines.append("I do have a table elsewhere in the restaurant at that time.")
        buttons.insert(0, _pick(draft, "Anywhere is fine", "area:any"))
    if times:
        lines.append(f"That day I could do {series(map(fmt.time, times), 'or')}.")
    if elsewhere:
        options = series((fmt.when(day, starts) for day, starts in elsewhere), "or")
        lines.append(f"{'There is also' if times else 'I could do'} {options}.")
        buttons += [_time_button(fmt, draft, day, starts, dated=True) for day, starts in elsewhere]
    if waitlist:
        lines.append("Or join the waitlist, and I'll message you if a table frees up.")
        buttons.append(_waitlist(draft))
    if draft.code:
        lines.append("Your booking stays as it is for now.")
    return Reply(text=" ".join(lines), buttons=tuple(buttons or [PERSON]))


def _reason(
    fmt: Formatter, day: date, when: str, party: int | None, area: str, obstacle: Obstacle
) -> str:
    house = fmt.house
    match obstacle:
        case Obstacle.PAST:
            return f"It's too late to book {when}."
        case Obstacle.NOTICE:
            notice = count(house.rules.notice_minutes, "minute")
            return f"We need {notice} of notice, so it's too late to book {when}."
        case Obstacle.HORIZON:
            last = fmt.today + timedelta(days=house.venue.days_ahead)
            return f"The book is only open until {fmt.day(last)}, so I can't do {when} yet."
        case Obstacle.CLOSED:
            special = special_day(house, day)
            why = f" ({special.reason})" if special and special.reason else ""
            return f"I'm sorry, we're closed on {when}{why}."
        case Obstacle.HOURS:
            return f"We don't have a seating on {when}. {_hours(fmt, day)}"
        case Obstacle.PAUSED:
            return f"I'm sorry, we aren't taking more bookings for {when}."
    table = " ".join(filter(None, [area, "table", f"for {party}" if party else ""]))
    if obstacle is Obstacle.SIZE:
        return f"I'm sorry, we have no {table}."
    return f"I'm sorry, I have no {table} left on {when}."


def _hours(fmt: Formatter, day: date) -> str:
    spans = [
        f"from {fmt.time(shift.first_seating)} to {fmt.time(shift.last_seating)}"
        for shift in shifts_on(fmt.house, day)
    ]
    return f"We seat {series(spans)}." if spans else ""
