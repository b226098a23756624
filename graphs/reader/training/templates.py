"""Chat-style messages, drawn from the model-written templates and typed carelessly."""

import random
import re
import string
from collections.abc import Iterator
from pathlib import Path

from graphs.reader.training.example import Example, cue_for

FOLDER = Path(__file__).parent / "templates"
SHORTHAND = {
    "you": ["u", "ya"],
    "your": ["ur"],
    "please": ["pls", "plz"],
    "are": ["r"],
    "people": ["ppl"],
    "with": ["w", "w/"],
    "thanks": ["thx", "thnx"],
    "because": ["cuz", "bc"],
    "actually": ["acc", "actly"],
    "sorry": ["sry", "soz"],
    "something": ["smth"],
    "the": [""],
    "a": [""],
    "i": [""],
}
_SYNTAX = re.compile(r"\\.|<[?\w]+>|\{\w+ |[()|}]|[^\\<{()|}]+")

Piece = tuple[str, str]  # some text, and its tag
Alternatives = list[list["str | tuple[str, Alternatives]"]]


class Grammar:
    def __init__(self, rng: random.Random) -> None:
        self.rng = rng
        self.rules: dict[str, Alternatives] = {}
        for path in sorted(FOLDER.glob("*.txt")):
            for line in path.read_text(encoding="utf-8").splitlines():
                if line.startswith("="):
                    assert line.removeprefix("= ") not in self.rules, f"{line} is given twice"
                    options = self.rules[line.removeprefix("= ")] = []
                elif line and not line.startswith("#"):
                    weight, body = re.findall(r"^(?:(\d+)\* ?)?(.*)", line)[0]
                    options += _parse(iter(_SYNTAX.findall(body))) * int(weight or 1)

    def expand(self, options: Alternatives, tag: str = "O") -> Iterator[Piece]:
        for part in self.rng.choice(options):
            if isinstance(part, tuple):
                yield from self.expand(part[1], part[0] or tag)
            elif part.startswith("<?"):
                yield self._invent(part[2:-1]), tag
            elif part.startswith("<"):
                yield from self.expand(self.rules[part[1:-1]], tag)
            else:
                yield "\n" if part == r"\n" else part.removeprefix("\\"), tag

    def _invent(self, kind: str) -> str:
        """Something that no vocabulary holds."""
        choose = self.rng.choice
        if kind.isdigit():
            return "".join(self.rng.choices(string.digits, k=int(kind)))
        if kind == "code":
            return "".join(choose("CFHJKLQRWXY") for _ in range(5)) + choose("234679")
        if kind == "emoji":
            return chr(self.rng.randrange(0x1F345, 0x1F37F))
        word = "".join(choose("bdfgjklmnprstvz") + choose("aeiou") for _ in range(choose([3, 4])))
        return word.capitalize() if kind == "Name" else word


def _parse(symbols: Iterator[str]) -> Alternatives:
    """Alternatives up to the closing bracket. A bracketed part is (its tag, its alternatives)."""
    options: Alternatives = [[]]
    for symbol in symbols:
        if symbol in ")}":
            break
        if symbol == "|":
            options.append([])
        elif symbol[0] in "({":
            options[-1].append((symbol[1:].strip(), _parse(symbols)))
        else:
            options[-1].append(symbol)
    return options


def examples(rng: random.Random) -> Iterator[Example]:
    grammar = Grammar(rng)
    for header, options in grammar.rules.items():
        if header.startswith("=="):
            act, situations, count = header.removeprefix("== ").split(" | ")
            rng.seed(header)  # so that editing one section leaves the others as they were
            for _ in range(int(count)):
                text, labels = _typed(list(grammar.expand(options)), rng)
                cue = cue_for(rng.choice(situations.split()), rng)
                yield Example(text, cue, act, None if act in ("foreign", "offtopic") else labels)


def _typed(pieces: list[Piece], rng: random.Random) -> tuple[str, tuple[str, ...]]:
    """The message as one kind of typist would send it."""
    style = rng.choice(["plain", "plain", "hasty", "hasty", "formal", "formal"])
    shouts = rng.random() < 0.02
    text, labels = "", []
    for piece, tag in pieces:
        for word in re.findall(r"[A-Za-z']+|.", piece, re.DOTALL):
            if style == "hasty":
                word = _hasty(word.lower(), rng)
            elif style == "formal" and (word == "i" or re.search(r"(^|[.!?] )$", text)):
                word = word[0].upper() + word[1:]
            text += word.upper() if shouts else word
            labels += [tag] * len(word)
    if style == "formal" and text[-1:].isalnum():
        text, labels = text + ".", [*labels, "O"]
    return text, tuple(labels)


def _hasty(word: str, rng: random.Random) -> str:
    if word in SHORTHAND and rng.random() < 0.3:
        return rng.choice(SHORTHAND[word])
    if word in ",?" and rng.random() < 0.5:
        return ""
    if len(word) > 4 and rng.random() < 0.05:
        n = rng.randrange(1, len(word) - 1)
        slips = [word[n + 1], word[n + 1] + word[n], word[n] * 2 + word[n + 1]]
        return word[:n] + rng.choice(slips) + word[n + 2 :]
    return word
