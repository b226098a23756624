"""One reminder a booking, marked as sent in the transaction that posts it."""

from contextlib import suppress
from dataclasses import replace
from datetime import timedelta

from bot.domain.booking import Booking, Status
from bot.domain.weather import Forecast, Forecaster, NoForecast
from bot.services.desk import Desk
from bot.services.office import Office
from bot.store import bookings, talks
from bot.wording import guest as say

POSTPONEMENT = timedelta(minutes=5)


async def send_due(office: Office, forecaster: Forecaster) -> None:
    async with office.reading() as desk:
        due = await bookings.to_remind(desk.session, desk.now)
    if not due:
        return
    skies = {(b.code, b.starts): await _forecast(office, forecaster, b) for b in due}
    async with office.desk() as desk:
        for booking in await bookings.to_remind(desk.session, desk.now):
            if (booking.code, booking.starts) in skies:
                await _remind(desk, booking, skies[booking.code, booking.starts])


async def _remind(desk: Desk, booking: Booking, sky: Forecast | None) -> None:
    talk = await talks.get(desk.session, booking.guest)
    if talk.awaits_yes(desk.now):  # a second question now would leave their yes in doubt
        await bookings.put(desk.session, replace(booking, remind_at=desk.now + POSTPONEMENT))
        return
    await bookings.put(desk.session, replace(booking, remind_at=None))
    if booking.status is Status.CONFIRMED and booking.starts > desk.now:
        reminder = say.reminder(desk.voice, booking, sky)
        await desk.tell(booking.guest, reminder, f"reminder:{booking.code}")
        talk.ask_by_notice(desk.now, booking.starts, reminder=booking.code)
        await talks.put(desk.session, booking.guest, talk, desk.now)


async def _forecast(office: Office, forecaster: Forecaster, booking: Booking) -> Forecast | None:
    outdoors = {area.casefold() for area in office.house.venue.outdoor_areas}
    tables = filter(None, map(office.house.table, booking.tables))
    if any(table.area.casefold() in outdoors for table in tables):
        with suppress(NoForecast):
            return await forecaster.forecast(booking.starts, booking.ends)
    return None
