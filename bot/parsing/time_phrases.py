"""Times and lengths of time: "half six", "645", "45 min later", "an hour either way"."""

import re
from datetime import time

from bot.parsing import clock
from bot.parsing.spelling import LONGEST_PHRASE, OTHER_QUANTITY, changed, changes, plain, vocabulary

HOUR, NOON, DAY = 60, 12 * 60, 24 * 60

_FILLER = frozenset(
    vocabulary(""", at about ish oclock sharp by for the this on dot please like say maybe exactly
    prompt promptly precisely circa""")
)
# The minutes of the day that each word allows. The night runs on past midnight.
_PERIODS = {
    word: range(start * HOUR, end * HOUR)
    for words, start, end in [
        ("morning breakfast", 0, 12),
        ("brunch", 6, 18),
        ("afternoon", 12, 24),
        ("lunch lunchtime", 8, 20),
        ("evening dinner dinnertime supper suppertime teatime", 13, 25),
        ("night nighttime tonight", 16, 28),
    ]
    for word in words.split()
}
_PERIOD = re.compile(rf"(?:\bin )?(?:\b(?:early|late) )?\b({'|'.join(_PERIODS)})(?: time)?\b")
# A meal only suggests an hour, but "7pm in the morning" contradicts itself.
_BINDING = "morning", "afternoon", "evening", "night", "tonight"
# What punctuation says, before `plain` loses it.
_AS_TYPED = changes(
    (r"(?<![\d,:.])(\d\d?)(?:,| : ?|: )(?!1[012]\b|1[012][ap])([0-5]\d)(?!\d)", r"\1:\2"),
    (r"(?<=[\dm.])(?: ?[–—] ?| - ?|- )(?=\d)|(?<=m)-(?=\d)", " or "),
    # In figures, "5 to 7pm" is as likely two hours as five minutes.
    (r"^(5(?= to [6-9])|10(?= to 1[12])) to (\d+ ?[ap]m)", r"\1 or \1 minute to \2 or \2"),
)
_SYNONYMS = changes(
    (r"\bmid (day|night)\b", r"mid\1"),
    (r"^(?:in )?mid ?morning$", "10 am"),
    (r"^(?:in )?mid ?afternoon$", "2 pm"),
    (r"\b(?:midday|high noon|noon ?time)\b", "noon"),
    (r" (?:or so|or thereabouts|(?:local|your) time)$", ""),
    (r"\bin ([ap]m)$", r"\1"),
    (r"(?<=\d )[o0] (?=\d\b)", "oh "),
    (r"^(?:oh|0) (?=\d (?:\d\d|hundred))", ""),
    (r"^(\d\d?) and (?:a )?(half|quarter)(?= [ap]m$|$)", r"\2 past \1"),
    (r"(?<=hour) later than|(?<=minute) later than", " after"),
    (r"(?:(?<=hour)|(?<=minute)) (?:earlier than|ahead of|prior to)", " before"),
    (r"^24[:.]?00$", "midnight"),
)
# Without its "at" or its comma, "6 at 10" would read as ten past six.
_TWO_FIGURES = re.compile(r"\d\s*(?:at|@|for|on)\s*\d|\d,\s*1[012](?!\d)")
_CLOCK = re.compile(
    r"(?P<hour>\d\d?)(?:(?:[:;.-]| (?:hour |oh 0?)?)?(?P<minute>\d\d|(?<=oh )\d)(?::00)?)?"
    r"(?: hour| hundred(?: hour)?)?(?: (?P<half>[ap])m?)?"
)
_BY_NAME = re.compile(r"(noon|midnight) ([\d:.]+(?: [ap]m)?)|(12\S*(?: [ap]m)?) (noon|midnight)")
_LENGTH = re.compile(
    r"(?:(?P<hours>\d{1,2}(?:\.\d\d?)?) hour(?: and)? ?)?(?:(?P<minutes>\d{1,4})(?: minute| m)?)?"
)
_FRACTIONS = (
    (r"\ban?\b", "1"),
    (r"(?:1 )?couple(?: of)?", "2"),
    (r"(\d+) (?:and 1 half hour|hour and 1 half)", r"\1 hour 30"),
    (r"^hour and 1 half", "90"),
    (r"3 quarter(?:(?: of)?(?: 1)? hour)?", "45"),
    (r"(?:1 )?quarter(?:(?: of)?(?: 1)? hour)?", "15"),
    (r"(?:(?:1 )?half|1/2)(?:(?: of)?(?: 1)? hour)?", "30"),
    (r"^hour$", "1 hour"),
)


def minutes(phrase: str) -> int | None:
    """A length of time. A bare number is minutes."""
    return _length(plain(phrase, _FILLER))


def times(phrase: str, *, current: time | None = None, now: time | None = None) -> list[time]:
    """The times that a phrase could mean. `current` is the time that it may be changing."""
    if len(phrase) > LONGEST_PHRASE or _TWO_FIGURES.search(phrase) or OTHER_QUANTITY.search(phrase):
        return []
    text = changed(plain(changed(phrase.lower().strip(), _AS_TYPED), _FILLER), _SYNONYMS)
    found = _relative(text, current, now) or _alternatives(text)
    return sorted({time(*divmod(minute % DAY, HOUR)) for minute in found})


