"""What staff hear without asking. Each is marked as done in the transaction that posts it."""

import hashlib
from dataclasses import dataclass
from datetime import date, timedelta

from bot.domain.hours import DAY, seatings, service_day
from bot.services.desk import Desk
from bot.services.office import Office
from bot.services.staff import closing, sheets, stranding
from bot.store import bookings, settings, wishes
from bot.wording import closing as say

BRIEFING_LEAD = timedelta(hours=2)


@dataclass
class Rounds:
    """The fields only spare the database: it holds the marks that a restart relies on."""

    office: Office
    checked: bool = False
    briefed: date | None = None

    async def check_config(self) -> None:
        """Re-seat the bookings that new hours or tables have stranded, and report the rest."""
        if self.checked:
            return
        layout = self.office.house.model_dump_json(
            include={"venue": {"timezone"}}
            | dict.fromkeys(["shifts", "special_days", "tables", "joins"], True)
        )
        # With nobody to tell, it is looked at again once there is.
        mark = hashlib.sha256(f"{layout} {bool(self.office.staff)}".encode()).hexdigest()
        async with self.office.desk() as desk:
            if await settings.get(desk.session, "layout") != mark:
                await settings.put(desk.session, "layout", mark)
                await _review(desk)
            # New tables, hours or rules may suit someone who is waiting.
            desk.freed.update(entry.day for entry in await wishes.waitlist(desk.session))
        self.checked = True

    async def brief(self) -> None:
        """Post the day's sheet before service, unless the book is empty then."""
        office, now = self.office, self.office.clock.now()
        day = service_day(office.house, now + BRIEFING_LEAD)
        served = seatings(office.house, day) if office.staff and day != self.briefed else []
        if not (served and served[0].starts - BRIEFING_LEAD <= now <= served[-1].starts):
            return
        async with office.reading() as desk:
            due = await settings.get(desk.session, "briefed") != str(day)
            sheet = await sheets.gather(desk, day)
            briefing = await sheets.write_up(desk, sheet) if due and sheet.parties else None
        async with office.desk() as desk:
            if briefing and await settings.get(desk.session, "briefed") != str(day):
                await desk.tell_staff(briefing, naming=sheet.bookings)
            await settings.put(desk.session, "briefed", str(day))
        self.briefed = day


async def _review(desk: Desk) -> None:
    booked = await bookings.between(desk.session, desk.voice.today - DAY, date.max)
    moved, left = await stranding.reseat(desk, await stranding.among(desk, booked, unreported=True))
    seated = await stranding.seated_nowhere(desk)
    await stranding.take_back_offers(desk)
    if desk.staff and (seated or moved or left):
        await stranding.report(desk, left)
        days = [booking.day for booking, _ in left]
        question = await closing.ask(desk, min(days), max(days)) if days else None
        notice = say.config_changed(desk.voice, seated, moved, question)
        await desk.tell_staff(notice, naming=[*seated, *moved, *(booking for booking, _ in left)])
