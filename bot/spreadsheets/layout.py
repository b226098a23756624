"""Which of a sheet's columns is which. Between two that could both be, it never guesses."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress

from bot.spreadsheets import columns
from bot.spreadsheets.columns import LOOSE, NOTES, Meaning, meaning, plain, words_of
from bot.spreadsheets.evidence import Evidence
from bot.wording.spreadsheets import Doubt

MAPPED = -1  # the rank of a heading that the owner has named
SEVERAL = (*NOTES, "children", "cancelled", "no_show", "ignore")  # every such column is read
KEPT = columns.NEED.column, columns.OTHER.column
# From this rank on, a name is too bare to rule out a heading that we don't know: "Dinner time".
BARE = {"date": meaning("date").rank, "time": meaning("time").rank, "party": 0}
ADULTS = re.compile(r"adult|erwachsene")
EVERYONE = re.compile(r"total|covers|couverts|coperti|size|pax|party|incl")

Mapped = Sequence[tuple[str, str]]  # our column, and the file's heading or its number
Claims = dict[str, dict[int, Meaning]]  # for each of our columns, the places that may be it


def places_named(name: str, headings: Sequence[str]) -> list[int]:
    for same in str.strip, plain:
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
        self.doubts: list[Doubt] = []
        self.judged: dict[str, str] = {}  # the headings that took more than a look in a list
        self.copies: set[int] = set()  # they say nothing that another column does not
        if {"first_name", "last_name"} <= self.claims.keys():  # so "Customer" is something else
            self.claims["name"] = {p: c for p, c in self.claims["name"].items() if not c.doubtful}
        self._settle_date()
        self._settle_time()
        self._settle_status()
        for column in [c for c in self.claims if c not in (*KEPT, "date", "time", "status")]:
            self._settle(column)
        self._settle_children()
        self.unread = self._keep_the_rest()

    def _settle(self, column: str) -> None:
        claims = self.claims[column]
        found = sorted(self._believed(column), key=lambda place: claims[place].rank)
        if not found:
            return
        if column in SEVERAL:
            self.places[column] = found
            return
        first, *others = found
        same = {place for place in others if self.evidence.agree(column, first, place)}
        rank = claims[first].rank
        equal = (rank, LOOSE) if rank >= BARE.get(column, LOOSE) else (rank,)
        rivals = [place for place in others if place not in same and claims[place].rank in equal]
        if rivals:
            self._doubt(column, [first, *rivals])
        elif set(others) - same or rank == LOOSE:
            self.judged[column] = self.headings[first]
        self.copies |= same
        self.places[column] = found if column in ("phone", "status") else [first]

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
        if self.doubts or "date" not in self.places or claims[self.places["date"][0]].rank <= 0:
            return
        [chosen] = self.places["date"]
        later = [
            place
            for place in [*claims, *self.claims["time"], *self.claims["other"]]
            if place != chosen
            and not columns.NOT_THE_MEAL.search(words_of(self.headings[place]))
            and evidence.has_later_dates(place, than=chosen)
        ]
        if later:
            self._doubt("date", [chosen, *later])

    def _settle_time(self) -> None:
        claims = self.claims["time"]
        if any(claim.rank == MAPPED for claim in claims.values()):
            self._settle("time")
            return
        for dated in self.places.get("date", []):
            words = words_of(self.headings[dated])
            if self.evidence.has_times(dated) or (not claims and re.search("time|when", words)):
                claims[dated] = Meaning("time", 1)
            # "Reservation Time" goes with "Reservation Date". A bare "Date" tells nothing.
            for place in claims.keys() - {dated}:
                if words_of(self.headings[place]) == words.replace("date", "time") != "time":
                    claims[place] = Meaning("time", 0)
        self._settle("time")

    def _settle_status(self) -> None:
        """Under any heading, a column that says "cancelled" must not be passed over."""
        claims, evidence = self.claims["status"], self.evidence
        if all(claim.rank != MAPPED for claim in claims.values()):
            for place in self.claims["other"]:
                about = re.search("pay|deposit|remind|sms|mail", plain(self.headings[place]))
                if (
                    not about
                    and evidence.holds("status", place)
                    and evidence.has_cancellations(place)
                ):
                    claims[place] = Meaning("status", LOOSE)
        self._settle("status")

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
        is_total = EVERYONE.search(words) or ADULTS.search(plain(" ".join(self.headings)))
        if any(young >= size or not is_total for young, size in heads):
            self._doubt("children", [party, children[0]])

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
            return False
        figures = columns.FIGURES.search(words) or not heading
        personal = meaning(heading) == columns.NEED or re.search(
            "birth|anniv|deposit|first|visits", words
        )
        return bool(personal) or not figures or self.evidence.has_words(place)

    def _doubt(self, column: str, places: Sequence[int]) -> None:
        self.doubts.append(Doubt(column, list(self._names(places))))

    def _names(self, places: Sequence[int]) -> Iterator[tuple[str, str]]:
        """Each heading, and what the owner would type for it: its number, if it is not unique."""
        for place in dict.fromkeys(places):
            heading = self.headings[place]
            yield heading, heading if self.headings.count(heading) == 1 else str(place + 1)
