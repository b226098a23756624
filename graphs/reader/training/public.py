"""The two restaurant data sets, relabelled by rule with the reader's own tags and acts."""

import gzip
import json
import random
import re
from collections.abc import Iterator
from datetime import date, time
from pathlib import Path
from typing import Any

from bot import parsing
from graphs.reader.kinds import FIGURES
from graphs.reader.tagger import VALUES
from graphs.reader.tokens import Lexicon
from graphs.reader.training.example import Example, cue_for

TAGS = {"date": "day", "time": "time", "people": "party", "first_name": "name", "last_name": "name"}
PLACES = {"restaurant_name": "Tastes of Brazil", "city": "San Jose", "location": "San Jose"}
GRAMMARS = {
    "day": lambda phrase: parsing.days(phrase, date(2018, 1, 2), day_first=False),
    "time": lambda phrase: parsing.times(phrase, now=time(12)),
    "party": parsing.party,
    "name": bool,
}
_tokens = Lexicon([]).tokens

_TOPIC = (
    r"addres|phone|number|contact|reach|call|music|band|live|liquor|alcohol|drink|booze|beer|wine"
    r"|\bbar\b|pric|cost|expens|cheap|afford|cuisine|food|serve|locat|where|rating|vegetarian"
    r"|outdoor|street|menu|parking|deliver|email"
)
_OPENER = (
    r"\b(what|where|how|which|(do|does|is|are|will|can|could|would|may) (they|you|i|it|there|the"
    r"|this|their|we)|tell|give|get|find|send|let me know|i (need|want|would like|'d like))"
)
_NOTED = (
    r"allerg|vegan|vegetarian|gluten|wheelchair|high ?chair|birthday|anniversary|window|terrace"
)
_SEATING = r"\b(outside|inside|outdoors?|indoors?)\b"
_PLAIN_ACTS = {
    "yes": r"(yes|yeah|yep|yup|sure|correct|that is correct|that's (right|correct)|perfect)\b[^?]*",
    "no": r"(no|nope|wrong|definitely not|don't book)\b.{0,22}",
    "thanks": r"(thanks|thank you|bye|goodbye)\b[^?]*",
    "ask": rf"(do|does|is there|what|where)\b.*({_TOPIC}).*",
    "book": r"(i.{1,12} to |can (i|you) )(book a|make a (booking|reservation))\b.{0,20}",
}

Json = dict[str, Any]


def _search(pattern: str, text: str) -> re.Match[str] | None:
    return re.search(pattern, text, re.IGNORECASE)


def _load(path: Path) -> list[Json]:
    return list(json.loads(gzip.decompress(path.read_bytes())))


def _labels(text: str, spans: list[tuple[str, int, int]]) -> list[str] | None:
    """Tags with the templates' boundaries, or None if a figure is unlabelled or unreadable."""
    labels = ["O"] * len(text)
    for tag, start, end in spans:
        start += len(
            re.findall(r"(?i)^\s*(?:(?:the|on|at|so) |a (?=\d|quarter))*", text[start:end])[0]
        )
        more = r"(?i) ?([ap]\.?m\b|people|persons?|guests|adults)"
        end += len(found[0]) if (found := re.match(more, text[end:])) else 0
        phrase = text[start:end].rstrip(" .,")
        tag = "time" if tag == "day" and _search("hour|minute", phrase) else tag
        if not GRAMMARS[tag](phrase) or (tag == "time" and _search("tonight|this", phrase)):
            return None
        labels[start : start + len(phrase)] = [tag] * len(phrase)
    for found in re.finditer(_SEATING, text, re.IGNORECASE):
        labels[found.start() : found.end()] = ["note"] * len(found[0])
    missed = (t for t in _tokens(text) if t.kind in FIGURES and labels[t.start] == "O")
    return None if any(token.word != "one" for token in missed) else labels


def _mark_questions(text: str, labels: list[str]) -> None:
    for clause in re.finditer(r"[^.!?,]+\??", text):
        if topic := _search(rf"{_TOPIC}|\?", clause[0]):
            opener = _search(_OPENER, clause[0][: topic.end() + 1])
            start = clause.start() + (opener.start() if opener else 0)
            if set(labels[start : clause.end()]).isdisjoint(VALUES):
                labels[start : clause.end()] = ["ask"] * (clause.end() - start)


def _situation(text: str, given: list[str], rng: random.Random) -> str:
    """A short answer only makes sense after its question; a longer one may come at any point."""
    given = [tag for tag in given if tag in VALUES]
    if given and (len(text.split()) <= 3 or rng.random() < 0.5):
        return rng.choice(given)
    return rng.choice([*VALUES, "idle", "confirm"])


