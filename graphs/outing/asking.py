"""Recognises a plain request for an outing. When in doubt, it is not one."""

import re

_NEARBY = (
    r"(?-x:near ?by|near (?:you|there|here|the restaurant)|(?:a)?round (?:here|there)|close by"
    r"|in the (?:area|neighbou?rhood)|locally|beforehand|afterwards?"
    r"|(?:before|after) (?:(?:our|my|the) )?(?:dinner|lunch|brunch|supper|meal|booking"
    r"|reservation|table|we eat|eating))"
)
_ASKS = re.compile(
    rf"""\b(?:
      (?:what|where)(?:'?s|\ is|\ else)?\ (?:(?:can|could|should|shall)\ (?:we|i)|(?:there\ )?to)
        \ (?:do|see|go|visit)\b[^.?!]{{0,30}}?\b{_NEARBY}
    | what(?:'?s|\ is)\ there\ to\ (?:do|see)
    | (?:things?|stuff|something|anything|somewhere|anywhere|places?)(?:\ \w+){{0,2}}
        \ (?:to|(?:we|i)\ (?:can|could))\ (?:do|see|visit|go)\b[^.?!]{{0,30}}?\b{_NEARBY}
    | (?:things|places|sights)\ to\ (?:do|see|visit)(?=\ *(?:[?,]|$|on\b|to(?:day|morrow)))
    | (?:worth\ (?:seeing|visiting|a\ visit)|sights|attractions|activities)\ {_NEARBY}
    | (?:plan|suggest|recommend)\ (?:(?:me|us)\ )?(?:an?|our|my|the|some)\ (?:\w+\ )?
        (?:outing|day\ out|half[ -]day|sightseeing|walk(?![ -]in)|activities)
    | (?:^|(?<=please\ )|(?<=you\ )|(?<=us\ )|(?<=me\ ))plan\ (?:our|my)\ (?:day|morning|afternoon)
    | (?:an?|suggested)\ itinerary
    | (?:kill|spend|pass|fill)\ (?:\w+\ ){{0,3}}(?:time|hours?|afternoon|morning)\ {_NEARBY}
    | (?:time|hours?)\ to\ kill
    )\b""",
    re.VERBOSE,
)
# A message that also books, changes or cancels is the desk's first.
_BOOKS = re.compile(
    r"\b(?:book|reserve|cancel\w*|reschedule|move|change|confirm|(?:a|another) table|allerg\w+"
    r"|park (?:the|our|my)|parking|toilet|smoke|(?:need|have) to do)\b"
)


def asks_for_outing(text: str) -> bool:
    plain = text.lower().replace("’", "'")
    return bool(_ASKS.search(plain)) and not _BOOKS.search(plain)
