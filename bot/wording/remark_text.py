"""Answers to what asks for no table, and to what the bot could not follow."""

from bot.domain.booking import Booking
from bot.domain.dialogue_state import Draft
from bot.domain.house import House
from bot.messages import Button, Reply
from bot.wording.formatter import Formatter, quoted
from bot.wording.guest_text import FORM, PERSON

MAX_QUOTED = 80
CAN_DO = "I can book, change or cancel a table, list your bookings, or fetch a person."
MY_BOOKINGS = Button(label="My bookings", command="/bookings")

IDLE = Reply(text="I'm here whenever you'd like to book, change or cancel a table.")
HELP = Reply(text=f"{CAN_DO} Try “Friday at 7 for four”.", buttons=(FORM,))
PRESS_CONFIRM = Reply(text="If that is right as it stands, press Confirm.")
NO_LAST_TIME = Reply(text="I can't find an earlier booking of yours to go by.")
REMARKS = {
    "thanks": Reply(text="You're very welcome!"),
    "wait": Reply(text="Take your time."),
    "help": HELP,
    "chat": Reply(text="It's nice to hear from you! I'm always glad to help with a table."),
    "other": Reply(text=f"That's not something I can help with. {CAN_DO}"),
    "unsure": Reply(text="No rush: nothing happens until you say yes or press Confirm."),
    "hypothetical": Reply(
        text="I haven't booked or changed anything. To go ahead, tell me the day, the time and"
        " how many, or what to change."
    ),
    "unsupported": Reply(
        text="I'm sorry, I can't arrange things such as takeaway, repeat bookings or payments: I"
        " only take table bookings, date by date. The team may be able to help with that.",
        buttons=(PERSON,),
    ),
    "more": Reply(
        text="That's more than I can take together. Please send the rest after this, one request at"
        " a time."
    ),
}


def remark(house: House, kind: str) -> Reply:
    name = house.venue.name
    if kind == "hello":
        text = f"Hello, and welcome to {name}! When would you like a table?"
        return Reply(text=text, buttons=(FORM,))
    if kind == "bot":
        text = f"I'm a bot, not a person: I take the bookings for {name}. I can fetch someone."
        return Reply(text=text, buttons=(PERSON,))
    return REMARKS[kind]


def in_hand(fmt: Formatter, booking: Booking) -> Reply:
    lines = [f"You're booked: {fmt.table(booking)} ({booking.code}).", *fmt.particulars(booking)]
    return Reply(text="\n".join(lines))


def not_followed(draft: Draft | None) -> Reply:
    hint = "" if draft else " To book, tell me the day, the time and how many."
    return Reply(text=f"Sorry, I didn't follow that.{hint}", buttons=() if draft else (FORM,))


def not_understood(words: str) -> Reply:
    shown = words if len(words) <= MAX_QUOTED else f"{words[:MAX_QUOTED]}…"
    return Reply(text=f"I didn't understand {quoted(shown)}. What do you mean by it?")


def stuck(choices: tuple[Button, ...], *, has_bookings: bool) -> Reply:
    return Reply(
        text="Sorry, I'm still not following. The buttons may be easier, or I can fetch someone.",
        buttons=(*choices, PERSON, FORM, *([MY_BOOKINGS] if has_bookings else [])),
    )
