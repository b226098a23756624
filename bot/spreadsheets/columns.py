"""What people call the columns of a booking sheet."""

import re
from functools import lru_cache
from typing import NamedTuple

from bot.parsing.spelling import folded
from bot.spreadsheets.writing import COLUMNS

# Names after a "|" say less plainly what a column is. One with a "?" has another sense too.
USUAL = {
    "date": "visit date, arrival date, dining date, date of visit, service date, meal date"
    " | reservation date, res date, reserve date, date of reservation"
    " | date, booking date, date of booking, date time, date and time, when?, day?, data, fecha,"
    " datum, jour?, dia?, giorno?",
    "time": "visit time, time of visit, dining time"
    " | time, arrival time, reservation time, res time, reserve time, booking time, start time,"
    " time of reservation, start, starts, starts at, start at, arrival, seating?, sitting?,"
    " time slot, slot?, hour, hora, horario, heure, ora, orario, uhrzeit, zeit",
    "party": "party size, covers, size, pax, guests?, people, persons, party?, ppl, diners?, heads,"
    " headcount, guest count, guest num, group size, pessoas, personas, personnes,"
    " couverts, personen, persone, coperti, comensales, gaste, how many, how many people, in party"
    " | adults, adult, adultos, adultes, adulti, erwachsene | seats, table size, table for",
    "children": "children, kids, child, infants, babies, toddlers, teens, enfants, kinder, ninos,"
    " criancas, bambini",
    "name": "guest name, name, full name, customer name, client name, diner name, booking name,"
    " reservation name, your name, guest?, customer?, client?, diner?, nome, nombre, nom, cliente?,"
    " gast? | party name, contact name, booker name, booked under, who",
    "first_name": "first name, name first, given name, forename, first?, prenom, vorname",
    "last_name": "last name, name last, surname, family name, last?, nom de famille, nachname,"
    " apellido, apellidos, sobrenome, apelido, cognome",
    "phone": "phone, telephone, tel, guest phone, customer phone, contact phone, telefone,"
    " telefono, telefon | mobile, mobile phone, mob, cell, cell phone, portable, movil, telemovel,"
    " celular, cellulare, handy | contact?",
    "tables": "tables, table, table s, table name, tbl, mesa, mesas, tisch, tavolo",
    "status": "status, booking status, reservation status, visit status, estado, statut, stato"
    " | state?, detailed status?, meal status?, current status?, status id?, status name?,"
    " party state?, booking state?, reservation state?",
    "notes": "notes",
    "staff_notes": "note, comments, comment, remarks, remark, special requirements, requirements,"
    " notes requests, details, info, message, observacoes, obs, notas, bemerkung, bemerkungen,"
    " observaciones, comentarios, commentaire, commentaires, kommentar, notizen",
    "code": "code | booking code | confirmation code",
    "minutes": "minutes, mins, duration | length",
    "area": "area, dining area, seating area, dining area assigned | section | room",
}
NOTES = "notes", "staff_notes"
FILLER = {"no", "nr", "num", "number", "of", "de"}  # as in "No. of guests" and "Phone number"
QUALIFIERS = re.compile(r"^(?:reservation|booking|booker|visit|guest|customer|client|diner|total)")
QUALIFIED = (
    "date",
    "time",
    "party",
    "children",
    "name",
    "first_name",
    "last_name",
    "phone",
    "tables",
    "minutes",
)
LOOSE = 9  # the rank of a heading that is in no list, and is believed only if its cells agree


def _any_of(words: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(words.split())})\b")


NEEDS = _any_of(r"""\w*(?:allerg|alerg|diet|intoleran|occasion)\w* access\w* tags? vip
    wheelchair high.?chairs?""")
REMARKS = re.compile(r"(?:note|comment|request|remark)s?$")
# A date or a time under one of these is not the meal's.
NOT_THE_MEAL = _any_of(r"""creat\w* updat\w* modif\w* edit\w* chang\w* add(?:ed)? made taken
    entered submi\w* sent received timestamp booked(?!.for) confirm\w* cancel\w* paid payment
    deposit remind\w* birth\w* dob anniversary last first next follow expir\w* export\w* ends?
    finish\w* left depart\w* seated arrived actual wait\w* lead turn zone
    erstell\w* cria\w* anadid\w* check.?out""")
# A heading that is in no list may still speak of the meal itself: "Dinner time", not "Time out".
THE_MEAL = _any_of(r"""reserv\w* book\w* visit din(?:ner|ing) lunch brunch meal sitting arriv\w*
    prefer\w* request\w* desired expected total""")
