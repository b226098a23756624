"""`/host status` and `/host forget`."""

from collections.abc import Awaitable, Callable

from bot.chat import Option, Reply
from bot.commands.command import Command, Mistyped, Options, at_desk
from bot.services import privacy
from bot.services.desk import Desk
from bot.services.turn import Turn
from bot.status import Status
from bot.store import bookings, erasure
from bot.wording import operating as say

CODE = Option("booking", "The code of any of the guest's bookings", "booking", required=True)


def operating_commands(status: Callable[[], Awaitable[Status]]) -> list[Command]:
    async def report(turn: Turn, options: Options) -> None:
        await turn.answer(say.status(await status()))

    return [
        Command("host status", "Platforms, model, queues and reply times", run=report),
        Command(
            "host forget", "Erase a guest's details and history", (CODE,), run=at_desk(_forget)
        ),
        Command(
            "host erase",
            "Sent by a button",
            (CODE, Option("shown", "How many bookings the question listed", required=True)),
            run=at_desk(_forget),
            listed=False,
        ),
        Command("host spare", "Sent by a button", run=_spare, listed=False),
    ]


async def _forget(desk: Desk, options: Options) -> Reply:
    """Asks first, and asks again if the guest has booked since."""
    booking = await bookings.get(desk.session, options["booking"].upper())
    if booking is None:
        raise Mistyped(say.NO_SUCH_CODE)
    if booking.is_anonymous:
        return say.ALREADY_ERASED
    theirs = await privacy.same_guest(desk, booking)
    upcoming, codes = privacy.upcoming(desk, theirs), {b.code for b in theirs}
    if options.get("shown") != str(len(theirs)):
        others = [c for c in await erasure.namesakes(desk.session, booking.name) if c not in codes]
        return say.forget_summary(desk.voice, booking, len(theirs), upcoming, others)
    await privacy.forget_for_staff(desk, booking.guest, theirs)
    return say.erased(len(theirs), len(upcoming))


async def _spare(turn: Turn, options: Options) -> None:
    await turn.answer(say.NOTHING_ERASED)
