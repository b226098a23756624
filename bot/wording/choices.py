"""Questions about a draft, and what is offered when a wish can't be met."""

from collections.abc import Sequence
from datetime import date, datetime, time, timedelta
from itertools import groupby

from bot.chat import Button, Reply
from bot.domain.floor import Ask, Obstacle
from bot.domain.hours import local, seatings, shifts_on, special_day
from bot.domain.talk import Draft
from bot.wording.guest import AMEND, MAX_BUTTONS, PERSON
from bot.wording.voice import Voice, count, people, series

PARTY_BUTTONS = 12


def _pick(draft: Draft, label: str, choice: str) -> Button:
    return Button(label=label, command=f"/pick {draft.id} {choice}")


def _day_buttons(voice: Voice, draft: Draft, days: Sequence[date]) -> tuple[Button, ...]:
    return tuple(_pick(draft, voice.short_day(day), f"day:{day}") for day in days)


def _time_button(
    voice: Voice, draft: Draft, day: date, starts: datetime, *, dated: bool = False
) -> Button:
    choice = f"day:{day} time:{local(voice.house, starts):%H:%M}"
    return _pick(draft, voice.short_when(starts) if dated else voice.time(starts), choice)


def _waitlist(draft: Draft) -> Button:
    return Button(label="Join the waitlist", command=f"/wait {draft.id}")


