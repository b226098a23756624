"""Train the tagger and then, on what the tagger finds, the classifier."""

import argparse
import gzip
import random
import tempfile
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import pycrfsuite

from graphs.reader import features, models
from graphs.reader.tokens import TRAINED, UNKNOWN, Lexicon, Token, lexicon, written
from graphs.reader.training import public, templates
from graphs.reader.training.example import Example

SEED = 1
RAREST = 3  # a word seen less often is unknown, which teaches the models about unknown words
DROPPED = 0.25  # the share of features left out, so that no one phrasing is learnt by heart
BLANKED = 0.03  # the share of ordinary words hidden from them, for the same reason


def write_words(examples: list[Example]) -> None:
    counts: Counter[str] = Counter()
    for example in examples:
        tokens = Lexicon([]).tokens(example.text)
        tags = example.tags(tokens) if example.labels else ["O"] * len(tokens)
        for n, (word, tag) in enumerate(zip(written(tokens), tags, strict=True)):
            named = tag == "name" or (n > 0 and tokens[n].text.istitle() and word != "i")
            counts[word] += not (named or word[0].isdigit())
    common = Lexicon(word for word, count in counts.most_common() if count >= 20 * RAREST)
    words = [
        word
        for word, count in counts.most_common()
        if count >= RAREST
        and word.strip()
        # A rare word one slip from a far commoner one is the templates' own typo.
        and count * 40 > counts[common.tokens(word)[0].word]
    ]
    (TRAINED / "words.txt").write_text("\n".join(words) + "\n", encoding="utf-8")


def blanked(tokens: Sequence[Token], rng: random.Random) -> list[Token]:
    return [
        token._replace(word=UNKNOWN, kind=UNKNOWN)
        if len(tokens) > 5 and token.kind.startswith("'") and rng.random() < BLANKED
        else token
        for token in tokens
    ]


def thinned(seen: list[str], rng: random.Random) -> list[str]:
    return [feature for feature in seen if rng.random() > DROPPED]


def save(trainer: pycrfsuite.Trainer, name: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        model = Path(folder, name)
        trainer.train(str(model))
        (TRAINED / f"{name}.crfsuite.gz").write_bytes(gzip.compress(model.read_bytes(), mtime=0))


def train_tagger(examples: list[Example], rng: random.Random) -> None:
    trainer = pycrfsuite.Trainer(verbose=False)
    trainer.set_params({"c1": 0.1, "c2": 0.4, "max_iterations": 180, "feature.minfreq": 3})
    for example in examples:
        if example.labels and (tokens := blanked(lexicon().tokens(example.text), rng)):
            trainer.append(features.of_tokens(tokens, example.cue), example.tags(tokens))
    save(trainer, "tags")


def train_classifier(examples: list[Example], rng: random.Random) -> None:
    """A chain of one item is a logistic regression."""
    trainer = pycrfsuite.Trainer(verbose=False)
    trainer.set_params({"c1": 0.1, "c2": 0.4, "max_iterations": 150, "feature.minfreq": 3})
    for example in examples:
        if example.act and (found := models.tag(example.text, example.cue)).tokens:
            seen = features.of_message(blanked(found.tokens, rng), found.tags, example.cue)
            for version in seen, thinned(seen, rng):
                trainer.append([version], [example.act])
    save(trainer, "acts")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of public data; see docs/reader.md")
    folder, rng = parser.parse_args().data, random.Random(SEED)
    examples = [
        *templates.examples(rng),
        *public.restaurants8k(folder, rng),
        *public.schema_guided(folder, rng),
        *public.schema_guided(folder, rng),  # again, in other situations
    ]
    write_words(examples)
    train_tagger(examples, rng)
    train_classifier(examples, rng)
    print(f"Trained on {len(examples)} messages.")


if __name__ == "__main__":
    main()
