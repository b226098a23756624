"""`/host status` and `/host forget`."""

from collections.abc import Awaitable, Callable

from bot.commands.command import Command, Mistyped, Options, in_transaction
from bot.domain.health import Health
from bot.messages import Reply
from bot.platforms import Option
from bot.services import privacy
from bot.services.turn import Turn
from bot.services.unit_of_work import UnitOfWork
from bot.store import bookings, erasure
from bot.wording import admin_text

CODE = Option("booking", "The code of any of the guest's bookings", "booking", required=True)


def admin_commands(status: Callable[[], Awaitable[Health]]) -> list[Command]:
    async def report(turn: Turn, options: Options) -> None:
        await turn.answer(admin_text.status(await status()))

    return [
        Command("host status", "Platforms, model, queues and reply times", run=report),
        Command(
            "host forget",
            "Erase a guest's details and history",
            (CODE,),
            run=in_transaction(_forget),
        ),
        Command(
            "host erase",
            "Sent by a button",
            (CODE, Option("shown", "How many bookings the question listed", required=True)),
            run=in_transaction(_forget),
            listed=False,
        ),
        Command("host spare", "Sent by a button", run=_spare, listed=False),
    ]


async def _forget(uow: UnitOfWork, options: Options) -> Reply:
    """Asks first, and asks again if the guest has booked since."""
    booking = await bookings.get(uow.session, options["booking"].upper())
    if booking is None:
        raise Mistyped(admin_text.NO_SUCH_CODE)
    if booking.is_anonymous:
        return admin_text.ALREADY_ERASED
    theirs = await privacy.same_guest(uow, booking)
    upcoming, codes = privacy.upcoming(uow, theirs), {b.code for b in theirs}
    if options.get("shown") != str(len(theirs)):
        others = [c for c in await erasure.namesakes(uow.session, booking.name) if c not in codes]
        return admin_text.forget_summary(uow.fmt, booking, len(theirs), upcoming, others)
    await privacy.forget_for_staff(uow, booking.guest, theirs)
    return admin_text.erased(len(theirs), len(upcoming))


async def _spare(turn: Turn, options: Options) -> None:
    await turn.answer(admin_text.NOTHING_ERASED)