NOT_THE_PARTY = r"actual|seated|arrived|m(?:ax|in)|limit|capacity|previous|lifetime|child|kid|veg"
# Each says that a booking will not be, or was not, kept. A count or a fee does not.
FLAGS = {
    "cancelled": r"cancell?(?:ed|ation)?|cxl|deleted|declined|rejected|void(?:ed)?|storniert"
    r"|annul+(?:ee?|at[oa])|(?:cancel|anul)ad[oa]",
    "no_show": r"noshow(?:ed)?|didnotshow",
}
FLAG = (
    r"(?:is|was|has|markedas|booking|reservation|guest|customer|date|late)*(?:{})"
    r"(?:at|on|(?<=ed)by\w*|date|time|flag|reason|utc)*"
)
WHOSE = "your|guest|customer|contact|booker|invitee|attendee|reservee|organi[sz]er|lead|user"
HINTS = {
    "status": re.compile(
        r"^(?!.*(?:pay|deposit|card|order|sms|mail|member|loyal|market|marital|guest|customer))"
        r".*\bstatus\b"
    ),
    "children": re.compile(
        r"^(?:children |kids )?(?:under|aged?) \d|^child (?:covers|guests)$|how many (?:child|kid)"
    ),
    "date": _any_of("date fecha datum wh(?:ich|at).day booked.for scheduled.(?:for|at)"),
    "time": _any_of("time hour heure hora uhrzeit"),
    "party": re.compile(
        rf"^(?!.*\b(?:{NOT_THE_PARTY}))"
        r".*\b(?:covers|guests|pax|people|persons|party size|couverts|personen|personas|adults"
        r"|how many (?:in|of you))\b"
    ),
    "first_name": re.compile(rf"^(?:{WHOSE}) first name$"),
    "last_name": re.compile(rf"^(?:{WHOSE}) (?:last name|surname)$"),
    "name": re.compile(rf"\b(?:{WHOSE}) (?:s |full )?name$"),
    "phone": re.compile(
        r"^(?!.*(?:venue|restaurant|emergency)).*\b(?:\w*phone|telefon\w*|mobile|tel|whatsapp)\b"
    ),
}
# The house's own records, which are not about the guest unless somebody wrote words in them.
HOUSEKEEPING = re.compile(
    r"(?:(?:booking|reservation) )?(?:source|channel|origin|server|waiter|shift|venue|restaurant"
    r"|day|weekday|week|month|year|currency|time ?zone|(?:created|updated|modified|taken) by"
    r"|(?:pre)?payment (?:status|method|type))(?: name)?"
)
FIGURES = _any_of(r"""id uuid ref reference confirmation token url link ip creat\w* updat\w*
    modif\w* submi\w* timestamp date time price \w*total tax gratuity pos \w*payments? income
    sales revenue amount""")


class Meaning(NamedTuple):
    column: str
    rank: int = 0  # the lower, the plainer
    doubtful: bool = False  # it is this column only if its cells read as one


NEED, OTHER = Meaning("needs"), Meaning("other")


def words_of(heading: str) -> str:
    return folded(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading[:120]))


def _key(heading: str) -> str:
    words = folded(heading[:120]).split()
    return "".join(word for word in words if word not in FILLER).removesuffix("number")


NAMES = {folded(column): Meaning(column) for column in COLUMNS} | {
    folded(name): Meaning(column, rank, name.strip().endswith("?"))
    for column, ranks in USUAL.items()
    for rank, names in enumerate(ranks.split("|"))
    for name in names.split(",")
}
KNOWN = {_key(name): found for name, found in NAMES.items()}


@lru_cache(maxsize=4096)
def meaning(heading: str) -> Meaning:
    """One of our columns, or else NEED or OTHER, which are kept in the notes with their heading."""
    words, key = words_of(heading), _key(re.sub(r"\(.*\)|\[.*\]", "", heading[:120]))
    found = NAMES.get(words) or KNOWN.get(key) or _qualified(key) or _hinted(words, key)
    return OTHER if found.column in ("date", "time") and NOT_THE_MEAL.search(words) else found


def _qualified(key: str) -> Meaning | None:
    found = KNOWN.get(QUALIFIERS.sub("", key), OTHER)
    return found if found.column in QUALIFIED else None


def _hinted(words: str, key: str) -> Meaning:
    if NEEDS.search(words):
        return NEED
    if REMARKS.search(key):
        return Meaning("staff_notes")
    for column, names in FLAGS.items():
        if re.fullmatch(FLAG.format(names), words.replace(" ", "")):
            return Meaning(column)
    hinted = (Meaning(column, LOOSE, True) for column, hint in HINTS.items() if hint.search(words))
    return next(hinted, OTHER)
