import sys

import pytest

from bot.cli.venue import open_database
from bot.errors import SetupError
from tests.support.fakes.loopback import until
from tests.support.postgres import cut_connections, free_port
from tests.support.restaurant import Restaurant, venue


async def refusal(url):
    with pytest.raises(SetupError) as error:
        async with open_database(url):
            pass
    return str(error.value)


@pytest.mark.parametrize(
    "url",
    [
        "postgresql://ana:hunter2@127.0.0.1:{port}/book",
        "postgres://ana:hunter2%zz@127.0.0.1:{port}/book",
        "postgresql://127.0.0.1:hunter2/x@127.0.0.1:{port}/book",
        "postgresql://127.0.0.1:{port}/book?password=a&hunter2",
        "mysql://ana:hunter2@127.0.0.1/book",
        "host=127.0.0.1 password=hunter2",
    ],
)
async def test_no_message_holds_the_password(url, caplog):
    message = await refusal(url.format(port=free_port()))
    assert "postgresql" in message.lower() and "hunter2" not in message + caplog.text


async def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.delitem(sys.modules, "bot.store.postgres", raising=False)
    monkeypatch.setitem(sys.modules, "psycopg", None)
    assert "maitred[postgres]" in await refusal("postgresql://127.0.0.1:1/book")


async def test_another_programs_schema_is_refused(postgres):
    import psycopg

    with psycopg.connect(postgres) as connection:
        connection.execute("CREATE TABLE checkpoints (thread_id TEXT)")
    assert "another program" in await refusal(postgres)


async def test_a_conversation_outlives_its_connections(postgres, tmp_path):
    async with Restaurant(venue(), postgres, tmp_path) as bistro:
        database = bistro.app.runtime.database
        await bistro.say("a table for 2 on Friday at 7pm")
        async with database.claim("gateway"):
            cut_connections(postgres)
            await until(lambda: not database.holds("gateway") and not database.claimant.closed)
        await bistro.say("yes")
        assert await bistro.sheet() == [("ana", "2027-03-12 19:00", 2)]
