"""The words that say what a text is about, and a rough stem to compare them by."""

import re
import unicodedata

# Grammar, and the small change of asking. Nothing here could be an ingredient.
_EMPTY = """
a about actually after all allow allowed along alright also am an and any anyone anything anywhere
are aren as ask at available be been before bit both bring but by can cannot cant come coming could
d did do does doesn doing don dont either else ever few fine for from get give go going got guys had
has have hello her here hey hi him his hiya how i id if ill im in into is isn it its ive just kind
know let like ll lot m many may me might mind more much must my need no not of offer oh ok okay on
one only or other our ours out over please pls possible problem quick re really restaurant s say
shall she should so some someone something somewhere sorry sort still t tell than thank thanks that
thats the their them then there these they thing things think this those to too u up ur us use ve
very want was way we welcome well were what whats when where which who why will with won wonder
wondering would yes you your yours he question
"""
EMPTY = frozenset(_EMPTY.split())

_ALIKE = (
    "milk dairy lactose",
    "gluten coeliac celiac",
    "soya soy",
    "sulphite sulfite sulfites",
    "mollusc mollusk mollusks",
    "allergy allergic allergen allergens alergy alergic",
    "intolerant intolerance intolerances",
    "anaphylaxis anaphylactic",
)
_USUAL = {word: line.split()[0] for line in _ALIKE for word in line.split()}


def stems(text: str) -> frozenset[str]:
    """Of the content words alone."""
    return frozenset(_stem(word) for word in _words(text) if word not in EMPTY)


def stemmed(text: str) -> str:
    """Every word, in order, for finding a phrase."""
    return " ".join(map(_stem, _words(text)))


def _words(text: str) -> list[str]:
    decomposed = unicodedata.normalize("NFKD", text.casefold())
    plain = "".join(char for char in decomposed if not unicodedata.combining(char))
    return re.findall(r"[^\W\d_]+", plain.replace("wi-fi", "wifi"))


def _stem(word: str) -> str:
    return re.sub(r"(?<=\w{3})(?:ings?|ie[sd]|ed|es|(?<!s)s|e|y)$", "", _USUAL.get(word, word))
