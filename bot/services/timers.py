"""What runs by the clock. Each job is safe to run again, and in several processes at once."""

from bot.services import waitlist
from bot.services.office import Office
from bot.store import room, wishes


async def let_lapse(office: Office) -> None:
    """Holds, offers and requests whose time is up."""
    async with office.desk() as desk:
        await waitlist.expire(desk)
        desk.freed.update(hold.day for hold in await room.release_lapsed(desk.session, desk.now))
        await wishes.drop_past_large_parties(desk.session, desk.now)