def restaurants8k(folder: Path, rng: random.Random) -> Iterator[Example]:
    replayed = json.loads((folder / "restaurants8k-train-values.json").read_text(encoding="utf-8"))
    for index, item in enumerate(_load(folder / "restaurants8k-train.json.gz")):
        text = item["userInput"]["text"]
        if str(index) in replayed or not text.strip() or _search(_NOTED, text):
            continue
        spans = [
            (TAGS[label["slot"]], span.get("startIndex", 0), span["endIndex"])
            for label in item.get("labels", [])
            for span in [label["valueSpan"]]
        ]
        labels, given = _labels(text, spans), [tag for tag, _, _ in spans]
        if _search(r"cancel", text):
            old = tuple("O" if tag == "O" else "old" for tag in labels) if labels else None
            yield Example(text, cue_for("booked", rng), "cancel", old)
        elif _search(r"chang|move|resched|modif|amend|switch|instead", text):
            simple = len(spans) == 1 and "name" not in given
            yield Example(
                text, cue_for("booked", rng), "change", tuple(labels) if labels and simple else None
            )
        elif labels and spans:
            act: str | None = (
                "book" if _search(r"(?<!my )(?<!the )(book|reserv|table)", text) else "inform"
            )
            situation = "name" if set(given) == {"name"} else _situation(text, given, rng)
            existing = _search(r"booked|reserved|(have|had|made|got) an? ", text)
            yield Example(text, cue_for(situation, rng), None if existing else act, tuple(labels))
        elif labels:
            acts = (a for a, form in _PLAIN_ACTS.items() if re.fullmatch(form, text, re.IGNORECASE))
            if act := next(acts, "inform" if "note" in labels and "?" not in text else None):
                if act in ("ask", "yes", "no"):
                    _mark_questions(text, labels)
                situation = {"yes": "confirm", "thanks": "booked", "book": "idle"}.get(act, "any")
                yield Example(text, cue_for(situation, rng), act, tuple(labels))


def schema_guided(folder: Path, rng: random.Random) -> Iterator[Example]:
    for dialogue in _load(folder / "sgd-restaurants-train.json.gz"):
        for turn in dialogue["turns"]:
            if turn["speaker"] != "USER":
                continue
            frame = next((f for f in turn["frames"] if "Restaurants" in f["service"]), None)
            text, acts = turn["utterance"], set().union(*map(_acts, turn["frames"]))
            if acts in ({"AFFIRM"}, {"AFFIRM", "REQUEST"}) and not frame:
                yield from _any_yes(text, "REQUEST" in acts, rng)
            elif frame:
                yield from _restaurant_turn(text, frame, rng)
            elif "INFORM_INTENT" in acts and rng.random() < 0.2:
                yield Example(text, cue_for("any", rng), "offtopic", None)


def _acts(frame: Json) -> set[str]:
    return {action["act"] for action in frame["actions"]}


def _any_yes(text: str, asks: bool, rng: random.Random) -> Iterator[Example]:
    """People agree to a taxi or a ticket in the words that they use for a table."""
    answer = re.split(r"(?<=[.!,?]) ", text)[0] if asks else text
    if "?" not in answer and not _search(rf"^thank|^(and|also|please)\W*$|{_OPENER}\b", answer):
        yield Example(answer, cue_for("confirm", rng), "yes", None)


def _restaurant_turn(text: str, frame: Json, rng: random.Random) -> Iterator[Example]:
    acts = _acts(frame)
    if acts == {"SELECT"} and not _search(r"thank|\bno|\?|that.{1,3} all|now", text):
        yield from _any_yes(text, False, rng)
    if frame["state"]["active_intent"] == "FindRestaurants" and acts != {"REQUEST"}:
        return
    text, spans = _spans(text, frame, rng)
    labels = None if spans is None else _labels(text, spans)
    if labels and "REQUEST" in acts:
        _mark_questions(text, labels)
    said = "".join(c for c, tag in zip(text, labels or [], strict=False) if tag != "ask")
    meant = _act_and_situation(text, said, acts, [tag for tag, _, _ in spans or []], rng)
    if labels and meant:
        yield Example(text, cue_for(meant[1], rng), meant[0], tuple(labels))


def _act_and_situation(
    text: str, said: str, acts: set[str], given: list[str], rng: random.Random
) -> tuple[str | None, str] | None:
    wants = _search(r"book|reserv|table", text)
    if "AFFIRM" in acts:
        agrees = _search(r"\w\w", re.sub(r"(?i)thanks?( you)?|\b(and|also|please)\b", "", said))
        act, situation = "yes" if agrees else None, rng.choice(["confirm"] * 4 + ["amending"])
    elif "INFORM_INTENT" in acts or ("AFFIRM_INTENT" in acts and wants and given):
        act, situation = "book", rng.choice(["idle", _situation(text, given, rng)])
    elif "INFORM" in acts:
        act = "inform" if given else None
        situation = "confirm" if "NEGATE" in acts else _situation(text, given, rng)
    elif acts == {"REQUEST"}:
        act, situation = "ask", "any"
    elif "NEGATE" in acts:
        act, situation = "no", rng.choice(["confirm", "booked"])
    elif "THANK_YOU" in acts:
        act, situation = "thanks", "booked"
    else:
        return None
    return act, situation


def _spans(
    text: str, frame: Json, rng: random.Random
) -> tuple[str, list[tuple[str, int, int]] | None]:
    """The turn, often with our venue's name for theirs. Party sizes come without a position."""
    spans, places, shift, ours = [], set(), 0, rng.random() < 0.5
    for slot in sorted(frame["slots"], key=lambda slot: slot["start"]):
        start, end = slot["start"] + shift, slot["exclusive_end"] + shift
        if slot["slot"] in TAGS:
            spans.append((TAGS[slot["slot"]], start, end))
        elif ours and (name := PLACES.get(slot["slot"])):
            text = text[:start] + name + text[end:]
            shift, end = shift + len(name) - (end - start), start + len(name)
        places |= set(range(start, end))
    for action in frame["actions"]:
        if action["act"] == "INFORM" and action["slot"] in ("party_size", "number_of_seats"):
            free = [token for token in _tokens(text) if token.start not in places]
            sized = [t for t in free if str(parsing.party(t.text)) == action["canonical_values"][0]]
            found = [t for t in sized if t.kind == "small"] or [t for t in sized if t.kind == "me"]
            if not found or (len(found) > 1 and found[0].kind == "small"):
                return text, None
            spans.append(("party", found[-1].start, found[-1].end))
    return text, spans
