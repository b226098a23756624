"""The bistro, with facts and a menu to answer questions from."""

import tempfile
from pathlib import Path

from bot.documents import read_document
from tests.support.restaurant import venue

FACTS = [
    {"topic": "Parking", "answer": "There are ten spaces behind us."},
    {"topic": "Dogs", "answer": "Dogs on leads are welcome in the bar."},
    {"topic": "Payment", "answer": "We take cash, Visa and American Express."},
    {"topic": "Children", "answer": "Children are welcome, and we do half portions."},
    {"topic": "Games", "keywords": ["zorbing"], "answer": "On the green, in summer."},
]
MENU = """\
# Menu

- **Moqueca**, £19. A stew with coconut and lime. Contains fish.
- **Brownie**, £7. Served warm. Contains nuts, egg and milk.
- **Bramble sorbet**, £6. Two scoops.
"""


def documented():
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "menu.md").write_text(MENU, encoding="utf-8")
        documents = (read_document(Path(folder), "menu.md"),)
    house = venue(facts=FACTS)
    return house.model_copy(
        update={"venue": house.venue.model_copy(update={"documents": documents})}
    )
