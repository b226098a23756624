"""Fitting a head, with parts of its input hidden so that it leans on no one part."""

from collections import Counter
from typing import NamedTuple

import numpy as np
from scipy import sparse
from sklearn.neural_network import MLPClassifier
from sklearn.preprocessing import MultiLabelBinarizer

from graphs.reader.encoder import WIDTH, Vector
from graphs.reader.tokens import TRAINED

FEATURES = 5000
HIDDEN = 128
PASSES, AVERAGED = 10, 5  # the mean of the last passes' weights is steadier than any one's
LOUDNESS = 6  # of the meaning, a unit vector, beside some dozens of features
NO_MEANING = 0.15  # the share of rows seen as if there were no encoder
NO_WORDS = 0.3  # the share seen with only their meaning and their situation
DROPPED = 0.3  # the share of words, and of the meaning, hidden in the others
SITUATION = ("asked=", "values=", "days=", "tag=")


class Row(NamedTuple):
    meaning: Vector
    features: list[str]
    label: str


def fit(name: str, rows: list[Row], seed: int) -> None:
    rng = np.random.default_rng(seed)
    counts = Counter(feature for row in rows for feature in row.features)
    known = sorted(feature for feature, _ in counts.most_common(FEATURES))
    binarizer, kept = MultiLabelBinarizer(classes=known, sparse_output=True), set(known)
    seen = binarizer.fit_transform(kept.intersection(row.features) for row in rows)
    seen = seen.astype(np.float32).sorted_indices().tocoo()
    is_word = np.array([not feature.startswith(SITUATION) for feature in known])[seen.col]
    meanings = np.stack([row.meaning for row in rows]) * LOUDNESS
    labels = [row.label for row in rows]
    classes = sorted(set(labels))
    network = MLPClassifier([HIDDEN], alpha=0.02, batch_size=256, random_state=seed)
    passes = []
    for _ in range(PASSES):
        draw = rng.random(len(rows))
        dropped = np.select([draw < NO_MEANING, draw > 1 - NO_WORDS], [DROPPED / 3, 1], DROPPED)
        shown = seen.copy()
        shown.data *= ~is_word | (rng.random(seen.nnz) > dropped[seen.row])
        heard = (rng.random(meanings.shape) > DROPPED) & (draw >= NO_MEANING)[:, None]
        both = [sparse.csr_matrix(meanings * heard / np.float32(1 - DROPPED)), shown.tocsr()]
        network.partial_fit(sparse.hstack(both, format="csr"), labels, classes=classes)
        passes.append([layer.copy() for layer in (*network.coefs_, *network.intercepts_)])
    last = zip(*passes[-AVERAGED:], strict=True)
    first, out, bias, out_bias = (np.mean(layer, axis=0) for layer in last)
    weights = {"of_meaning": first[:WIDTH] * LOUDNESS, "of_features": first[WIDTH:]}
    weights |= {"bias": bias, "out": out, "out_bias": out_bias}
    np.savez_compressed(
        TRAINED / f"{name}.npz",
        labels=network.classes_,
        features=known,
        **{key: value.astype(np.float16) for key, value in weights.items()},
    )
