"""The two ways that a staff command runs. Either way, only the caller sees the reply."""

from collections.abc import Awaitable, Callable

from bot.chat import Reply
from bot.commands.command import Handler, Options, at_desk
from bot.services.desk import Desk
from bot.services.turn import Turn

Work = Callable[[Desk, Options], Awaitable[Reply]]


def writing(work: Work) -> Handler:
    async def privately(desk: Desk, options: Options) -> Reply:
        return _private(await work(desk, options))

    return at_desk(privately)


def looking(work: Work) -> Handler:
    """For work that changes nothing, and so need not keep guests waiting for the book."""

    async def run(turn: Turn, options: Options) -> None:
        async with turn.office.reading(turn.message) as desk:
            reply = await work(desk, options)
        await turn.answer(_private(reply))

    return run


def _private(reply: Reply) -> Reply:
    return reply.model_copy(update={"private": True})
