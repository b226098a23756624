"""Train the tagger and then, on what it finds, the heads."""

import argparse
import gzip
import random
import tempfile
from collections import Counter
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import pycrfsuite

from graphs.reader import acts, clauses, features, tagger
from graphs.reader.download import load_encoder
from graphs.reader.encoder import Encoder
from graphs.reader.tokens import TRAINED, UNKNOWN, Lexicon, Token, lexicon, written
from graphs.reader.training import clinc, public, templates
from graphs.reader.training.example import Example
from graphs.reader.training.fitting import Row, fit

SEED = 1
RAREST = 7  # a word seen less often is unknown, which teaches the models about unknown words
BLANKED = 0.03  # the share of ordinary words hidden from the tagger, for the same reason
TALK_SHARE = 0.6  # of the clauses that belong to a request, which far outnumber the others

NO_REQUEST = (*clauses.PAST, "hypothetical", "unsupported")  # the heads tell these from a booking
ROLES = (*clauses.NOTES, *clauses.QUESTIONS, *NO_REQUEST, "aside", "signature")
TAG_FOR_ROLE = dict.fromkeys(ROLES, "O") | {"need": "note", "note": "note"}
TAG_FOR_ROLE |= {"ask": "ask", "diet": "ask"}


def write_words(examples: list[Example]) -> None:
    counts: Counter[str] = Counter()
    names: Counter[str] = Counter()
    for example in examples:
        tokens = Lexicon([]).tokens(example.text)
        tags = example.tags(tokens) if example.labels else ["O"] * len(tokens)
        for n, (word, tag) in enumerate(zip(written(tokens), tags, strict=True)):
            titled = n > 0 and tokens[n - 1].kind != "stop" and tokens[n].text.istitle()
            named = tag == "name" or (titled and word != "i")
            counts[word] += not (named or word[0].isdigit())
            names[word] += named
    common = Lexicon(word for word, count in counts.most_common() if count >= 9 * RAREST)
    words = [
        word
        for word, count in counts.most_common()
        if count >= max(RAREST, names[word])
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


def train_tagger(examples: list[Example], rng: random.Random) -> None:
    trainer = pycrfsuite.Trainer(verbose=False)
    trainer.set_params({"c1": 0.1, "c2": 0.4, "max_iterations": 150, "feature.minfreq": 3})
    for example in examples:
        teaches = example.labels and example.act not in NO_REQUEST
        if teaches and (tokens := blanked(lexicon().tokens(example.text), rng)):
            tags = [TAG_FOR_ROLE.get(tag, tag) for tag in example.tags(tokens)]
            trainer.append(features.of_tokens(tokens, example.cue), tags)
    with tempfile.TemporaryDirectory() as folder:
        trainer.train(str(model := Path(folder, "tags")))
        (TRAINED / "tags.crfsuite.gz").write_bytes(gzip.compress(model.read_bytes(), mtime=0))


def role_of(example: Example, tokens: Sequence[Token]) -> str:
    if not example.labels:
        return "other" if example.act in ("offtopic", "foreign") else "talk"
    tags = example.tags([token for token in tokens if token.kind not in ("stop", "pause")])
    if notes := [role for role in clauses.NOTES if role in tags]:
        return notes[0]
    role = max(ROLES, key=tags.count)
    return role if 2 * tags.count(role) >= len(tags) else "talk"


def train_heads(examples: list[Example], encoder: Encoder) -> None:
    """The acts are learnt from what the roles make of each message, as they will be read."""
    tagged = [(example, tagger.tag(example.text, example.cue)) for example in examples]
    rows, rng = [], random.Random(SEED)
    for example, message in tagged:
        for span in clauses.split(message):
            role = role_of(example, message.tokens[span.first : span.stop])
            if role != "talk" or rng.random() < TALK_SHARE:
                seen = clauses.features_of(message, span)
                rows.append(Row(encoder.embed(message.quote(span)), seen, role))
    fit("roles", rows, SEED)
    rows = []
    for example, message in tagged:
        if example.act and (parts := clauses.clauses_of(message, encoder)):
            tags, meaning = clauses.with_roles(message, parts).tags, acts.gist(parts, encoder)
            assert meaning is not None
            rows.append(
                Row(meaning, features.of_message(message.tokens, tags, example.cue), example.act)
            )
    fit("acts", rows, SEED)


def gathered(folder: Path) -> list[Example]:
    return [
        *templates.examples(random.Random(SEED)),
        *public.restaurants8k(folder, rng := random.Random(SEED)),
        *public.schema_guided(folder, rng),
        *public.schema_guided(folder, rng),  # again, in other situations
        *clinc.examples(folder, rng),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of public data; see docs/reader.md")
    examples = gathered(parser.parse_args().data)
    if not (encoder := load_encoder()):
        raise SystemExit("Training needs the sentence encoder.")
    encoder.embed = cache(encoder.embed)  # type: ignore[method-assign]
    write_words([example for example in examples if example.act != "offtopic"])
    train_tagger(examples, random.Random(SEED))
    train_heads(examples, encoder)
    print(f"Trained on {len(examples)} messages.")


if __name__ == "__main__":
    main()
