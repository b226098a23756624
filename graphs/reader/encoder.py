"""The pretrained sentence encoder: texts that mean alike get vectors that lie close."""

from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer, Truncation

Vector = NDArray[np.float32]

WIDTH = 384
MOST_PIECES = 128  # of a text; the rest is not read


class Encoder:
    def __init__(self, weights: Path, vocabulary: Path) -> None:
        tokenizer = Tokenizer.from_file(vocabulary)
        tokenizer.padding, tokenizer.truncation = None, Truncation(max_length=MOST_PIECES)
        self.tokenizer = tokenizer.compile()
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # texts are short, and idle threads would spin
        self.session = onnxruntime.InferenceSession(weights, options, ["CPUExecutionProvider"])

    def embed(self, text: str) -> Vector:
        """A unit vector. One text at a time: in a batch, int8 scaling lets each sway the others."""
        ids = np.array([self.tokenizer.encode(text).ids], dtype=np.int64)
        inputs = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
        mean: Vector = self.session.run(None, inputs)[0][0].mean(axis=0)
        return mean / np.linalg.norm(mean)
