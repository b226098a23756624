"""Yes and no: the words for them in chat, and the marks for them in a spreadsheet."""

import re

from bot.parsing.spelling import folded, vocabulary

# Whether a message that holds one is consent depends on the rest of it, which the reader judges.
YES_WORDS = vocabulary("""yes yee yeah yep yup ya yea ye yah yas yeh yessir yuh aye yess yeppers yis
    yepp yus yip yesh yaas yass yasss affirmative absolutely definitely certainly indeed
    totally fr yse ys eys def ofc mhm sure 👍 👌 ✅ ✔ ☑ 💯 🆗""")
NO_WORDS = vocabulary("no nope nah naw nay negative nop nuh 👎 ❌")

# A cell must be one of these and nothing more. Slang such as "def" or "ya" may be a name there.
YES_MARKS = {
    "yes",
    "y",
    "true",
    "t",
    "1",
    "x",
    "sim",
    "si",
    "oui",
    "ja",
    "vrai",
    "wahr",
    "verdadero",
}
NO_MARKS = {"no", "n", "false", "f", "nao", "non", "nein", "falso", "faux", "falsch"}
TICKS, CROSSES = {"✓", "✔", "✔️", "✅", "☑", "☒"}, {"☐"}
BLANKS = {"", "0", "none", "n/a", "null", "nil", "nan", "[]", "{}", "\\n", "0000-00-00 00:00:00"}


def mark_of(text: str) -> bool | None:
    """Whether a cell says yes or no, or None if it says something else."""
    if text in TICKS or folded(text.removesuffix(".0")) in YES_MARKS:
        return True
    return False if text in CROSSES or folded(text) in NO_MARKS or is_blank(text) else None


def is_yes(text: str) -> bool:
    return mark_of(text) is True


def is_marked(text: str) -> bool:
    """Whether a cell says anything but no: a tick, a date, "nuts"."""
    return mark_of(text) is not False


def is_tick(text: str) -> bool | None:
    """Like `mark_of`, where the date on which it happened is a yes too."""
    mark = mark_of(text)
    dated = re.match(r"\d{1,4}[-/. ]\w+[-/. ]\d|\d{1,2}/\d{1,2}$|\d{5,}", text)
    return True if mark is None and dated else mark


def is_blank(text: str) -> bool:
    return text.casefold().strip("-–— .") in BLANKS or text == "0.0"
