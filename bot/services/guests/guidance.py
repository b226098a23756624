"""When the bot can't follow a guest, it says so. The second time, buttons lead the way."""

from collections.abc import Sequence

from bot.domain.dialogue_state import Draft
from bot.domain.intents import Book, Cancel, Change, Intent, Remark, Unread
from bot.services.guests import drafting
from bot.services.guests.conversation import Conversation
from bot.services.guests.proposals import Prompt
from bot.wording import choice_text, joint_text, remark_text

MISSES_BEFORE_HELP = 2
UNCLEAR, WRONG = Remark("unclear"), Remark("wrong")


def step_aside(chat: Conversation, intents: Sequence[Intent]) -> None:
    """A draft that the bot began by itself must not catch words about an existing booking."""
    draft = chat.draft
    untouched = draft and draft.guided and draft == Draft(id=draft.id) and not chat.dialogue.others
    if untouched and any(map(_is_about_something_else, intents)):
        chat.dialogue.draft, chat.elsewhere = None, False


async def follow_up(chat: Conversation, intents: Sequence[Intent], *, answered: bool) -> None:
    """Count a message that was not followed, and ask in a way that may do better."""
    dialogue = chat.dialogue
    lost = not answered and all(i in (UNCLEAR, WRONG) or isinstance(i, Unread) for i in intents)
    drafts = dialogue.requests if chat.doubtful else []
    missed = lost or any(drafting.went_unread(draft, i) for draft in drafts for i in intents)
    dialogue.misses = dialogue.misses + 1 if missed else 0
    stuck = dialogue.misses >= MISSES_BEFORE_HELP
    if WRONG in intents and not chat.elsewhere:
        await _ask_what_is_wrong(chat)
    if stuck:
        await _guide(chat)
    elif WRONG in intents or (lost and not any(isinstance(i, Unread) for i in intents)):
        chat.say(remark_text.not_followed(chat.draft))


async def _ask_what_is_wrong(chat: Conversation) -> None:
    if chat.dialogue.offer:
        return
    if not chat.draft and (booking := chat.booking(chat.dialogue.about(chat.uow.now))):
        await chat.begin_on(booking, "change")
    requests = chat.dialogue.requests
    changeable = [request for request in requests if request.takes_details]
    if chat.dialogue.shows_several:
        chat.prompt = Prompt("which", joint_text.disputed(chat.uow.reply_fmt, requests))
        return
    if len(changeable) == 1 and changeable[0] is not chat.draft:
        chat.dialogue.arrange(requests, changeable[0])
    if chat.draft and chat.draft.takes_details:
        chat.prompt = Prompt("what", choice_text.what_is_wrong(chat.draft))


async def _guide(chat: Conversation) -> None:
    dialogue = chat.dialogue
    if not (chat.draft or dialogue.offer or dialogue.reminder):
        await chat.begin(Draft())
    draft = chat.draft if chat.draft and chat.draft.takes_details and not chat.elsewhere else None
    if draft:
        draft.guided = True
    complete = draft and draft.days and draft.times and draft.party and not dialogue.others
    choices = choice_text.redo_buttons(draft) if draft and complete else ()
    chat.say(remark_text.stuck(choices, has_bookings=bool(chat.upcoming)))


def _is_about_something_else(intent: Intent) -> bool:
    if isinstance(intent, Book):
        return not (intent.new or drafting.has_terms(intent))
    return isinstance(intent, Change | Cancel)
