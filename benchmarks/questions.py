"""Loosely worded questions about a venue: python -m benchmarks.questions FOLDER

FOLDER has facts.json, documents (*.md) and questions.json, in which each `answer` is a part of
the right passage, or null if nothing answers the question.
"""

import argparse
import asyncio
import json
import tempfile
import time
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from bot import config
from bot.domain.house import Fact
from graphs.reader import ReaderContext, topics
from tests.support.encoder import ENCODER
from tests.support.restaurant import VENUES, Restaurant, told


@dataclass
class Outcome:
    answer: str | None
    shown: str
    to_staff: bool

    @property
    def right(self):
        return bool(self.answer) and self.answer in self.shown


def house_of(folder, scratch):
    documents = json.dumps([str(path.resolve()) for path in sorted(folder.glob("*.md"))])
    bistro = (VENUES / "bistro.toml").read_text(encoding="utf-8")
    path = scratch / "config.toml"
    path.write_text(bistro.replace("[venue]", f"[venue]\ndocuments = {documents}"), "utf-8")
    facts = json.loads((folder / "facts.json").read_text(encoding="utf-8"))
    return config.load(path).model_copy(update={"facts": tuple(Fact(**fact) for fact in facts)})


async def through_the_bot(house, questions, encoder, scratch):
    async with Restaurant(house, str(scratch / "book.db"), scratch, encoder=encoder) as bot:
        for number, question in enumerate(questions):
            said = await bot.say(question["text"], user=f"guest{number}")
            yield Outcome(question["answer"], said.text, bool(told(said, "staff")))


def directly(house, questions, encoder, *, runner_up):
    """As if the reader had taken every message for a question."""
    context = ReaderContext(house, date(2027, 3, 9), "", "", frozenset(), 0, True, encoder=encoder)
    for question in questions:
        asks = topics.questions(question["text"], context)
        chosen = {ask.topic for ask in asks} | {ask.also for ask in asks if runner_up}
        shown = "\n".join(passage.text for passage in house.passages if passage.topic in chosen)
        yield Outcome(question["answer"], shown, not all(ask.is_answered for ask in asks))


def row(name, outcomes):
    answerable = [outcome for outcome in outcomes if outcome.answer]
    shares = (
        [outcome.right for outcome in answerable],
        [outcome.right and not outcome.to_staff for outcome in answerable],
        [not outcome.right and not outcome.to_staff for outcome in answerable],
        [outcome.to_staff for outcome in outcomes if not outcome.answer],
    )
    print(f"| {name} |", " | ".join(f"{sum(share)} of {len(share)}" for share in shares), "|")


async def main(folder, encoder):
    questions = json.loads((folder / "questions.json").read_text(encoding="utf-8"))
    with tempfile.TemporaryDirectory() as scratch:
        house = house_of(folder, Path(scratch))
        outcomes = [o async for o in through_the_bot(house, questions, encoder, Path(scratch))]
    print("| | Right passage | Without staff | Neither it nor staff | Unanswerable, to staff |")
    print("|---|---|---|---|---|")
    row("The whole bot", outcomes)
    began = time.process_time()
    row("Matching alone", list(directly(house, questions, encoder, runner_up=True)))
    spent = 1000 * (time.process_time() - began) / len(questions)
    row("Its first choice", list(directly(house, questions, encoder, runner_up=False)))
    print(f"\n{len(house.passages)} passages; {spent:.1f} ms of CPU to match a question")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--no-encoder", action="store_true")
    options = parser.parse_args()
    asyncio.run(main(options.folder, None if options.no_encoder else ENCODER))
