"""The owner's own words, in pieces that each answer a question, and what a piece leaves unsaid."""

import re
from dataclasses import dataclass
from functools import cached_property

from bot.parsing.content_words import stemmed, stems

# The regulated allergens. They only add caution: any other word that a passage lacks is doubted.
ALLERGENS = stems(
    "celery gluten wheat crustacean shellfish egg fish lupin milk mollusc mustard nut peanut"
    " sesame soya sulphite"
)
ALLERGY = stems("allergy intolerant anaphylaxis epipen")
DIETARY = ALLERGENS | ALLERGY | stems("contain ingredient avoid")
# An ingredient of any name: "is there … in", "made with …", "can't have …".
INGREDIENT = re.compile(
    r"\b(?:there|any)(?: \w+){1,3} in\b|\b(?:made|cook|cooked) with\b|\breact"
    r"|\b(?:can\W?t|cannot|mustn\W?t|not allowed to) (?:have|eat|drink|tolerate)\b",
    re.IGNORECASE,
)
# Neither of these says whether a dish has dairy in it.
PLANT_MILK = re.compile(
    r"\b(coconut|almond|oat|soya?|rice|cashew|hazelnut|nut|hemp|pea|plant|based|vegan|tiger\W?s)"
    r"[\s-]+milks?\b",
    re.IGNORECASE,
)
LACTOSE = re.compile(r"\blactose\b", re.IGNORECASE)
# How a guest asks about a dish, none of which its description need say.
ASKING = stems(
    "contain ingredient safe suitable free eat avoid made serve order dish option price cost"
    " son daughter wife husband partner friend"
)


@dataclass(frozen=True)
class Passage:
    topic: str  # names it: a fact's topic, or a document and a place in it
    heading: str
    text: str
    keywords: tuple[str, ...] = ()

    @cached_property
    def says(self) -> frozenset[str]:
        return stems(f"{self.heading} {self.text}")

    @cached_property
    def filed_under(self) -> frozenset[str]:
        return frozenset(map(stemmed, self.keywords)) - {""}


@dataclass(frozen=True)
class Document:
    file: str
    passages: tuple[Passage, ...] = ()  # read when the config is loaded


def _built_in(topic: str, words: str, keywords: str) -> Passage:
    return Passage(topic, topic, words, tuple(keywords.split(",")))


# Answered from the config. They are in the order of the first lines of the reader's subjects.
BUILT_IN = (
    _built_in(
        "hours",
        "time day today tonight tomorrow weekend until lunch dinner kitchen"
        " monday tuesday wednesday thursday friday saturday sunday",
        "hours,open,close,shut,last seating,how late,how early",
    ),
    _built_in(
        "address",
        "exactly",
        "address,located,location,where are you,where is the restaurant,where is it,find you"
        ",directions,postcode,zip code,what street",
    ),
    _built_in(
        "phone",
        "number",
        "phone,telephone,contact,your number,their number,call you,reach you,reach them",
    ),
)


class Question:
    def __init__(self, text: str) -> None:
        self.stems, self.line = stems(text), f" {stemmed(text)} "
        self.is_dietary = bool(self.stems & DIETARY or INGREDIENT.search(text))
        self._allergens = stems(PLANT_MILK.sub(r"\1", text)) & ALLERGENS
        self._says_lactose = bool(LACTOSE.search(text))

    def names(self, passage: Passage) -> bool:
        """Whether it has one of the passage's keywords."""
        return any(f" {keyword} " in self.line for keyword in passage.filed_under)

    def overlap(self, passage: Passage) -> float:
        """The share of its words that the passage has."""
        if passage in BUILT_IN and not self.names(passage):
            return 0  # "dinner" is no question about the hours
        return len(self.stems & passage.says) / max(len(self.stems), 1)

    def may_be_shown(self, passage: Passage) -> bool:
        """A passage that is silent on the allergen asked about would read as "it has none"."""
        return self.stems & ALLERGENS <= passage.says

    def is_the_subject_of(self, passage: Passage) -> bool:
        return self.stems & ALLERGENS <= stems(passage.heading)

    def lacking(self, passage: Passage) -> frozenset[str]:
        """Its words that the passage does not speak to."""
        keywords = {stem for keyword in passage.filed_under for stem in keyword.split()}
        named = ALLERGY if self.stems & ALLERGENS else frozenset()
        unsaid = self.stems - passage.says - (keywords - ALLERGENS) - ASKING - named
        return unsaid | self._unnamed_allergens(passage)

    def _unnamed_allergens(self, passage: Passage) -> frozenset[str]:
        """Those that the passage names neither in the guest's word nor in a true synonym."""
        if not self._allergens:
            return frozenset()
        text = PLANT_MILK.sub(r"\1", f"{passage.heading}. {passage.text}")
        return self._allergens - stems(text if self._says_lactose else LACTOSE.sub("", text))
