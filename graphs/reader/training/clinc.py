"""CLINC150: answers, small talk and off-topic requests, as crowd workers wrote them."""

import gzip
import json
import random
from collections.abc import Iterator
from pathlib import Path

from graphs.reader.training.example import Example, cue_for

HELD_OUT = 4  # every fourth item is left for scoring
OFF_TOPIC_SHARE = 0.4
REPEATS = 3  # of those that are on topic, each in a situation of its own

_ANSWER, _ANY = "confirm confirm confirm amending cancelling", "any booked"
_OURS = {
    ("yes", _ANSWER): "yes",
    ("no", _ANSWER): "no",
    ("no", "confirm day time party"): "cancel",
    ("wait", _ANSWER): "maybe",
    ("repeat", "any confirm"): "repeat",
    ("book", "idle"): "restaurant_reservation",
    ("list", "booked booked any"): "confirm_reservation",
    ("cancel", "booked"): "cancel_reservation",
    ("hello", "idle booked"): "greeting",
    ("thanks", "idle booked"): "thank_you goodbye",
    ("help", _ANY): "what_can_i_ask_you",
    ("bot", _ANY): """are_you_a_bot what_is_your_name who_made_you who_do_you_work_for
        how_old_are_you where_are_you_from""",
    ("chat", _ANY): "what_are_your_hobbies do_you_have_pets tell_joke meaning_of_life fun_fact",
}
ACTS = {intent: meant for meant, intents in _OURS.items() for intent in intents.split()}
# Said to a restaurant, these could be questions for it, so they teach nothing.
AMBIGUOUS = """accept_reservations how_busy restaurant_reviews restaurant_suggestion meal_suggestion
    nutrition_info calories ingredients_list ingredient_substitution directions distance find_phone
    lost_luggage report_lost_card current_location book_hotel uber order change_user_name user_name
    calendar calendar_update make_call"""


def examples(folder: Path, rng: random.Random) -> Iterator[Example]:
    items = json.loads(gzip.decompress((folder / "clinc150-train.json.gz").read_bytes()))
    for index, (text, intent) in enumerate(items):
        if index % HELD_OUT == 0 or intent in AMBIGUOUS.split():
            continue
        if intent in ACTS:
            act, situations = ACTS[intent]
            for situation in rng.choices(situations.split(), k=REPEATS):
                yield Example(text, cue_for(situation, rng), act, None)
        elif rng.random() < OFF_TOPIC_SHARE:
            yield Example(text, cue_for("any", rng), "offtopic", None)
