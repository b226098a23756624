"""Sending an item that takes several messages, by the first way that is open."""

from collections.abc import Awaitable, Callable, Sequence
from typing import TypeVar

from bot.messages import OutboxItem
from bot.platforms import Undeliverable

Part = TypeVar("Part")
Step = Callable[[], Awaitable[None]]


def is_private(item: OutboxItem) -> bool:
    """Whether it is for one person's eyes. A notice to a channel has no such person."""
    return bool(item.to.user) and (item.reply.private or not item.to.channel)


class Delivery:
    """Remembers how far an interrupted item got, so that its retry carries on from there."""

    def __init__(self) -> None:
        self.reached: dict[str, int] = {}
        self.shown: set[str] = set()  # receipts whose copy is still to go

    async def send(
        self, key: str, parts: Sequence[Part], ways: Sequence[Callable[[Part], Awaitable[None]]]
    ) -> None:
        done = self.reached.pop(key, 0)
        for way in ways:
            try:
                for part in parts[done:]:
                    await way(part)
                    done += 1
            except Undeliverable:
                continue
            except Exception:
                if done:
                    self.reached[key] = done
                raise
            return
        raise Undeliverable

    async def send_receipt(self, key: str, *, show: Step, copy: Step, warn: Step) -> None:
        """An ephemeral message is gone at the next reload, so a copy follows by DM."""
        if key not in self.shown:
            try:
                await show()
            except Undeliverable:
                return await copy()
            self.shown.add(key)
        try:
            await copy()
        except Undeliverable:
            await warn()
        return self.shown.discard(key)
