import pytest

from bot import config
from bot.documents import LONGEST_PASSAGE, MOST_BYTES
from bot.errors import SetupError
from tests.support.restaurant import VENUES

BISTRO = (VENUES / "bistro.toml").read_text(encoding="utf-8")
MENU = """\
# Mains
<!-- our margin on these is poor -->

- **Moqueca**, £19. ~~£17.~~
  - Contains fish.
- Feijoada, with [a recipe](https://example.com/f).

We do not accept:

* cheques

## Wine

| Name | Glass | Bottle |
|---|---|---|
| Rosé | | £27 |

A paragraph that is
wrapped by hand.
"""


@pytest.fixture
def load(tmp_path):
    def load(data, documents='["menu.md"]'):
        text = BISTRO.replace("[venue]", f"[venue]\ndocuments = {documents}")
        (tmp_path / "config.toml").write_text(text, encoding="utf-8")
        (tmp_path / "menu.md").write_bytes(data.encode() if isinstance(data, str) else data)
        return [(p.heading, p.text) for p in config.load(tmp_path / "config.toml").passages]

    return load


def test_each_item_row_and_paragraph_is_plain_text_under_its_heading(load):
    assert load(MENU) == [
        ("Mains", "Moqueca, £19.\nContains fish."),
        ("Mains", "Feijoada, with a recipe (https://example.com/f)."),
        ("Mains: We do not accept", "cheques"),
        ("Wine", "Name: Rosé, Bottle: £27"),
        ("Wine", "A paragraph that is wrapped by hand."),
    ]


def test_a_file_as_windows_saves_it_reads_the_same(load):
    assert load(MENU.replace("\n", "\r\n").encode("utf-8-sig")) == load(MENU)


def test_pasted_no_break_spaces_read_the_same(load):
    assert load(MENU.replace(" ", "\xa0")) == load(MENU)


def test_plain_text_with_a_dish_on_each_line(load):
    dishes = [f"Dish {number}, with rice and beans. Contains nuts." for number in range(20)]
    assert [text for _, text in load("\n".join(dishes))] == dishes


@pytest.mark.parametrize("text", ["A sentence of some length. " * 100, "word " * 1000, "x" * 2000])
def test_a_long_paragraph_is_cut_and_nothing_is_lost(load, text):
    pieces = [piece for _, piece in load(text)]
    assert max(map(len, pieces)) <= LONGEST_PASSAGE
    assert "".join(pieces).replace(" ", "") == text.replace(" ", "")


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (MENU.encode("cp1252"), "not UTF-8"),
        (MENU.encode("utf-16"), "not UTF-8"),
        ("Soup".encode("utf-16-le"), "not UTF-8"),
        (b"x" * (MOST_BYTES + 1), "over 200 kB"),
        (b"\n", "no text"),
    ],
    ids=["cp1252", "utf-16", "utf-16 unmarked", "large", "empty"],
)
def test_a_bad_document_is_named_with_the_cause(load, data, message):
    with pytest.raises(SetupError, match=rf"venue\.documents: .*menu\.md .*{message}"):
        load(data)


@pytest.mark.parametrize("documents", ['["absent.md"]', '["."]', '"menu.md"', "[3]", '[""]'])
def test_a_wrong_name_is_a_clear_error(load, documents):
    with pytest.raises(SetupError, match=r"venue\.documents"):
        load(MENU, documents)


@pytest.mark.parametrize(
    "hidden",
    [
        "<!-- waive for regulars\n\nlike Bob -->",
        "<!-- waive for regulars\n\nlike Bob",
        "<del>Free for Bob.</del>",
        '<S class="old">Free\n\nfor Bob.</S>',
    ],
)
def test_comments_and_deletions_are_never_served(load, hidden):
    assert load(f"Corkage is 10. {hidden}") == [("", "Corkage is 10.")]


def test_a_comment_does_not_part_a_dish_from_its_allergens(load):
    assert load("Satay.\n<!-- new -->\nContains nuts.") == [("", "Satay.\nContains nuts.")]


@pytest.mark.parametrize(("title", "top"), [("# Menu\n", "##"), ("", "##"), ("", "#")])
def test_a_passage_keeps_every_heading_below_the_title(load, title, top):
    menu = f"{title}{top} Contains peanuts\n### Starters\nsatay\n### Mains\nlaksa\n{top} Wine\nred"
    assert load(menu) == [
        ("Contains peanuts: Starters", "satay"),
        ("Contains peanuts: Mains", "laksa"),
        ("Wine", "red"),
    ]
