"""Sending a parcel that takes several messages, by the first way that is open."""

from collections.abc import Awaitable, Callable, Sequence
from typing import TypeVar

from bot.chat import Parcel, Undeliverable

Part = TypeVar("Part")


def is_private(parcel: Parcel) -> bool:
    """Whether it is for one person's eyes. A notice to a channel has no such person."""
    return bool(parcel.to.user) and (parcel.reply.private or not parcel.to.channel)


class Delivery:
    """Remembers how far an interrupted parcel got, so that its retry carries on from there."""

    def __init__(self) -> None:
        self.reached: dict[str, int] = {}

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
