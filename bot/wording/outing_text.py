"""An itinerary, and why there is none."""

import re
from collections.abc import Sequence
from datetime import datetime

from bot.domain.outing import SHORTEST, Relaxed, Stop, Tastes, Window, cost
from bot.domain.weather import Forecast, Gap, Sky
from bot.wording.formatter import Formatter, series

SKY: dict[Sky, str] = {
    "clear": "Clear skies are",
    "cloudy": "Cloud is",
    "fog": "Fog is",
    "rain": "Rain is",
    "sleet": "Sleet is",
    "snow": "Snow is",
    "storm": "A storm is",
}
NO_FORECAST: dict[Gap, str] = {
    "unavailable": "I can't reach the weather service just now, so this ignores the weather.",
    "too_far": "That day is beyond the forecast, so this ignores the weather.",
    "no_position": "I have no forecast for here, so this ignores the weather.",
}
NO_PLACES = "I don't have a list of places nearby, so I can't plan an outing. Our staff can help."
NO_TIME = "There isn't enough of that day left for an outing. Name another and I'll plan one."
TOO_SOON = "There isn't time for an outing before your table, so I looked at afterwards."

# All that a model may say. None of it can name a place, a time, a price or the weather.
GREETING_WORDS = """a ahead all an and be cheerful company day delighted delightful easy enjoy
    enjoyable explore exploring for fun gentle glad good great happy have here here's hope i idea
    ideas is it it's just little lovely made make memorable nice of out outing perfect plan pleasant
    pleasure relaxed relaxing some special that the this time to together treat we what will wishing
    with wonderful you you'll your"""
GREETING_PROMPT = (
    "You are a restaurant's host, handing a guest a plan for an outing. Write one short, warm "
    f"opening sentence and nothing else. Use only these words: {' '.join(GREETING_WORDS.split())}"
)


def is_only_a_greeting(text: str) -> bool:
    words = re.findall(r"[^ ,.!]+", text.lower().replace("’", "'"))
    return 0 < len(words) <= 25 and set(words) <= set(GREETING_WORDS.split())


def weather(sky: Forecast | Gap) -> str:
    if isinstance(sky, str):
        return NO_FORECAST[sky]
    shelter = ", so I looked only indoors" if sky.wet else ""
    return f"{SKY[sky.sky]} forecast, about {sky.celsius}°C{shelter}. ({sky.credit})"


def nothing_fits(fmt: Formatter, free: Window) -> str:
    return (
        f"Nothing on our list of places fits between {_time(fmt, free, free.starts)} and "
        f"{_time(fmt, free, free.ends)} on {fmt.day(free.day)}."
    )


def compromise(fmt: Formatter, tastes: Tastes, relaxed: Sequence[Relaxed]) -> str:
    wishes: dict[Relaxed, str] = {
        "setting": f"your wish to be {'indoors' if tastes.indoors else 'outdoors'}",
        "budget": f"your budget ({_price(fmt, tastes.budget or 0)})",
        "dislikes": "your list of things to avoid",
    }
    return f"Nothing met every wish, so I relaxed {series(wishes[wish] for wish in relaxed)}."


def itinerary(fmt: Formatter, free: Window, stops: Sequence[Stop], meal: datetime | None) -> str:
    venue = fmt.house.venue
    around = f", {free.side} your table at {fmt.time(meal)}" if meal else ""
    lines = [f"An outing for {fmt.day(free.day)}{around}:"]
    for stop in stops:
        place = stop.place
        about = f"{place.kind}, {'indoors' if place.indoors else 'outdoors'}"
        line = (
            f"{_time(fmt, free, stop.arrives)}–{_time(fmt, free, stop.leaves)} "
            f"{place.name} ({about}, {_price(fmt, place.price)})"
        )
        beside_venue = stop is stops[0 if free.side == "after" else -1]
        guessed = beside_venue and None in (venue.latitude, venue.longitude)
        walk = f"allow {stop.walk} min to walk" if guessed else f"{stop.walk} min walk"
        lines.append(
            f"• {line}, {walk} there" if free.side == "after" else f"• {line}, then {walk}"
        )
    if free.side != "after":
        ends = fmt.time(meal) if meal else _time(fmt, free, free.ends)
        back = stops[-1].leaves + stops[-1].walk
        if meal and free.ends - back >= SHORTEST:
            lines.append(f"• {_time(fmt, free, back)} Free time")
        lines.append(f"• {ends} {'Your table' if meal else 'Finish'} at {venue.name}")
    total = cost(stop.place for stop in stops)
    price = f"About {_price(fmt, total)} a person" if total else "All free"
    return "\n".join([*lines, f"{price}. Opening times can change, so do check."])


def _time(fmt: Formatter, free: Window, minute: int) -> str:
    return fmt.time(free.wall(minute).time())


def _price(fmt: Formatter, amount: float) -> str:
    from babel.numbers import get_currency_symbol

    sign = get_currency_symbol(fmt.house.venue.currency, "en")
    figure = f"{amount:,.2f}".removesuffix(".00")
    return f"{sign}{' ' if sign.isalpha() else ''}{figure}" if amount else "free"
