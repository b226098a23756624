"""What is remembered of imported rows, after an erasure and after an upgrade."""

from dataclasses import replace
from datetime import timedelta

import pytest

from bot.cli.venue import open_database
from bot.store import erasure, schema
from tests.bot.spreadsheets.conftest import FILES, refused

ANA = "2027-03-12,19:00,2,Ana Lopes,,,07700 900123"


def text(name):
    return (FILES / f"first-format-{name}").read_text(encoding="utf-8")


async def erase(book, name):
    codes = [b.code for b in await book.all() if b.name == name]
    async with book.runtime.transaction() as uow:
        await erasure.erase(uow.session, "", codes)


@pytest.mark.parametrize(("day", "refusals"), [("2027-03-12", 1), ("2027-03-05", 0)])
async def test_an_erased_guest_can_neither_be_confirmed_nor_brought_back(book, day, refusals):
    row = ANA.replace("2027-03-12", day)
    await book.load(row)
    [ana] = await book.all()
    await book.add(replace(ana, party=3, starts=ana.starts + timedelta(hours=1)))
    await erase(book, "Ana Lopes")
    guesses = row, row.replace("Ana", "Eva"), row.replace("123", "456")
    [answer] = {tuple((await book.load(guess, dry_run=True)).lines) for guess in guesses}
    assert "If this is somebody else" in answer[1]
    report = await book.load(*guesses[::-1])
    assert (report.added, len(report.refused), report.known) == (0, 3 * refusals, 3 - 3 * refusals)
    async with book.runtime.reading() as uow:
        assert await uow.session.run("SELECT * FROM imported_rows") == []


async def test_an_erasure_keeps_out_no_other_booking(book):
    tom = "2027-03-12,19:00,2,Tom"
    await book.load(ANA, tom)
    await erase(book, "Ana Lopes")
    report = await book.load(ANA, tom, "2027-03-12,19:00,3,Mei", "2027-03-12,21:00,2,Raj")
    assert (report.added, report.known, list(refused(report))) == (2, 1, [2])


async def test_a_code_tells_another_guest_from_an_erased_one(book):
    header = "code,date,time,party,name"
    await book.load("7,2027-03-12,19:00,2,Ana", header=header)
    await erase(book, "Ana")
    report = await book.load("7,2027-03-12,19:00,2,Ana", "8,2027-03-12,19:00,2,Tom", header=header)
    assert "erased" in refused(report)[2]
    assert sorted(b.name for b in await book.all()) == ["", "Tom"]


@pytest.fixture
async def upgraded(any_db, open_book, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(schema, "MIGRATIONS", schema.MIGRATIONS[:1])
        async with open_database(any_db) as database, database.transaction() as session:
            for statement in text("book.sql").splitlines()[2:]:
                await session.run(statement)
    return await open_book()


async def test_an_upgrade_forgets_the_guests_already_erased_and_knows_the_rest(upgraded):
    diary = text("diary.csv")
    guess = diary.replace("Ana Lopes", "Eva Li").replace("Ben Okafor", "Tom Baker")
    real, wrong = [await upgraded.load(file, header="", dry_run=True) for file in (diary, guess)]
    assert real == wrong
    assert (real.added, real.known, list(refused(real))) == (0, 3, [2, 3])
    assert (await upgraded.load("2027-03-12,20:00,2,Mei")).added == 1


async def test_a_first_format_receipt_is_recognised_to_the_letter(upgraded):
    header = "date,time,party,name,notes,user"
    report = await upgraded.load("2027-03-17,19:00,2,Dev Rao,vegan,slack:U1", header=header)
    assert report.lines == ["0 imported, 1 already in the book, 0 refused."]


async def test_a_first_format_export_imports_as_its_book_upgrades(upgraded, open_book):
    again = await upgraded.load(text("export.csv"), header="")
    assert again.lines == ["0 imported, 5 already in the book, 0 refused."]
    new = await open_book("new")
    await new.load(text("export.csv"), header="")
    assert await new.export() == await upgraded.export()
