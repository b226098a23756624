"""One reminder a booking, marked as sent in the transaction that queues it."""

from contextlib import suppress
from dataclasses import replace
from datetime import timedelta

from bot.domain.booking import Booking, Status
from bot.domain.weather import Forecast, Forecaster, NoForecast
from bot.services.unit_of_work import UnitOfWork
from bot.services.venue_runtime import VenueRuntime
from bot.store import bookings, dialogues, outbox
from bot.wording import guest_text

POSTPONEMENT = timedelta(minutes=5)


async def send_due(runtime: VenueRuntime, forecaster: Forecaster) -> None:
    async with runtime.reading() as uow:
        due = await bookings.to_remind(uow.session, uow.now)
    if not due:
        return
    skies = {(b.code, b.starts): await _forecast(runtime, forecaster, b) for b in due}
    async with runtime.transaction() as uow:
        for booking in await bookings.to_remind(uow.session, uow.now):
            if (booking.code, booking.starts) in skies:
                await _remind(uow, booking, skies[booking.code, booking.starts])


async def _remind(uow: UnitOfWork, booking: Booking, sky: Forecast | None) -> None:
    dialogue = await dialogues.get(uow.session, booking.guest)
    if dialogue.awaits_yes(uow.now):  # a second question now would leave their yes in doubt
        await bookings.put(uow.session, replace(booking, remind_at=uow.now + POSTPONEMENT))
        return
    await bookings.put(uow.session, replace(booking, remind_at=None))
    if booking.status is Status.CONFIRMED and booking.starts > uow.now:
        reminder = guest_text.reminder(uow.fmt, booking, sky)
        await uow.tell(booking.guest, reminder, outbox.reminder_topic(booking.code))
        dialogue.ask_by_notice(uow.now, booking.starts, reminder=booking.code)
        await dialogues.put(uow.session, booking.guest, dialogue, uow.now)


async def _forecast(
    runtime: VenueRuntime, forecaster: Forecaster, booking: Booking
) -> Forecast | None:
    outdoors = {area.casefold() for area in runtime.house.venue.outdoor_areas}
    tables = filter(None, map(runtime.house.table, booking.tables))
    if any(table.area.casefold() in outdoors for table in tables):
        with suppress(NoForecast):
            return await forecaster.forecast(booking.starts, booking.ends)
    return None