def _time_buttons(
    voice: Voice, draft: Draft, day: date, times: Sequence[datetime]
) -> tuple[Button, ...]:
    """Evenly spread, if there are too many for one message."""
    shown = times[:: -(-len(times) // (MAX_BUTTONS - 1)) or 1]
    return tuple(_time_button(voice, draft, day, starts) for starts in shown)


def which_day(voice: Voice, draft: Draft, open_days: Sequence[date]) -> Reply:
    if draft.days:
        days = sorted(draft.days)
        text = f"Do you mean {series(map(voice.day, days), 'or')}?"
        return Reply(text=text, buttons=_day_buttons(voice, draft, days))
    buttons = (*_day_buttons(voice, draft, open_days), AMEND)
    if draft.party:
        return Reply(text=f"A table for {draft.party}. Which day would you like?", buttons=buttons)
    return Reply(text="Of course. Which day would you like to come?", buttons=buttons)


def which_time(voice: Voice, draft: Draft, times: Sequence[time]) -> Reply:
    buttons = tuple(_pick(draft, voice.time(at), f"time:{at:%H:%M}") for at in times)
    return Reply(text=f"Do you mean {series(map(voice.time, times), 'or')}?", buttons=buttons)


def how_many(voice: Voice, draft: Draft) -> Reply:
    sizes = range(1, min(voice.house.venue.max_party, PARTY_BUTTONS) + 1)
    return Reply(
        text=f"{voice.day(draft.days[0])} it is. How many of you will there be?",
        buttons=(*(_pick(draft, str(size), f"party:{size}") for size in sizes), AMEND),
    )


def what_time(voice: Voice, draft: Draft, day: date) -> Reply:
    times = [s.starts for s in seatings(voice.house, day) if s.starts >= voice.now]
    return Reply(
        text=f"What time on {voice.day(day)}? {_hours(voice, day)}",
        buttons=_time_buttons(voice, draft, day, times) or (AMEND,),
    )


def skipped(voice: Voice, at: time, listing: Reply) -> Reply:
    text = f"The clocks go forward that night, so there is no {voice.time(at)}. {listing.text}"
    return listing.model_copy(update={"text": text})


def free_times(
    voice: Voice, draft: Draft, day: date, party: int, times: Sequence[datetime]
) -> Reply:
    where = f" ({draft.area})" if draft.area else ""
    ask = "Which time suits you?" if draft.party else "Which time suits you, and for how many?"
    return Reply(
        text=f"On {voice.day(day)} I can seat {people(party)}{where}"
        f" {_runs(voice, day, times)}. {ask}",
        buttons=_time_buttons(voice, draft, day, times),
    )


def _runs(voice: Voice, day: date, times: Sequence[datetime]) -> str:
    """Few times are listed; many are given as unbroken runs."""
    if len(times) <= 14:
        return "at " + series(map(voice.time, times), "or")
    parts = []
    served = seatings(voice.house, day)
    for (free, shift), run in groupby(served, lambda s: (s.starts in times, s.shift)):
        starts = [voice.time(seating.starts) for seating in run]
        if free and len(starts) > 3:
            parts.append(f"from {starts[0]} to {starts[-1]} (every {shift.every_minutes} minutes)")
        elif free:
            parts += [f"at {start}" for start in starts]
    return series(parts, "or")


def other_days(
    voice: Voice, draft: Draft, day: date, obstacle: Obstacle, days: Sequence[date]
) -> Reply:
    full = obstacle in (Obstacle.FULL, Obstacle.PACING, Obstacle.RESERVED, Obstacle.PAUSED)
    reason = _reason(voice, day, voice.day(day), draft.party, draft.area, obstacle)
    offer = f"I could do {series(map(voice.day, days), 'or')}." if days else "Is there another day?"
    buttons = _day_buttons(voice, draft, days)
    if draft.area:
        buttons += (_pick(draft, "Anywhere is fine", "area:any"),)
    if full and not draft.for_caller:
        offer += " You can also join the waitlist."
        buttons += (_waitlist(draft),)
    return Reply(text=f"{reason} {offer}", buttons=buttons or (PERSON,))


def alternatives(
    voice: Voice,
    draft: Draft,
    ask: Ask,
    obstacle: Obstacle,
    times: Sequence[datetime],
    elsewhere: Sequence[tuple[date, datetime]],
    *,
    any_area: bool,
    waitlist: bool,
) -> Reply:
    when = voice.when(ask.day, ask.starts)
    lines = [_reason(voice, ask.day, when, draft.party, ask.area, obstacle)]
    buttons = [_time_button(voice, draft, ask.day, starts) for starts in times]
    if any_area:
        lines.append("I do have a table elsewhere in the restaurant at that time.")
        buttons.insert(0, _pick(draft, "Anywhere is fine", "area:any"))
    if times:
        lines.append(f"That day I could do {series(map(voice.time, times), 'or')}.")
    if elsewhere:
        options = series((voice.when(day, starts) for day, starts in elsewhere), "or")
        lines.append(f"{'There is also' if times else 'I could do'} {options}.")
        buttons += [
            _time_button(voice, draft, day, starts, dated=True) for day, starts in elsewhere
        ]
    if waitlist:
        lines.append("Or join the waitlist, and I'll message you if a table frees up.")
        buttons.append(_waitlist(draft))
    if draft.code:
        lines.append("Your booking stays as it is for now.")
    return Reply(text=" ".join(lines), buttons=tuple(buttons or [PERSON]))


def _reason(
    voice: Voice, day: date, when: str, party: int | None, area: str, obstacle: Obstacle
) -> str:
    house = voice.house
    match obstacle:
        case Obstacle.PAST:
            return f"It's too late to book {when}."
        case Obstacle.NOTICE:
            notice = count(house.rules.notice_minutes, "minute")
            return f"We need {notice} of notice, so it's too late to book {when}."
        case Obstacle.HORIZON:
            last = voice.today + timedelta(days=house.venue.days_ahead)
            return f"The book is only open until {voice.day(last)}, so I can't do {when} yet."
        case Obstacle.CLOSED:
            special = special_day(house, day)
            why = f" ({special.reason})" if special and special.reason else ""
            return f"I'm sorry, we're closed on {when}{why}."
        case Obstacle.HOURS:
            return f"We don't have a seating on {when}. {_hours(voice, day)}"
        case Obstacle.PAUSED:
            return f"I'm sorry, we aren't taking more bookings for {when}."
    table = " ".join(filter(None, [area, "table", f"for {party}" if party else ""]))
    if obstacle is Obstacle.SIZE:
        return f"I'm sorry, we have no {table}."
    return f"I'm sorry, I have no {table} left on {when}."


def _hours(voice: Voice, day: date) -> str:
    spans = [
        f"from {voice.time(shift.first_seating)} to {voice.time(shift.last_seating)}"
        for shift in shifts_on(voice.house, day)
    ]
    return f"We seat {series(spans)}." if spans else ""
