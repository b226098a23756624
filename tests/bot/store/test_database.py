import asyncio
from contextlib import AsyncExitStack

import pytest

from bot.cli.venue import open_database
from bot.errors import SetupError
from bot.store import schema, settings
from tests.support.restaurant import Restaurant, venue


async def setting(database, name):
    async with database.reading() as session:
        return await settings.get(session, name)


async def test_a_transaction_that_fails_leaves_nothing(database):
    with pytest.raises(ZeroDivisionError):
        async with database.transaction() as session:
            await settings.put(session, "a", "1")
            raise ZeroDivisionError
    assert await setting(database, "a") == ""


async def test_a_reader_neither_waits_for_a_writer_nor_sees_its_work(database):
    async with database.transaction() as session:
        await settings.put(session, "a", "1")
        assert await setting(database, "a") == ""
    assert await setting(database, "a") == "1"


async def test_what_is_checked_in_a_transaction_stays_true_across_processes(database, rival):
    async def add_one(to):
        async with to.transaction() as session:
            await settings.put(session, "n", str(int(await settings.get(session, "n") or 0) + 1))

    await asyncio.gather(*map(add_one, [database, rival] * 10))
    assert await setting(database, "n") == "20"


async def test_a_single_write_goes_ahead_of_waiting_transactions(database):
    order = []

    async def transact():
        async with database.transaction() as session:
            await settings.put(session, "a", "1")
            await asyncio.sleep(0.005)
        order.append("transaction")

    waiting = asyncio.gather(*(transact() for _ in range(40)))
    await asyncio.sleep(0)
    await database.write("INSERT INTO settings VALUES ('b', '2')")
    order.append("write")
    await waiting
    assert order.index("write") < 20


async def test_a_claim_has_one_holder_until_it_is_let_go(database, rival):
    async with database.claim("x") as first, rival.claim("x") as second, rival.claim("y") as other:
        async with database.claim("x") as again:
            assert (first, second, other, again) == (True, False, True, False)
        assert database.holds("x")
    async with rival.claim("x") as later:
        assert later and not database.holds("x")


@pytest.mark.parametrize("text", ["100% ? %s", "it's $1 -- ?", "😀 ç \\", "a\tb\x1b"])
async def test_text_stays_text(database, text):
    await database.write("INSERT INTO settings VALUES ('why? 5%', ?)", text)
    assert await setting(database, "why? 5%") == text


async def test_nul_is_kept_alike_by_both_databases(database):
    await database.write("INSERT INTO settings VALUES (?, ?)", "a\0", "b\0c")
    assert await setting(database, "a\0") == "b\ufffdc"


async def test_a_newer_format_is_refused(database, any_db):
    await database.write(f"INSERT INTO {schema.LEDGER} VALUES (99)")
    with pytest.raises(SetupError, match="newer Maitred"):
        async with open_database(any_db):
            pass


async def test_a_failed_migration_leaves_the_old_format(database, any_db, tmp_path, monkeypatch):
    (broken := tmp_path / "next.sql").write_text("CREATE TABLE half (n INTEGER);\nNONSENSE;\n")
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, broken])
    with pytest.raises(SetupError):
        async with open_database(any_db):
            pass
    async with database.reading() as session:
        assert "half" not in await schema.tables(database, session)


async def test_several_processes_can_start_on_an_empty_database_at_once(any_db, tmp_path):
    async with AsyncExitStack() as stack:
        starts = (Restaurant(venue(), any_db, tmp_path) for _ in range(3))
        started = await asyncio.gather(*map(stack.enter_async_context, starts))
        assert len({restaurant.app.runtime.terminal_session for restaurant in started}) == 3
