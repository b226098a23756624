import ipaddress
import os
import sys
from contextlib import AsyncExitStack

import pytest
from huggingface_hub.constants import HF_HUB_CACHE
from hypothesis import settings

from bot.services.clock import Clock
from tests.support.encoder import ENCODER
from tests.support.fakes.weather import FakeMet
from tests.support.london import NOW
from tests.support.postgres import own_schema
from tests.support.restaurant import Manager, Restaurant, venue

POSTGRES = os.environ.get("MAITRED_TEST_POSTGRES")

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


# The encoder was fetched on import. Subprocesses, which the hook can't watch, must use that copy.
os.environ |= {"HF_HUB_CACHE": HF_HUB_CACHE, "HF_HUB_OFFLINE": "1"}
sys.addaudithook(only_loopback)


def pytest_configure():
    if ENCODER is None:
        raise pytest.UsageError("The tests need the sentence encoder: run them online once.")


def pytest_generate_tests(metafunc):
    """A test that uses `any_db` runs on PostgreSQL too, when there is one."""
    if "any_db" in metafunc.fixturenames and POSTGRES:
        metafunc.parametrize("engine", ["sqlite", "postgres"])


@pytest.fixture
def engine():
    return "sqlite"


@pytest.fixture
def postgres():
    """The URL of an empty schema that is this test's own."""
    if not POSTGRES:
        pytest.skip("set MAITRED_TEST_POSTGRES to a PostgreSQL URL")
    with own_schema(POSTGRES) as url:
        yield url


@pytest.fixture
def db(engine, tmp_path, request):
    if engine == "postgres":
        return request.getfixturevalue("postgres")
    return str(tmp_path / "maitred.db")


@pytest.fixture
def any_db(db):
    """Makes `db`, and so `bistro` and `open_restaurant`, each database in turn."""
    return db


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


@pytest.fixture
def boss(bistro):
    return Manager(bistro)


@pytest.fixture
def clock():
    return Clock(NOW)


@pytest.fixture
async def met(clock):
    async with FakeMet(clock.now) as fake:
        yield fake
