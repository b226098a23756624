"""From a message to intents, and whether they can be trusted."""

from collections.abc import Sequence
from dataclasses import replace

from bot.domain.intents import AskVenue, Details, Intent, Remark, Unread, Yes
from bot.parsing.dictation import as_meant
from bot.services.guests.drafting import ANYWHERE
from graphs.reader import acts, leftovers, safeguards, several, topics
from graphs.reader.callers import for_a_caller
from graphs.reader.clauses import NOTES, PAST, QUESTIONS, Clause, clauses_of, with_roles
from graphs.reader.composing import beside_a_request, intents_for, with_notes
from graphs.reader.context import Cue, ReaderContext, Reading
from graphs.reader.encoder import Encoder
from graphs.reader.tagger import Tagged, tag
from graphs.reader.value_spans import Values, plain_answer, terms, values

SURE = 0.75  # of the act, of each clause's role, and of each tag on a figure

UNCLEAR = Remark("unclear")
_UNPLACED = ("foreign", "offtopic")
_BOOKING = (*acts.ABOUT_A_TABLE, "yes", "waitlist")


def read(text: str, context: ReaderContext, *, may_part: bool = True) -> Reading:
    text = as_meant(text)
    if answer := plain_answer(text, context):
        return Reading((answer,), sure=True)
    message = tag(text, context.cue)
    if not (clauses := clauses_of(message, context.encoder)):
        return Reading((UNCLEAR,), sure=True)
    message = with_roles(message, clauses)
    odds = acts.odds_of(message, clauses, context)
    if may_part and odds["several"] > acts.LIKELY and (parts := several.parts(message)):
        scenes = [context, *[several.afresh(context)] * (len(parts) - 1)]
        readings = [read(*part, may_part=False) for part in zip(parts, scenes, strict=True)]
        if not (whole := several.act_of_the_whole(parts, readings)):
            return several.joined(readings, _needs(message, clauses))
        odds |= {"several": 0, whole: odds[whole] + odds["several"]}
    message = replace(message, tags=["O" if tag == "also" else tag for tag in message.tags])
    found = values(message, clauses, context)
    has_terms = terms(found.details) != Details()
    act, chance = acts.likeliest(odds, context, has_terms=has_terms, points=bool(found.which))
    if act == "inform" and message.tokens[0].kind == "yes" and not (context.asked or has_terms):
        act = "yes"  # to a reminder, which the heads are not told of
    act = safeguards.checked(act, chance, found.message, clauses, context)
    if act in _UNPLACED and _is_for_the_venue(chance, text, context):
        act = "ask"
    intents = _intents(act, found, clauses, context)
    # The model cannot commit, so a yes is never passed on to it.
    sure = any(isinstance(intent, Yes) for intent in intents) or (
        chance >= SURE
        and act not in (*_UNPLACED, "several")
        and (act not in _BOOKING or _is_all_read(found, clauses))
        and all(_is_settled(intent, context) for intent in intents)
    )
    return Reading(tuple(intents) or (UNCLEAR,), sure=sure and bool(intents))


def needs(text: str, encoder: Encoder | None) -> str:
    """The clauses that state an allergy, a diet or an access need."""
    message = tag(text, Cue())
    return _needs(message, clauses_of(message, encoder))


def _needs(message: Tagged, clauses: Sequence[Clause]) -> str:
    return leftovers.quoted(message, (c.span for c in clauses if c.chance("need") > acts.LIKELY))


def _is_for_the_venue(chance: float, text: str, context: ReaderContext) -> bool:
    """The heads have never seen this venue's menu, so its own passages have the last word."""
    asks = topics.questions(text, context) if "?" in text or not context.asked else []
    return any(ask.is_answered if chance > leftovers.BEYOND_DOUBT else ask.topic for ask in asks)


def _intents(
    act: str, found: Values, clauses: Sequence[Clause], context: ReaderContext
) -> list[Intent]:
    message, booking = found.message, act in _BOOKING
    notes = leftovers.notes(message, clauses, booking=booking, drafting=bool(context.known))
    if act in (*PAST, *_UNPLACED) and not context.asked:
        notes = ""  # there is no booking for it to be about
    details = replace(found.details, notes=notes * (not _only_names_an_area(notes, found, clauses)))
    if context.staff and act in ("book", "another", "inform"):
        new = act != "inform" or not context.asked
        details = for_a_caller(details, message, clauses, context, new=new)
    unread = (
        leftovers.unread(message, clauses, strictly=context.asked == "confirm") if booking else ""
    )
    intents = intents_for(act, replace(found, details=details), clauses, context)
    asked = leftovers.quoted(message, (c.span for c in clauses if c.role in QUESTIONS))
    if act in ("ask", "hypothetical"):
        intents += topics.questions(asked or message.text, context)
    elif act == "unsupported":  # the owner may have said how it can be had
        intents += [ask for ask in topics.questions(message.text, context) if ask.is_answered]
    elif asked and (len(clauses) > 1 or not intents):
        intents += topics.questions(asked, context)
    if booking or act in ("cancel", "no"):
        intents += [*beside_a_request(clauses), *([Unread(unread)] if unread else [])]
    if act in ("inform", "change") and context.asked == "confirm" and _says_nothing(found, clauses):
        intents = [*(i for i in intents if not isinstance(i, Details)), Remark("wrong")]
    return with_notes(intents, details.notes)


def _says_nothing(found: Values, clauses: Sequence[Clause]) -> bool:
    """A correction with no value, note or question in it was not followed."""
    aside = any(c.chance(*NOTES, *QUESTIONS) >= leftovers.WORTH_KEEPING for c in clauses)
    return found.details == Details() and not (aside or found.which or found.message.spans("note"))


def _only_names_an_area(notes: str, found: Values, clauses: Sequence[Clause]) -> bool:
    """A refusal, such as "no terrace", says more than "anywhere" does, so staff should see it."""
    brief = len(notes.split()) <= 4 and all(clause.role != "need" for clause in clauses)
    return brief and found.details.area not in ("", ANYWHERE)


def _is_all_read(found: Values, clauses: Sequence[Clause]) -> bool:
    message = found.message
    return (
        found.clear
        and message.certainty >= SURE
        and message.familiar
        and all(c.chance("other", "hypothetical", "unsupported") < 1 - SURE for c in clauses)
        and not any(any(leftovers.loose_figures(message, clause)) for clause in clauses)
    )


def _is_settled(intent: Intent, context: ReaderContext) -> bool:
    if isinstance(intent, AskVenue):
        return intent.is_answered or not context.house.facts
    return not isinstance(intent, Unread) and intent != Remark("wrong")
