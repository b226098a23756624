import pytest

from bot.domain.passages import Passage, Question


@pytest.mark.parametrize(
    ("question", "text", "sure"),
    [
        ("is the moqueca dairy free", "Moqueca, with coconut milk.", False),
        ("is there milk in the moqueca", "Moqueca, with coconut milk.", False),
        ("is the moqueca lactose free", "Moqueca, with oat milk.", False),
        ("is the moqueca dairy free", "Moqueca. Lactose-free.", False),
        ("is the moqueca lactose free", "Moqueca. Lactose-free.", True),
        ("is the moqueca dairy free", "Moqueca, with coconut milk. Contains milk.", True),
        ("is the moqueca dairy free", "Moqueca, with coconut milk. Dairy-free.", True),
        ("is there coconut milk in the moqueca", "Moqueca, with coconut milk.", True),
    ],
)
def test_only_a_true_name_of_an_allergen_settles_a_question(question, text, sure):
    asked, passage = Question(question), Passage("menu.md#1", "Mains", text)
    assert asked.may_be_shown(passage)
    assert (not asked.lacking(passage)) is sure
