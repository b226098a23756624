"""How near a question is, in meaning, to each of the owner's passages."""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np

from bot.domain.passages import BUILT_IN, Passage
from bot.parsing.content_words import stems
from graphs.reader.encoder import Encoder, Vector

SUBJECTS = Path(__file__).with_name("subjects.txt")
PULL = 1.2  # of the nearest subjects on a question
SPREAD = 0.03  # a subject this much further off pulls a third as hard
ALIKE = 0.1  # the built-in passages are sample questions, which any question resembles this much
FOOD = "a dish or a drink, and its ingredients: meat, fruit, nuts, cheese, sauce, cake, juice"


@dataclass(frozen=True)
class Meaning:
    scores: Vector  # the question's similarity to each passage, once put in an owner's words
    usual: frozenset[str]  # the stems with which guests ask about its subject
    food: Vector  # for each passage, how much either it or the question is about food


class PassageIndex:
    def __init__(self, passages: tuple[Passage, ...], encoder: Encoder) -> None:
        self.encoder, self.food = encoder, encoder.embed(FOOD)
        self.words, self.asked, self.written = _subjects(encoder)
        own = [encoder.embed(f"{p.heading}: {p.text}") for p in passages[: -len(BUILT_IN)]]
        self.vectors = np.array([*own, *self.asked[: len(BUILT_IN)]])

    def meaning(self, question: str) -> Meaning:
        vector = self.encoder.embed(question)
        plain, near = self.vectors @ vector, self.asked @ vector
        weights = np.exp((near - near.max()) / SPREAD)
        reworded = vector + PULL * (near * weights / weights.sum()) @ self.written
        scores = self.vectors @ reworded / np.linalg.norm(reworded)
        scores[-len(BUILT_IN) :] = plain[-len(BUILT_IN) :] - ALIKE
        food = np.maximum(self.vectors @ self.food, vector @ self.food)
        return Meaning(scores, self.words[near.argmax()], food)


index_of = lru_cache(maxsize=16)(PassageIndex)


@lru_cache(maxsize=1)
def _subjects(encoder: Encoder) -> tuple[list[frozenset[str]], Vector, Vector]:
    """Each subject's stems, its vector as guests ask it, and its vector as owners write it."""
    lines = [line for line in SUBJECTS.read_text("utf-8").splitlines() if line[0] != "#"]
    vectors = [np.array([encoder.embed(text) for text in line.split(" | ")]) for line in lines]
    asked = np.array([each.sum(axis=0) / np.linalg.norm(each.sum(axis=0)) for each in vectors])
    return list(map(stems, lines)), asked, np.array([each[0] for each in vectors])
