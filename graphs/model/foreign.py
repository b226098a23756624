"""Days in the commonest other languages. A small model points at one but can't translate it."""

import re
from difflib import get_close_matches

from bot.parsing.calendar import WEEKDAYS

ENGLISH = "today", "tomorrow", *WEEKDAYS
DAYS = {
    word: english
    for language in (
        "hoje amanhã segunda terça quarta quinta sexta sábado domingo",
        "hoy mañana lunes martes miércoles jueves viernes sábado domingo",
        "aujourd'hui demain lundi mardi mercredi jeudi vendredi samedi dimanche",
        "oggi domani lunedì martedì mercoledì giovedì venerdì sabato domenica",
        "heute morgen montag dienstag mittwoch donnerstag freitag samstag sonntag",
    )
    for word, english in zip(language.split(), ENGLISH, strict=True)
}
# "Pasado mañana" and "de la mañana" are not tomorrow, and the next Friday may not be this one.
QUALIFIED = re.compile(r"depois|pasado|apr[eè]s|dopo|la mañana|pr[oó]xim|prochain|prossim|nächst")


def day_in(text: str, said: str) -> str:
    """The English for a message's one foreign day, if that is what the model tried to copy."""
    days = DAYS.keys() & re.findall(r"[\w']+", text.casefold())
    if len(days) != 1 or QUALIFIED.search(text.casefold()):
        return ""
    word = days.pop()
    return DAYS[word] if get_close_matches(word, said.casefold().split()) else ""
