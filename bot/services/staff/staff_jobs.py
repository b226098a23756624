"""What staff hear without asking. Each is marked as done in the transaction that queues it."""

import hashlib
from dataclasses import dataclass
from datetime import date, timedelta

from bot.domain.hours import DAY, seatings, service_day
from bot.services.staff import closing, sheets, stranding
from bot.services.unit_of_work import UnitOfWork
from bot.services.venue_runtime import VenueRuntime
from bot.store import bookings, settings, table_requests
from bot.wording import closing_text

BRIEFING_LEAD = timedelta(hours=2)


@dataclass
class StaffJobs:
    """The fields only spare the database: it holds the marks that a restart relies on."""

    runtime: VenueRuntime
    checked: bool = False
    briefed: date | None = None

    async def check_config(self) -> None:
        """Re-seat the bookings that new hours or tables have stranded, and report the rest."""
        if self.checked:
            return
        layout = self.runtime.house.model_dump_json(
            include={"venue": {"timezone"}}
            | dict.fromkeys(["shifts", "special_days", "tables", "joins"], True)
        )
        # With nobody to tell, it is looked at again once there is.
        mark = hashlib.sha256(f"{layout} {bool(self.runtime.staff)}".encode()).hexdigest()
        async with self.runtime.transaction() as uow:
            if await settings.get(uow.session, "layout") != mark:
                await settings.put(uow.session, "layout", mark)
                await _review(uow)
            # New tables, hours or rules may suit someone who is waiting.
            uow.freed.update(entry.day for entry in await table_requests.waitlist(uow.session))
        self.checked = True

    async def brief(self) -> None:
        """Post the day's sheet before service, unless the book is empty then."""
        runtime, now = self.runtime, self.runtime.clock.now()
        day = service_day(runtime.house, now + BRIEFING_LEAD)
        served = seatings(runtime.house, day) if runtime.staff and day != self.briefed else []
        if not (served and served[0].starts - BRIEFING_LEAD <= now <= served[-1].starts):
            return
        async with runtime.reading() as uow:
            due = await settings.get(uow.session, "briefed") != str(day)
            sheet = await sheets.gather(uow, day)
            briefing = await sheets.write_up(uow, sheet) if due and sheet.parties else None
        async with runtime.transaction() as uow:
            if briefing and await settings.get(uow.session, "briefed") != str(day):
                await uow.tell_staff(briefing, naming=sheet.bookings)
            await settings.put(uow.session, "briefed", str(day))
        self.briefed = day


async def _review(uow: UnitOfWork) -> None:
    booked = await bookings.between(uow.session, uow.fmt.today - DAY, date.max)
    moved, left = await stranding.reseat(uow, await stranding.among(uow, booked, unreported=True))
    seated = await stranding.seated_nowhere(uow)
    await stranding.take_back_offers(uow)
    if uow.staff and (seated or moved or left):
        await stranding.report(uow, left)
        days = [booking.day for booking, _ in left]
        question = await closing.ask(uow, min(days), max(days)) if days else None
        notice = closing_text.config_changed(uow.fmt, seated, moved, question)
        await uow.tell_staff(notice, naming=[*seated, *moved, *(booking for booking, _ in left)])
