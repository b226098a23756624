"""What the tagger sees of each token, and what the heads see of a text besides its meaning."""

from collections.abc import Sequence
from itertools import groupby, pairwise

from graphs.reader.chunks import chunks
from graphs.reader.context import Cue
from graphs.reader.kinds import FIGURES
from graphs.reader.tokens import UNKNOWN, Token

REACH = 6  # how many chunks either side count as a value's surroundings
_VALUE_SHAPES = FIGURES | {"DAY", "TIME", "HEADS", "COMPANY"}
# The tagger may take an old value for a new one, so the heads lean little on which it is.
_PLACEHOLDERS = dict.fromkeys(["day", "time", "party", "figure", "old"], "<value>")


def of_tokens(tokens: Sequence[Token], cue: Cue) -> list[list[str]]:
    """A token's surroundings are counted in chunks, so a long value sees as far as a short one."""
    chunked = chunks(tokens)
    places = {chunk: place for place, chunk in enumerate(dict.fromkeys(chunked))}
    shapes = [chunk.shape for chunk in places]
    padded = ["^", "^", "^", *shapes, "$", "$", "$"]
    figures = [place for place, shape in enumerate(shapes) if shape in _VALUE_SHAPES][:8]
    openers = _openers(tokens)
    state = f"{cue.asked}/{'+'.join(sorted(cue.known))}"
    rows = []
    for n, (token, chunk) in enumerate(zip(tokens, chunked, strict=True)):
        at = places[chunk]
        l3, l2, l1, shape, r1, r2, r3 = padded[at : at + 7]
        case = "X" if token.text[0].isupper() and l1 not in ("^", "stop") else "x"
        row = [
            f"w={token.word}",
            f"k={token.kind} {shape} {n == chunk.first:d}{n == chunk.stop - 1:d}",
            f"s={shape}",
            f"-1={l1}",
            f"+1={r1}",
            f"-2={l2}",
            f"+2={r2}",
            f"l={l1} {shape}",
            f"r={shape} {r1}",
            f"ll={l2} {l1}",
            f"rr={r1} {r2}",
            f"o={openers[n][0]}",
            f"oo={openers[n][1]}",
            f"end={openers[n][2]}",
            f"case={case}{token.word == UNKNOWN:d} {cue.asked == 'name':d}",
        ]
        if shape in _VALUE_SHAPES or shape in ("kin", "kins", "me", "month", "LENGTH", UNKNOWN):
            sort = "n" if shape in ("small", "number") else "v" if shape in _VALUE_SHAPES else shape
            others = [place for place in figures if place != at and sort in "nv"]
            row += [
                f"lr={l1} {shape} {r1}",
                f"lll={l3} {l2} {l1} {sort}",
                f"lls={l2} {l1} {shape}",
                f"srr={shape} {r1} {r2}",
                f"rrr={sort} {r1} {r2} {r3}",
                f"state={state} {shape} {not others:d}",
                f"asked={cue.asked} {l1} {sort}",
                f"booked={cue.booked:d} {sort}",
                f"summary={cue.proposing} {cue.booked:d} {sort}",
                *{f"<{sort} {near}" for near in shapes[max(at - REACH, 0) : at]},
                *{f">{sort} {near}" for near in shapes[at + 1 : at + REACH]},
                *{f"also={shape} {shapes[m]} {m < at:d}" for m in others},
                *{f"with={shape} {padded[m + 2]} {shapes[m]}" for m in others},
            ]
        rows.append(sorted(row))  # in a fixed order, so that training is repeatable
    return rows


def _openers(tokens: Sequence[Token]) -> list[tuple[str, str, str]]:
    """For each token: its clause's first word, first two words, and closing mark."""
    found: list[tuple[str, str, str]] = []
    clause: list[str] = []
    for n, token in enumerate(tokens, 1):
        clause.append(token.kind)
        if token.kind in ("stop", "pause") or n == len(tokens):
            mark = token.word if token.kind in ("stop", "pause") else "$"
            found += [(clause[0], " ".join(clause[:2]), mark)] * len(clause)
            clause = []
    return found


def of_message(tokens: Sequence[Token], tags: Sequence[str], cue: Cue) -> list[str]:
    """Words and pairs of kinds. A value counts as its tag, and a question's words count apart."""
    kinds, words, aside = ["^"], set(), set()
    for token, tag in zip(tokens, tags, strict=True):
        if tag == "O" and token.kind not in ("stop", "pause"):
            kinds.append(token.kind)
            words.add(f"w={token.word}")
        elif tag != "O" and kinds[-1] != (kind := _PLACEHOLDERS.get(tag, f"<{tag}>")):
            kinds.append(kind)
        if tag in ("ask", "note"):
            aside.add(f"{tag}:{token.kind}")
    kinds.append("$")
    runs = [tag for tag, _ in groupby(tags)]
    values = "+".join(sorted({"day", "time", "party"} & set(tags)))
    stage = cue.proposing or ("drafting" if cue.asked else "booked" if cue.booked else "idle")
    found = {
        *words,
        *kinds,
        *(f"tag={tag}" for tag in tags),
        *(aside if len(words) < 1 + (stage != "book") * 3 else ()),
        *(f"{a} {b}" for a, b in pairwise(kinds)),
        *(f"{a} _ {b}" for a, b in zip(kinds, kinds[2:], strict=False)),
        *(f"not {kind}" for n, kind in enumerate(kinds) if "not" in kinds[max(n - 4, 0) : n]),
        *(f"{stage}:{kind}" for kind in kinds),
        f"asked={cue.asked}",
        f"days={min(runs.count('day'), 2)} {min(runs.count('old'), 2)}",
        f"values={values} {stage}",
        f"unknown={round(kinds.count(UNKNOWN) / len(kinds) * 5)}",
        f"length={min(len(kinds) // 3, 5)}",
        f"last={tokens[-1].word}",
    }
    return sorted(found)
