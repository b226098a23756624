"""A guest's commands, and those behind their buttons. Each finds rows by the sender alone."""

from collections.abc import Awaitable, Callable
from datetime import date, time

from bot.commands.command import Command, Handler, Options, in_transaction
from bot.domain.dialogue_state import Draft, Purpose
from bot.domain.intents import Book, Change, Details
from bot.messages import Reply
from bot.platforms import Option
from bot.services import venue_questions
from bot.services.guests import (
    drafting,
    enquiries,
    joint_corrections,
    responding,
    waitlist_dialogue,
)
from bot.services.guests.conversation import Conversation
from bot.services.turn import Turn
from bot.services.unit_of_work import UnitOfWork
from bot.store import table_requests
from bot.wording import guest_text

ID = Option("id", "What the button is about", required=True)
NAME = Option("name", "Name for the booking")
PHONE = Option("phone", "Phone number")
NOTES = Option("notes", "Allergies, access needs, an occasion", kind="long")
TERMS = (
    Option("day", "Day, such as Friday or 12 March"),
    Option("time", "Time, such as 7:30pm"),
    Option("party", "How many guests"),
)
BOOKING_FORM = (*TERMS, NAME, NOTES)
PICKED = "day", "time", "party", "area", "redo", "from"


def guest_commands(converse: Callable[[Turn], Awaitable[object]]) -> list[Command]:
    async def book(turn: Turn, options: Options) -> None:
        words = turn.message.text.split(maxsplit=1)[1:]
        if words and not any(f"{option.name}:" in words[0] for option in BOOKING_FORM):
            await converse(turn.saying(f"book {words[0]}"))
        else:
            intent = Book(another=True, **_details(options))  # type: ignore[arg-type]
            await turn.settle(lambda uow: responding.respond(uow, [intent]))

    def button(name: str, run: Handler, *options: Option, form: str = "") -> Command:
        return Command(name, "Sent by a button", options, run=run, listed=False, form=form)

    return [
        Command("book", "Book a table", BOOKING_FORM, run=book, form="Book a table"),
        Command("bookings", "See, change or cancel your bookings", run=in_transaction(_bookings)),
        button("details", in_transaction(_add_details), NAME, PHONE, form="Your details"),
        button("amend", in_transaction(_add_details), *TERMS, NOTES, form="Your table"),
        button("person", in_transaction(_person)),
        button("ask", in_transaction(_ask_staff), ID),
        button("confirm", _pressed(_confirm), ID),
        button("drop", _pressed(_drop), ID),
        button("pick", _pressed(_pick), ID, *(Option(n, n) for n in PICKED)),
        button("choose", _pressed(_choose), ID),
        button("omit", _pressed(_omit), ID),
        button("wait", _pressed(_wait), ID),
        button("change", _pressed(_begin("change")), ID),
        button("cancel", _pressed(_begin("cancel")), ID),
        button("keep", _pressed(_keep), ID),
        button("accept", _pressed(_accept), ID),
        button("leave", _pressed(_give_up), ID),
    ]


def _details(options: Options) -> dict[str, str]:
    return {key: value for key, value in options.items() if key in Details.__annotations__}


async def _bookings(uow: UnitOfWork, options: Options) -> Reply:
    return await enquiries.my_bookings(uow)


async def _add_details(uow: UnitOfWork, options: Options) -> Reply:
    return await responding.respond(uow, [Change(**_details(options))])


async def _person(uow: UnitOfWork, options: Options) -> Reply:
    return await enquiries.call_person(uow, "")


async def _ask_staff(uow: UnitOfWork, options: Options) -> Reply:
    return await venue_questions.ask_staff(uow, options["id"])


Press = Callable[[Conversation, Options], Awaitable[bool]]


def _pressed(press: Press) -> Handler:
    """A press returns False if its button is stale or someone else's; then nothing changes."""

    async def work(uow: UnitOfWork, options: Options) -> Reply:
        chat = await Conversation.open(uow)
        chat.dialogue.misses, chat.elsewhere = 0, False
        return await chat.finish() if await press(chat, options) else guest_text.NOT_YOURS

    return in_transaction(work)


async def _confirm(chat: Conversation, options: Options) -> bool:
    if ours := chat.draft is not None and chat.draft.proposal == options["id"]:
        await chat.carry_out()
    return ours


async def _drop(chat: Conversation, options: Options) -> bool:
    if not (chat.draft and chat.draft.proposal == options["id"]):
        return False
    await chat.drop()
    return True


async def _pick(chat: Conversation, options: Options) -> bool:
    draft = chat.draft
    if not (draft and draft.id == options["id"]):
        return False
    try:
        times = [time.fromisoformat(options["time"])] if "time" in options else draft.times
        first = date.fromisoformat(options["from"]) if "from" in options else None
    except ValueError:
        return False
    chat.fill(Details(day=options.get("day", ""), party=options.get("party", "")))
    draft.times, draft.area = times, "" if "area" in options else draft.area
    draft.proposal, draft.days_from = "", first if first != chat.uow.fmt.today else None
    drafting.ask_again(draft, options.get("redo", ""))
    return True


async def _choose(chat: Conversation, options: Options) -> bool:
    if draft := _one_of_several(chat, options):
        joint_corrections.choose(chat, draft)
    return draft is not None


async def _omit(chat: Conversation, options: Options) -> bool:
    if draft := _one_of_several(chat, options):
        joint_corrections.omit(chat, draft)
    return draft is not None


def _one_of_several(chat: Conversation, options: Options) -> Draft | None:
    requests = chat.dialogue.requests if chat.dialogue.others else []
    return next((draft for draft in requests if draft.id == options["id"]), None)


async def _wait(chat: Conversation, options: Options) -> bool:
    if not (chat.draft and chat.draft.id == options["id"]):
        return False
    chat.draft.waitlist = True
    return True


def _begin(purpose: Purpose) -> Press:
    async def press(chat: Conversation, options: Options) -> bool:
        if booking := chat.booking(options["id"].upper()):
            await chat.begin_on(booking, purpose)
        return booking is not None

    return press


async def _keep(chat: Conversation, options: Options) -> bool:
    if booking := chat.booking(options["id"]):
        if any(draft.code == booking.code for draft in chat.dialogue.requests):
            await chat.begin(None)
        chat.dialogue.reminder = ""
        chat.say(await enquiries.keep(chat.uow, booking.code))
    return booking is not None


async def _accept(chat: Conversation, options: Options) -> bool:
    await waitlist_dialogue.accept(chat, options["id"])
    return True


async def _give_up(chat: Conversation, options: Options) -> bool:
    for request in await table_requests.of(chat.uow.session, chat.uow.guest):
        if request.id == options["id"]:
            await waitlist_dialogue.give_up(chat, request)
            return True
    return False
