import pytest

from tests.support.documents import documented
from tests.support.restaurant import told


@pytest.fixture
async def bistro(open_restaurant, any_db):
    return await open_restaurant(documented())


async def test_the_guest_gets_the_owners_passage_under_its_heading(bistro):
    said = await bistro.say("how much is the moqueca?")
    assert said.text == "Menu\nMoqueca, £19. A stew with coconut and lime. Contains fish."
    assert (said.buttons, said.notices) == (["Ask staff"], [])


async def test_a_doubtful_match_says_so_and_goes_to_staff(bistro):
    said = await bistro.say("is there kiwi in the sorbet?")
    assert all(part in said.text for part in ("not sure", "Two scoops", "asked the team"))
    [notice] = told(said, "staff")
    assert "kiwi" in notice


async def test_a_passage_that_is_silent_on_an_allergen_is_not_shown(bistro):
    said = await bistro.say("is there sesame in the brownie?")
    assert "Brownie" not in said.text
    assert told(said, "staff")


async def test_with_no_staff_a_doubtful_match_promises_nothing(open_restaurant):
    bistro = await open_restaurant(documented(), staff=[])
    said = await bistro.say("is there kiwi in the sorbet?")
    assert "can't reach the team" in said.text
    assert said.buttons == []


async def test_the_button_passes_on_the_question_and_leaves_the_summary_open(bistro):
    await bistro.say("table for 2 on friday at 7pm")
    await bistro.say("is there parking?")
    await bistro.restart()
    [notice] = told(await bistro.press("Ask staff"), "staff")
    assert "is there parking?" in notice
    assert not told(await bistro.press("Ask staff"), "staff")
    await bistro.press("Confirm")
    assert len(await bistro.sheet()) == 1


async def test_the_button_is_only_the_askers(bistro):
    await bistro.say("is there parking?")
    async with bistro.app.runtime.database.reading() as session:
        [row] = await session.run("SELECT id FROM calls")
    assert not (await bistro.say(f"/ask {row['id']}", user="ben")).notices
    assert (await bistro.say(f"/ask {row['id']}")).notices