def window(phrase: str, at: time) -> tuple[int, int] | None:
    """How many minutes before and after `at` would also do."""
    text = plain(phrase, _FILLER | {"up", "give", "within", "is", "fine", "ok"})
    if re.fullmatch(r"(any ?time|whenever|all (day|night|evening))( \w+)?", text):
        return NOON, NOON
    if found := re.fullmatch(
        r"(?:between |from )?(\w.*?)(?: and | to | until |-)(.+)", text.removeprefix("any time ")
    ):
        first, last = _gap(found[1], at), _gap(found[2], at)
        if first is not None and last is not None:
            return (max(-first, 0), max(last, 0)) if first <= last else None
    if found := re.fullmatch(r"(?:any ?time )?(after|from|until|before|no later than) (.+)", text):
        if (gap := _gap(found[2], at)) is None:
            return None
        return (max(-gap, 0), NOON) if found[1] in ("after", "from") else (NOON, max(gap, 0))
    both = r"either (?:way|side)|each way|(?:earlier|before) or (?:later|after)|or take|or so"
    found = re.fullmatch(
        rf"(?:to |or take |plus (?:or )?minus |plus )?(.+?)"
        rf"(?: (?:{both}|(later|after)|(earlier|before|sooner)))?",
        text,
    )
    if not found or (length := _length(found[1])) is None:
        return None
    return 0 if found[2] else length, 0 if found[3] else length


def _length(text: str) -> int | None:
    for pattern, plainly in _FRACTIONS:
        text = re.sub(pattern, plainly, text)
    if not (text and (found := _LENGTH.fullmatch(text))):
        return None
    return round(float(found["hours"] or 0) * HOUR) + int(found["minutes"] or 0)


def _of_day(at: time) -> int:
    return at.hour * HOUR + at.minute


def _gap(text: str, at: time) -> int | None:
    """Minutes from `at` to the nearest reading of a time."""
    gaps = [(minute - _of_day(at) + NOON) % DAY - NOON for minute in _alternatives(text)]
    return min(gaps, key=abs, default=None)


def _relative(text: str, current: time | None, now: time | None) -> list[int]:
    if current and text in ("same", "same time"):
        return [_of_day(current)]
    if now and text in ("now", "right now"):
        return [_of_day(now)]
    for pattern, start, way in (
        (r"(.+) (?:later|after)(?: that)?", current, 1),
        (r"(.+) (?:earlier|sooner|before)(?: that)?", current, -1),
        (r"in (.+?)(?: time| from now)?", now, 1),
        (r"(.+) from now", now, 1),
    ):
        if start and (found := re.fullmatch(pattern, text)) and (step := _length(found[1])):
            return [_of_day(start) + way * step] if step <= NOON else []
    return []


def _alternatives(text: str) -> list[int]:
    """Every reading of "7 or 8 in the evening": a period or a "pm" holds for them all."""
    named = _PERIOD.findall(text)
    periods = [_PERIODS[word] for word in named]
    binding = [_PERIODS[word] for word in named if word in _BINDING]
    text = " ".join(_PERIOD.sub("", text).split())
    text = re.sub(r"^(?:between|from) (.+) (?:and|to|until) ", r"\1 or ", text)
    text = text.removeprefix("either ")
    if " or " not in text and not _readings(text) and re.search(r"[ap]m\b|:|noon|midnight", text):
        text = re.sub(r" (?:to|until) ", " or ", text, count=1)  # a span: either end may be meant
    options = [_readings(option) for option in re.split(r" or |/|-(?=\d\d?:|\d\b|1[012]\b)", text)]
    if not all(options):
        return []
    if len(options[-1]) == 1 and len(options) > 1:
        periods.append(range(options[-1][0] - NOON // 2, options[-1][0] + NOON // 2))
    if len(options) > 1:
        binding = []  # "noon or 7 in the evening"
    kept = [
        [at for at in readings if _within(at, periods if len(readings) > 1 else binding)]
        for readings in options
    ]
    # One of two choices must not pass for the only one.
    return [minute for readings in kept for minute in readings] if all(kept) else []


def _within(minute: int, periods: list[range]) -> bool:
    return all(minute % DAY in period or minute + DAY in period for period in periods)


def _readings(text: str) -> list[int]:
    if (word := re.sub(r"^12(?::00)? ", "", text)) in clock.NAMED:
        return [_of_day(clock.NAMED[word])]
    if found := _BY_NAME.fullmatch(text):
        start = (_of_day(clock.NAMED[found[1] or found[4]]) - HOUR) % DAY
        near = [range(start, start + 2 * HOUR + 1)]
        return [minute for minute in _readings(found[2] or found[3]) if _within(minute, near)]
    if found := re.fullmatch(r"(.+?) (?:(past|after)|to|before|until|of) (.+)", text):
        step = _length(found[1])
        # "6 to 7" is a span of hours, not six minutes to seven.
        if not step or (found[1].isdigit() and not found[2] and (step % 5 or step > 25)):
            return []
        return [minute + (step if found[2] else -step) for minute in _readings(found[3])]
    if found := re.fullmatch(r"half (\d\d?(?: [ap]m)?)", text):
        return [minute + 30 for minute in _readings(found[1])]
    if not (found := _CLOCK.fullmatch(re.sub(r"^(\d)(\d\d)\b", r"\1:\2", text))):
        return []
    times = clock.readings(int(found["hour"]), int(found["minute"] or 0), found["half"])
    return sorted(map(_of_day, times))
