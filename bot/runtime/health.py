"""How the bot is doing, gathered from its parts."""

from collections.abc import Mapping

from bot.domain.health import Health, Link
from bot.platforms import Platform
from bot.runtime.intake import Intake
from bot.store import backlog


async def check(
    intake: Intake, platforms: Mapping[str, Platform], links: Mapping[str, Link], model: str
) -> Health:
    worker = intake.worker
    async with intake.runtime.database.reading() as session:
        waiting = await backlog.count(session)
    stalled = worker.queues.stalled and waiting.unanswered > 0
    attached: dict[str, Link] = {
        name: "connected" if platform.connected else "connecting"
        for name, platform in platforms.items()
    }
    return Health(
        platforms={**attached, **links},
        model=model,
        backlog=waiting,
        storing=await intake.can_store() and not stalled,
        seconds=sorted(worker.seconds),
        set_aside=worker.set_aside,
    )
