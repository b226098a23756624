import pytest

from tests.restaurant import Restaurant


class Manager:
    """Shorthand for what staff do at a `Restaurant`."""

    def __init__(self, restaurant: Restaurant):
        self.restaurant = restaurant

    async def add(self, line, command="add", **more):
        """Run a command that must make one booking, and return it."""
        before = {booking.code for booking in await self.restaurant.bookings()}
        said = await self.restaurant.host(f"{command} {line}", **more)
        new = [b for b in await self.restaurant.bookings() if b.code not in before]
        assert len(new) == 1, said.text
        return new[0]

    async def press(self, label, **more):
        return await self.restaurant.press(label, "boss", staff=True, **more)

    async def now(self, booking):
        """The booking as it stands."""
        return next(b for b in await self.restaurant.bookings() if b.code == booking.code)

    async def refused(self, line, **more):
        """Run a command that must change no booking, and return the reply's text."""
        before = await self.restaurant.bookings()
        said = await self.restaurant.host(line, **more)
        assert await self.restaurant.bookings() == before, said.text
        return said.text


@pytest.fixture
def boss(bistro):
    return Manager(bistro)
