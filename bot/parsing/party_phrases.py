"""Party sizes: "4", "two couples", "me, my wife and our 2 kids", "one more is coming"."""

import re

from bot.parsing.numbers import words_as_figures
from bot.parsing.spelling import LONGEST_PHRASE, plain, vocabulary

SPEAKER = frozenset(vocabulary("me i myself im moi self"))
ONE = frozenset(
    vocabulary("""wife husband partner spouse hubby wifey missus girlfriend boyfriend gf bf fiance
    fiancee fiancé fiancée date mom mum mother mama dad father papa parent son daughter kid child
    baby toddler infant newborn teen teenager boy girl brother sister bro sis sibling aunt auntie
    uncle niece nephew cousin grandma grandpa granny gran nan nana grandad granddad grandmother
    grandfather grandson granddaughter grandchild stepson stepdaughter stepmom stepdad friend
    buddy pal mate bestie bff roommate roomie flatmate housemate neighbor neighbour colleague
    coworker boss manager client assistant guest adult senior man woman lady gentleman guy other
    someone somebody mil fil sil bil nanny carer associate student diner companion bride
    groom visitor investor director teacher coach player""")
)
SEVERAL = frozenset(
    vocabulary("""people children men women ladies gentlemen babies buddies folks kiddos grandkids
    grandchildren grownups seats covers heads places spots us them ones individuals members
    attendees employees customers lads gals dudes souls mouths humans relatives staff""")
) | {f"{word}s" for word in ONE}
SETS = {"couple": 2, "couples": 2, "pair": 2, "pairs": 2, "duo": 2, "trio": 3, "dozen": 12}
KNOWN_SIZE = {"parents": 2, "grandparents": 2, "inlaws": 2, "twins": 2, "triplets": 3, "both": 2}
UNSEATED = frozenset(vocabulary("dog dogs puppy highchair highchairs stroller pram buggy"))
_UNCOUNTED = frozenset(
    vocabulary("""family team group crew gang squad club class office some few several many lots
    everyone everybody whoever anyone maybe or not no co company more rest all bunch fam than
    hour minute day week month table booth cake wheelchair lot usual crowd clan
    under over least most possibly probably minus without except nobody if but th pm am to""")
)
UNITS = frozenset(
    vocabulary("""dollars bucks pounds quid euros percent miles km blocks degrees candles bottles
    drinks courses stars""")
)
_THINGS = UNITS | frozenset(
    vocabulary("tables bookings reservations families groups teams cars times years nights")
)
_OWNERS = frozenset(vocabulary("my our his her their the your"))
_FILLER = frozenset(
    vocabulary("""just only about exactly for table party size total in altogether please of
    little best old older younger young small big lovely new good close grown up ups work teenage
    lil ol elderly hungry be will is are it its there theres each now so then also too""")
)
_SYNONYMS = (
    (r"\b(?:other|better) half\b|\bsignificant other\b", "partner"),
    (r"\b(?:mrs?|ms|miss|dr) (?!and )[a-z]+(?= (?:and|plus|with) )", "a guest"),
    (r"^(adults|grownups) (\d+) (?:, )?(children|kids) (\d+)$", r"\2 \1 and \4 \3"),
    (r"^(?:people|guests|covers) (\d+)$", r"\1"),
    (r"\bco (worker)", r"co\1"),
    (r"\b(\w+) law\b", r"\1"),
    (r"\blaws\b", "inlaws"),
    (r"\bhigh (chair)", r"high\1"),
    (r"\banother\b", "a"),
    (r"\baddition to\b|\bbesides\b", "and"),
    (r"\b(?:from|on|in) (?:my|our|the|their) \w+(?: office| club| team| class)?|\bfrom \w+", ""),
    (r"\b(my|a) plus 1\b", r"\1 guest"),
    (r"\b(?:a )?double date\b", "2 couples"),
    (r"\b(?:a )?triple date\b", "3 couples"),
    (r"\bhalf an? dozen\b", "6"),
    (r"\b(?:an? )?(?:group|family|team|crew) (?=\d)|\b(?:an? )?x (?=\d)|(?<=\d) (?:x|p|top)\b", ""),
    (r"\b(?:an? )?\d+ (?:year|yr|month)s?\b|\b(?:an? )?\d+ yo\b", "kid"),
    (r"\b(?:solo|alone|single|by myself|on my own)\b", "me"),
    (r"\bme[ ,]+myself and i\b|\bme (?:me|myself|diner)\b|^(?:me|myself) , 1 people$", "me"),
    (r"^1 (?:me|myself)$", "me"),
    (r" (?:including|incl|counting) me(?= plus )", ""),
    (r"\b(?:as well as|(?:along|together) with|plus|accompany)\b|,", "and"),
)
_GROUPS_OF = re.compile(r"\b(\d+) (?:families|groups|tables|teams|parties|lots) of (\d+)")
_MORE = r"more|extra|add|adding|another|additional|join|joins|joining|(?:is |are )?coming too"
_FEWER = (
    r"fewer|less|minus|remove|down|lost|drop(?:ped|ping|s)?(?: out)?|bailed|cancell?ed|"
    r"(?:pulled|backed) out|(?:cant|cannot|wont) (?:come|make it|make)|(?:isnt|arent|not) coming"
)


