"""The small trained networks that name what a text does, from its meaning and its words."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from graphs.reader.encoder import Vector
from graphs.reader.tokens import TRAINED

Odds = dict[str, float]


class Head:
    """One hidden layer. It is trained with and without the meaning, so it needs no encoder."""

    def __init__(self, name: str) -> None:
        with np.load(TRAINED / f"{name}.npz") as saved:
            self.labels: list[str] = saved["labels"].tolist()
            self.rows = {feature: n for n, feature in enumerate(saved["features"].tolist())}
            self.of_meaning, self.of_features, self.bias, self.out, self.out_bias = (
                saved[key].astype(np.float32)
                for key in ("of_meaning", "of_features", "bias", "out", "out_bias")
            )

    def odds(self, meaning: Vector | None, features: Sequence[str]) -> Odds:
        rows = [self.rows[feature] for feature in features if feature in self.rows]
        hidden = self.bias + self.of_features[rows].sum(axis=0)
        if meaning is not None:
            hidden += meaning @ self.of_meaning
        scores = np.maximum(hidden, 0) @ self.out + self.out_bias
        weights = np.exp(scores - scores.max())
        return dict(zip(self.labels, (weights / weights.sum()).tolist(), strict=True))


head = cache(Head)
