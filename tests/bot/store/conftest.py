import pytest

from bot.cli.venue import open_database


@pytest.fixture
async def database(any_db):
    async with open_database(any_db) as opened:
        yield opened


@pytest.fixture
async def rival(database, any_db):
    """The same database, as another process has it."""
    async with open_database(any_db) as opened:
        yield opened