def party(phrase: str, *, current: int | None = None) -> int | None:
    """How many are coming. `current` is the number that the phrase may be changing."""
    if "hundred" in phrase[:LONGEST_PHRASE].lower():  # `plain` leaves it, for "nineteen hundred"
        phrase = words_as_figures(phrase)
    text = re.sub(r"\b(and|plus) another(?= \w)", r"\1 a", plain(phrase))  # a list, not a step
    if text == "same number":
        return current
    if SPEAKER.isdisjoint(text.split()) or text == "myself more":
        for way, pattern in (-1, _FEWER), (1, rf"{_MORE}|^plus"):
            rest, found = re.subn(rf"\b(?:{pattern})\b", " ", text)
            if found:
                step = _count(re.sub(r"\b(?:coming|by|us|have|has|we|were)\b", "", rest), step=True)
                size = current + way * step if current and step else 0
                return size if size > 0 else None
    return _count(re.sub(r"\bmore\b|\bcoming\b", "", text)) or None


def _count(text: str, *, step: bool = False) -> int | None:
    if re.search(r"\d.* , \d+$", text):
        return None  # the 8 of "4 generations, 8" may be the total
    text = _GROUPS_OF.sub(lambda found: str(int(found[1]) * int(found[2])), text)
    text = " ".join(word for word in text.split() if word not in _FILLER)
    for pattern, synonym in _SYNONYMS:
        text = re.sub(pattern, synonym, text)
    text = re.sub(r"\b(?:not (?:including|counting)|excluding)\b", "and", text)
    text, *included = re.split(r" (?:including|includes|incl|counting) ", text)
    if included and not re.search(r"\d", text):
        return None
    words = text.split()
    if words[:1] == ["with"] and SPEAKER.isdisjoint(words):
        words.insert(0, "me")
    if step and words == ["people"]:  # "another person"
        return 1
    groups = _groups(words)
    sizes = [_size(group, named=len(groups) > 1) for group in groups]
    counted = [size for size in sizes if size is not None]
    if not counted or len(counted) < len(sizes):
        return None
    # "4 people, 3 adults and a baby" gives the total and then its parts.
    if groups[0][-1] in ("people", "us") and len(counted) > 2 and counted[0] == sum(counted[1:]):
        return counted[0]
    if len(groups) > 1 and any(group[-1].isdecimal() for group in groups) and "and" not in words:
        return None  # the 8 of "4 people 8" may be anything
    return sum(counted)


def _groups(words: list[str]) -> list[list[str]]:
    """Split a list of guests, which in chat often has no commas: "me my sister 2 kids"."""
    groups: list[list[str]] = [[]]
    for word in words:
        last = groups[-1][-1] if groups[-1] else ""
        opens = word in _OWNERS or word in SPEAKER or word.isdecimal() or word in ("a", "an")
        closed = bool(last) and last not in _OWNERS and last not in ("a", "an", "both")
        if word in ("and", "with"):
            groups.append([])
        elif last in SPEAKER or (opens and closed and not (last.isdecimal() and word in _OWNERS)):
            groups.append([word])
        else:
            groups[-1].append(word)
    return [group for group in groups if group]


def _size(group: list[str], *, named: bool) -> int | None:
    """The heads in one item of a list. Where `named`, a word that we don't know is a guest."""
    numbers = [int(word) for word in group if word.isdecimal()]
    nouns = [w for w in group if not (w.isdecimal() or w in _OWNERS or w in ("a", "an"))]
    if len(numbers) > 1 or len(nouns) > 2 or not all(map(str.isalpha, nouns)):
        return None
    if not _UNCOUNTED.isdisjoint(nouns):
        return None
    number = numbers[0] if numbers else None
    if not nouns:
        return number
    head = nouns[-1]
    if head in UNSEATED:
        return 0
    if nouns[0] in SETS:
        return None if nouns[0].endswith("s") and not number else SETS[nouns[0]] * (number or 1)
    if number is not None:
        people = head in ONE or head in SEVERAL or head in KNOWN_SIZE
        return number if people or (head.endswith("s") and head not in _THINGS) else None
    if size := KNOWN_SIZE.get(head, KNOWN_SIZE.get(nouns[0], 2 * (nouns[0] == "twin"))):
        return size
    if head in SEVERAL:
        return 1 if group[-2:] == ["a", "people"] else None
    if head in ONE or head in SPEAKER or nouns[0] in ONE:
        return 1 if len(nouns) == 1 or head in ONE or nouns[0] in ONE else None
    return 1 if named and (group == [head] or (nouns == [head] and head[-1] != "s")) else None
