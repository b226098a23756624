"""Days: "sat", "3/19", "the 3rd of May", "a week on Friday", "the Sunday after Easter"."""

import re
from datetime import date
from string import ascii_lowercase

from bot.parsing.calendar import ABBREVIATIONS, MONTHS, WEEKDAYS, YEARS
from bot.parsing.day_rules import RULES
from bot.parsing.day_rules.outlook import Outlook
from bot.parsing.holidays import names
from bot.parsing.spelling import LONGEST_PHRASE, OTHER_QUANTITY, changed, changes, plain, vocabulary

_MOST_HOLIDAYS = 4
_MOST_LINKS = 6  # each "after" or "week" may multiply the readings

_FILLER = frozenset(vocabulary(", on the of for at by about please date"))
_PART_OF_DAY = r"(?:morning|afternoon|evening|night|(?:lunch|dinner)(?: ?time)?|brunch|breakfast)"
_WEEKDAY = f"(?:{'|'.join(WEEKDAYS)})"
_LISTED = rf"\d\d?(?: th)?|{_WEEKDAY}"
_TYPED_MONTH = rf"(?:{'|'.join(m for m in ABBREVIATIONS if ABBREVIATIONS[m] in MONTHS)})[a-z]*"
_TYPED_WEEKDAY = rf"\b(?:{'|'.join(name[:3] for name in WEEKDAYS)})[a-z]*"
_ORDINAL = r"\d\d?(?:st|nd|rd|th)?"

# What punctuation and spelling say, before `plain` loses it.
_AS_TYPED = changes(
    (r"(?<=\d) ?[/\\] ?(?=\d)", "/"),
    (r"\b(\d\d?) ?([.-]) ?(\d\d?) ?\2 ?(\d{4})\b", r"\1/\3/\4"),
    (rf"\b(\d\d?([-/.]){_TYPED_MONTH}\2|{_TYPED_MONTH}([-/.])\d\d?\3)(\d\d)$", r"\1 20\4"),
    (r"(?<=[a-z\d,]) ['’](\d\d)$", r" 20\1"),
    (rf"(?<![\d/-])({_ORDINAL}) ?[-–] ?({_ORDINAL} (?:of )?{_TYPED_MONTH})", r"\1 to \2"),
    (rf"({_TYPED_MONTH}\.? {_ORDINAL}) ?[-–] ?({_ORDINAL})\b", r"\1 to \2"),
    (rf"(?<![\d/-])({_ORDINAL})/({_ORDINAL} (?:of )?{_TYPED_MONTH})", r"\1 or \2"),
    (r"^(?:on )?(?:the )?eve of\b", "day before"),
    (rf"^(\d{{4}})[-/.](\d\d?)[-/.]({_TYPED_MONTH})$", r"\2 \3 \1"),
    (rf"^(\d\d?)[-/.](\d{{4}})[-/.]({_TYPED_MONTH})$", r"\1 \3 \2"),
    (rf"^({_TYPED_MONTH})[-/.](\d{{4}})[-/.](\d\d?)$", r"\3 \1 \2"),
    (rf"({_TYPED_WEEKDAY}) ?/ ?(?={_TYPED_WEEKDAY})", r"\1 or "),
    (rf"({_TYPED_WEEKDAY}) ?[-–] ?(?={_TYPED_WEEKDAY})", r"\1 to "),
    (rf"(?<=\w) (?={_WEEKDAY}s (?:before|after)\b)", " th "),  # "2 Sundays" is the second
    (r"\bw/c\b", "week commencing"),
    (r"\btwenty[ -](?=twenty|(?:six|seven|eigh|nine)teen)(?=[a-z]+(?:[ -][a-z]+)?$)", "2000 plus "),
)
# What the small words say, before they are dropped.
_WITH_FILLER = changes(
    (r"\b(?:2000 plus|2 thousand(?: and)?) (\d\d)\b", r"20\1"),
    (r".*[^,] (?:, )?(?:for|at) \d\d?$", ""),  # "April for 4" ends with a party, not a date
    (r"\bweek of\b", "week containing"),
    (r"\bweek (?:beginning|starting)\b", "week commencing"),
    (rf"\b({_LISTED}) , (?=(?:the )?(?:{_LISTED}) (?:, )?or )", r"\1 or "),
)
_SYNONYMS = changes(
    (rf"\b(?:early|late) (?:in )?(?={_PART_OF_DAY}|today|tonight|tomorrow|this |{_WEEKDAY})", ""),
    (r"^day (?=\d)", ""),
    (r"\blast night\b", "yesterday"),
    (r"\bovermorrow\b", "day after tomorrow"),
    (rf"\b(?:later )?(?:tonight|today|this {_PART_OF_DAY})\b", "today"),
    (
        rf"^\d+ in {_PART_OF_DAY}$|^(?:in )?{_PART_OF_DAY} \d+$",
        "",
    ),  # an hour, not a day of the month
    (r"^(\d+ |an? )?(?:nights?|evening)(?= before| after| from)", r"\1day"),
    (r"^(next|following|previous|same|that) (?:night|evening)$", r"\1 day"),
    (rf" (?:in )?{_PART_OF_DAY}\b|^(?:in )?{_PART_OF_DAY} ", ""),
    (r"\b(?:this )?(?:up)?coming\b", "coming"),
    (r"\b(?:this )?past\b|\bfinal\b", "last"),
    (r"\bcurrent\b", "this"),
    (r"\bpenultimate\b|\b(?:2 th|next) to last\b", "2 th last"),
    (r"\b(?:prior to|ahead|preceding)(?= )(?! \w+day$)", "before"),
    (r"(day|week|weekend) following(?= )(?! week)", r"\1 after"),
    (r"\b(?:business|working|work) day\b|\b(?:week|work)days?\b", "workday"),
    (r"\b(?:years|yrs?)\b", "year"),
    (r"\ban? (?=day|week|month|year|fortnight|couple|hour|half|minute)", "1 "),
    (r"\b(?:1 )?couple\b", "2"),
    (r"\b(?:1 )?fortnights?\b", "2 week"),
)


def days(
    phrase: str, today: date, *, day_first: bool, current: date | None = None, country: str = ""
) -> list[date]:
    """The days that a phrase could mean. `current` is the day that it may be changing.

    `country`, such as "GB", says whose holidays are meant.
    """
    if len(phrase) > LONGEST_PHRASE or OTHER_QUANTITY.search(phrase):
        return []
    holidays = names.find(phrase, country)
    if len(holidays) > _MOST_HOLIDAYS:
        return []
    for letter, (start, end, _) in reversed(list(zip(ascii_lowercase, holidays, strict=False))):
        phrase = f"{phrase[:start]}holiday{letter}{phrase[end:]}"
    text = _respelt(phrase)
    if len(re.findall(r"\b(?:before|after|from|week(?:end)?)\b", text)) > _MOST_LINKS:
        return []
    now = Outlook(RULES, today, today, day_first, current, country, [h.name for h in holidays])
    try:
        found = now.read(text)
    except OverflowError:
        return []
    return sorted(set(found)) if all(day.year in YEARS for day in found) else []


def names_today(phrase: str) -> bool:
    """After midnight, such a phrase may mean the service that is still running."""
    return bool(re.search(r"\b(?:today|tonight|this evening)\b", plain(phrase)))


def _respelt(phrase: str) -> str:
    text = changed(plain(changed(phrase.lower().strip(), _AS_TYPED)), _WITH_FILLER)
    return changed(" ".join(word for word in text.split() if word not in _FILLER), _SYNONYMS)
