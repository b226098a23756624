import ipaddress
import sys
from contextlib import AsyncExitStack

import pytest
from hypothesis import settings

from tests.restaurant import Restaurant, venue

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def only_loopback(event, args):
    if event == "socket.connect" and isinstance(args[1], tuple):
        host = args[1][0]
    elif event == "socket.getaddrinfo":
        host = args[0].decode() if isinstance(args[0], bytes) else args[0]
    else:
        return
    try:
        local = host in (None, "localhost") or ipaddress.ip_address(host).is_loopback
    except ValueError:
        local = False
    if not local:
        raise RuntimeError(f"tests reach only loopback, not {host}")


sys.addaudithook(only_loopback)


@pytest.fixture
def db(tmp_path):
    return str(tmp_path / "maitred.db")


@pytest.fixture
async def open_restaurant(db, tmp_path):
    """Opens the real bot behind the terminal adapter, for the bistro or any other config."""
    async with AsyncExitStack() as stack:

        async def opener(house=None, **options):
            restaurant = Restaurant(house or venue(), db, tmp_path, **options)
            return await stack.enter_async_context(restaurant)

        yield opener


@pytest.fixture
async def bistro(open_restaurant):
    """Tables for 2, 4 and 6; closed on Mondays. It is noon on Tuesday 9 March 2027."""
    return await open_restaurant()
