"""The two ways that a staff command runs. Either way, only the caller sees the reply."""

from collections.abc import Awaitable, Callable

from bot.commands.command import Handler, Options, in_transaction
from bot.messages import Reply
from bot.services.turn import Turn
from bot.services.unit_of_work import UnitOfWork

Work = Callable[[UnitOfWork, Options], Awaitable[Reply]]


def writing(work: Work) -> Handler:
    async def privately(uow: UnitOfWork, options: Options) -> Reply:
        return _private(await work(uow, options))

    return in_transaction(privately)


def read_only(work: Work) -> Handler:
    """For work that changes nothing, and so need not keep guests waiting for the book."""

    async def run(turn: Turn, options: Options) -> None:
        async with turn.runtime.reading(turn.message) as uow:
            reply = await work(uow, options)
        await turn.answer(_private(reply))

    return run


def _private(reply: Reply) -> Reply:
    return reply.model_copy(update={"private": True})
