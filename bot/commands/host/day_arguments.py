"""Days and periods as staff type them. Unlike a guest, they often mean the past."""

from datetime import date

from bot import parsing
from bot.commands.command import Mistyped
from bot.commands.host import repeats
from bot.domain.figures import MAX_DAYS
from bot.domain.hours import DAY, service_day
from bot.parsing import day_periods
from bot.parsing.spelling import plain
from bot.services.guests.drafting import read_days
from bot.services.unit_of_work import UnitOfWork
from bot.wording import usage_text


def running(uow: UnitOfWork) -> date:
    """At half past midnight, that is still yesterday's service."""
    return service_day(uow.house, uow.now)


def coming(uow: UnitOfWork, phrase: str, current: date | None = None) -> list[date]:
    if not phrase or plain(phrase) == "tonight":
        return [running(uow)]
    return read_days(uow, phrase, current)


def nearest(uow: UnitOfWork, phrase: str) -> list[date]:
    """Like `coming`, but on 9 March "5 March" is four days ago, not next year."""
    return _recent(uow, phrase, 182)


def one(uow: UnitOfWork, phrase: str, days: list[date]) -> date:
    if repeats.has_repeat(phrase):
        raise Mistyped(usage_text.NO_REPEATS)
    if len(days) != 1:
        readings = [uow.fmt.day(day) for day in days]
        raise Mistyped(usage_text.either(readings) if days else usage_text.unread("day", phrase))
    return days[0]


def days_ahead(uow: UnitOfWork, phrase: str) -> list[date]:
    """A day or a run of days, such as "24 dec to 26 dec"."""
    if day_periods.WHOLE.fullmatch(phrase):
        first, last = period(uow, phrase)
        first = max(first, running(uow))
    else:
        start, *end = day_periods.ends(phrase)
        first = one(uow, start, coming(uow, start))
        last = _ending(uow, first, end[0]) if end else first
    return [first + n * DAY for n in range((last - first).days + 1)]


def period(uow: UnitOfWork, phrase: str) -> tuple[date, date]:
    """The first and last day of a report: by default, the four weeks up to today."""
    today, phrase = running(uow), phrase or "4 weeks"
    if whole := day_periods.whole(phrase, today):
        return whole
    if (length := day_periods.length(phrase)) is not None:
        if not 0 < abs(length) <= MAX_DAYS:
            raise Mistyped(usage_text.PERIOD_LENGTH)
        span = (abs(length) - 1) * DAY
        return (today, today + span) if length > 0 else (today - span, today)
    start, *end = day_periods.ends(day_periods.joined(phrase))
    if since := day_periods.since(start):
        start, end = since, end or ["today"]
    latest = day_periods.latest(start, today)
    first = one(uow, start, _recent(uow, start, 364) if latest is None else latest)
    return first, _ending(uow, first, end[0]) if end else first


def _recent(uow: UnitOfWork, phrase: str, back: int) -> list[date]:
    recent = day_periods.recent(
        phrase, uow.fmt.today, back, day_first=uow.fmt.day_first, country=uow.house.venue.country
    )
    return recent or coming(uow, phrase)


def _ending(uow: UnitOfWork, first: date, phrase: str) -> date:
    onward = parsing.days(
        phrase, first, day_first=uow.fmt.day_first, country=uow.house.venue.country
    )
    last = one(uow, phrase, coming(uow, phrase) if day_periods.is_from_today(phrase) else onward)
    if not 0 <= (last - first).days < MAX_DAYS:
        raise Mistyped(usage_text.PERIOD_LENGTH)
    return last
