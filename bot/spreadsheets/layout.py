"""Which of a sheet's columns is which. Between two that could both be, it never guesses."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress

from bot.domain.booking import Status
from bot.parsing.spelling import folded
from bot.spreadsheets import columns
from bot.spreadsheets.columns import LOOSE, NOTES, Meaning, meaning, words_of
from bot.spreadsheets.evidence import Evidence
from bot.spreadsheets.writing import COLUMNS
from bot.wording.import_text import RivalColumns

MAPPED = -1  # the rank of a heading that the owner has named
SEVERAL = (*NOTES, "children", "cancelled", "no_show", "ignore")  # every such column is read
KEPT = columns.NEED.column, columns.OTHER.column
# From this rank on, a name is too bare to rule out a heading that speaks of the meal.
BARE = {"date": meaning("date").rank, "time": meaning("time").rank, "party": meaning("adults").rank}
ADULTS = re.compile(r"adult|erwachsene")
EVERYONE = re.compile(r"total|covers|couverts|coperti|size|pax|party|incl")

Mapped = Sequence[tuple[str, str]]  # our column, and the file's heading or its number
Claims = dict[str, dict[int, Meaning]]  # for each of our columns, the places that may be it


def places_named(name: str, headings: Sequence[str]) -> list[int]:
    for same in str.strip, folded:
        if found := [p for p, heading in enumerate(headings) if same(heading) == same(name) != ""]:
            return found
    with suppress(ValueError):
        if 0 < int(name) <= len(headings):
            return [int(name) - 1]
    return []


def claims_of(headings: Sequence[str], mapped: Mapped) -> Claims:
    claims: Claims = defaultdict(dict)
    for column, name in mapped:
        for place in places_named(name, headings):
            claims[column][place] = Meaning(column, MAPPED)
    taken, settled = set().union(*claims.values()), claims.keys() - set(SEVERAL)
    if "adults" in settled:
        claims["party"] |= claims["adults"]
        settled.add("party")
    for place, found in enumerate(map(meaning, headings)):
        if place not in taken and found.column not in settled:
            claims[found.column][place] = found
    return claims


def lacking(have: set[str]) -> list[str]:
    if have & {"first_name", "last_name"}:
        have = have | {"name"}
    return [column for column in ("date", "time", "party", "name") if column not in have]


class Layout:
    """`places` has the places of each of our columns, the plainest first."""

    def __init__(self, headings: list[str], mapped: Mapped, evidence: Evidence) -> None:
        self.headings, self.evidence = headings, evidence
        self.claims = claims_of(headings, mapped)
        self.places: dict[str, list[int]] = {}
        self.rivals: list[RivalColumns] = []
        self.judged: dict[str, str] = {}  # the headings that took more than a look in a list
        self.copies: set[int] = set()  # they say nothing that another column does not
        if {"first_name", "last_name"} <= self.claims.keys():  # so "Customer" is something else
            self.claims["name"] = {p: c for p, c in self.claims["name"].items() if not c.doubtful}
        if not self.claims["made_utc"]:  # only an export's source is read
            self.claims.pop("source", None)
        self._settle_date()
        self._settle_time()
        self._settle_status()
        for column in [c for c in self.claims if c not in (*KEPT, "date", "time", "status")]:
            self._settle(column)
        self._settle_children()
        self.unread = self._keep_the_rest()
        self.has_accounts = self._has_accounts()

    def _settle(self, column: str) -> None:
        claims = self.claims[column]
        found = sorted(self._believed(column), key=lambda place: claims[place].rank)
        if not found:
            return
        if column in (*SEVERAL, "phone"):
            self.places[column] = found
            return
        first, *others = found
        same = {place for place in others if self.evidence.agree(column, first, place)}
        if rivals := [p for p in others if p not in same and self._rivals(column, first, p)]:
            self._rivalry(column, [first, *rivals])
        elif set(others) - same or claims[first].rank == LOOSE:
            self.judged[column] = self.headings[first]
        self.copies |= same
        self.places[column] = found if column == "status" else [first]

    def _rivals(self, column: str, first: int, other: int) -> bool:
        best, rank = (self.claims[column][place].rank for place in (first, other))
        is_bare = best >= BARE.get(column, LOOSE)
        return rank == best or (rank == LOOSE and is_bare and self._is_of_the_meal(other))

    def _is_of_the_meal(self, place: int) -> bool:
        return bool(columns.THE_MEAL.search(words_of(self.headings[place])))

    def _others(self, *taken: int) -> list[int]:
        """The other columns whose headings leave it open that they are the meal's date or time."""
        places = {*self.claims["date"], *self.claims["time"], *self.claims["other"]}
        return [
            place
            for place in sorted(places - {*taken} - self.copies)
            if not columns.NOT_THE_MEAL.search(words_of(self.headings[place]))
        ]

    def _believed(self, column: str) -> list[int]:
        claims, evidence = self.claims[column], self.evidence
        found = [
            place
            for place, claim in claims.items()
            if (evidence.holds(column, place) if claim.doubtful else evidence.filled(place))
            or (column == "date" and not claim.doubtful)
        ]
        # With nothing better it is read all the same, so that its bad cells are refused aloud.
        named = [
            place
            for place, claim in claims.items()
            if column == "status"
            or (claim.rank < LOOSE and not (claim.doubtful and column == "phone"))
        ]
        return found or sorted(named, key=lambda place: not evidence.filled(place))[:1]

    def _settle_date(self) -> None:
        claims, evidence = self.claims["date"], self.evidence
        if not claims:  # "Start" may hold both
            timed = (place for place in self.claims["time"] if evidence.holds("date", place))
            claims |= dict.fromkeys(timed, Meaning("date", LOOSE, True))
        self._settle("date")
        if self.rivals or "date" not in self.places or claims[self.places["date"][0]].rank <= 0:
            return
        [chosen] = self.places["date"]
        if rivals := [p for p in self._others(chosen) if self._may_be_the_date(p, chosen)]:
            self._rivalry("date", [chosen, *rivals])

    def _may_be_the_date(self, place: int, chosen: int) -> bool:
        evidence = self.evidence
        if not evidence.has_dates(place):
            return False
        if self.claims["date"][chosen].rank == LOOSE:
            return True
        if evidence.holds("date", place):
            return evidence.has_later_dates(place, than=chosen)
        return self._is_of_the_meal(place)  # with no year, it can't be shown to be earlier

    def _settle_time(self) -> None:
        claims = self.claims["time"]
        if "date" in self.places and all(claim.rank != MAPPED for claim in claims.values()):
            [dated] = self.places["date"]
            words = words_of(self.headings[dated])
            if self.evidence.has_times(dated) or (not claims and re.search("time|when", words)):
                claims[dated] = Meaning("time", 1)
            # "Reservation Time" goes with "Reservation Date". A bare "Date" tells nothing.
            for place in claims.keys() - {dated}:
                if words_of(self.headings[place]) == words.replace("date", "time") != "time":
                    claims[place] = Meaning("time", 0)
            if not self.rivals and not self._drop_stray_times(dated):
                return
        self._settle("time")

    def _drop_stray_times(self, dated: int) -> bool:
        """Drops the times of dates that were passed over. False if that leaves a doubt."""
        claims, believed = self.claims["time"], self._believed("time")
        strays = [place for place in believed if self._is_of_another_date(place, dated)]
        if strays and all(claims[place].doubtful for place in believed if place not in strays):
            timed = filter(self.evidence.has_clocks, self._others(*strays))
            self._rivalry("time", [*strays, *timed])
            self.places["time"] = strays
            return False
        for place in strays:
            del claims[place]
        return True

    def _is_of_another_date(self, timed: int, dated: int) -> bool:
        """As "Booking Time" is of "Booking Date". A bare "Time" is of the last date before it."""
        names = list(map(words_of, self.headings))
        twin = names[timed].replace("time", "date")
        if timed == dated or twin in (names[timed], names[dated]) or twin not in names:
            return False
        other = names.index(twin)
        if not self.evidence.filled(other) or self.evidence.agree("date", other, dated):
            return False
        return twin != "date" or (other < timed and not other < dated < timed)

    def _settle_status(self) -> None:
        """An unknown heading is never the status. With no other, the owner is asked about it."""
        claims = self.claims["status"]
        hinted = [place for place, claim in claims.items() if claim.rank == LOOSE]
        for place in hinted:
            del claims[place]
        self._settle("status")
        if any(c.rank == MAPPED or self.evidence.filled(p) for p, c in claims.items()):
            return
        unsure = [p for p in hinted if self.evidence.statuses_in(p) - {Status.CONFIRMED}]
        for place in [*unsure, *filter(self._has_cancellations, self.claims["other"])]:
            self._rivalry("status", [place])

    def _has_cancellations(self, place: int) -> bool:
        return (
            not re.search("pay|deposit|remind|sms|mail", folded(self.headings[place]))
            and self.evidence.holds("status", place)
            and bool(self.evidence.statuses_in(place) & {Status.CANCELLED, Status.NO_SHOW})
        )

    def _settle_children(self) -> None:
        """Children are added to adults, and are already in a total. "Guests" could be either."""
        if not (self.places.get("party") and (children := self.places.get("children"))):
            return
        [party] = self.places["party"]
        words = words_of(self.headings[party])
        if ADULTS.search(words):
            self.places["adults"] = [party]
        if "adults" in self.places or self.claims["party"][party].rank == MAPPED:
            return
        heads = self.evidence.heads(children, party)
        is_total = EVERYONE.search(words) or ADULTS.search(folded(" ".join(self.headings)))
        if any(young >= size or not is_total for young, size in heads):
            self._rivalry("children", [party, children[0]])

    def _keep_the_rest(self) -> list[str]:
        """What is not understood goes in the staff notes. Returns the headings left unread."""
        used = self.copies.union(*self.places.values())
        rest = [place for place in range(len(self.headings)) if place not in used]
        kept = self.places["kept"] = list(filter(self._is_about_the_guest, rest))
        unread = sorted([*set(rest) - set(kept), *self.places.get("ignore", [])])
        return [self.headings[place] for place in unread if self.headings[place]]

    def _is_about_the_guest(self, place: int) -> bool:
        heading = self.headings[place]
        words = words_of(heading)
        if columns.HOUSEKEEPING.fullmatch(words):
            return self.evidence.has_words(place)
        figures = columns.FIGURES.search(words) or not heading
        personal = meaning(heading) in (columns.NEED, Meaning("time", LOOSE, True)) or re.search(
            "birth|anniv|deposit|first|visits", words
        )
        return bool(personal) or not figures or self.evidence.has_words(place)

    def _has_accounts(self) -> bool:
        """Whether a bare user is a guest. In another product's file it is often the clerk."""
        return (
            {"date", "time", "party", "name", "user"} <= set(self.headings)
            or set(COLUMNS[:10]) <= set(map(folded, self.headings))
            or any(claim.rank == MAPPED for claim in self.claims["user"].values())
        )

    def _rivalry(self, column: str, places: Sequence[int]) -> None:
        self.rivals.append(RivalColumns(column, list(self._names(places))))

    def _names(self, places: Sequence[int]) -> Iterator[tuple[str, str]]:
        """Each heading, and what the owner would type for it: its number, if it is not unique."""
        for place in dict.fromkeys(places):
            heading = self.headings[place]
            yield heading, heading if self.headings.count(heading) == 1 else str(place + 1)
