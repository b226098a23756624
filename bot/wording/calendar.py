"""A booking as a calendar file. It holds no name, notes or phone, so it can be shown anywhere."""

from datetime import UTC

from bot.domain.booking import Booking, Status
from bot.messages import File
from bot.wording.formatter import Formatter, people

# Only an event with a method and an organizer can be updated (RFC 5546). It asks for no reply.
ORGANIZER = "mailto:bookings@maitred.invalid"


def calendar_file(fmt: Formatter, booking: Booking) -> File:
    from icalendar import Calendar, Event

    venue, cancelled = fmt.house.venue, booking.status is Status.CANCELLED
    event = Event()
    event.add("uid", f"{booking.code}-{booking.made_at.timestamp():.0f}@maitred")
    event.add("sequence", booking.sequence)
    event.add("organizer", ORGANIZER, {"cn": venue.name})
    event.add("dtstamp", fmt.now)
    event.add("dtstart", booking.starts.astimezone(UTC))
    event.add("dtend", booking.ends.astimezone(UTC))
    event.add("summary", f"{venue.name}, {people(booking.party)}")
    event.add("description", f"Booking {booking.code}")
    event.add("location", venue.address or venue.name)
    event.add("status", "CANCELLED" if cancelled else "CONFIRMED")
    calendar = Calendar(prodid="-//Maitred//EN", version="2.0")
    calendar.add("method", "CANCEL" if cancelled else "PUBLISH")
    calendar.add_component(event)
    return File(name=f"{booking.code}.ics", data=calendar.to_ical())
