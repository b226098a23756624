"""One turn of a guest's conversation: its state, what is said back, and the closing question."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import timedelta
from typing import Self

from bot.domain.booking import Booking
from bot.domain.dialogue_state import YES_WINDOW, DialogueState, Draft, Purpose, Question
from bot.domain.intents import Details
from bot.domain.notes import outgrows, with_note
from bot.domain.table_request import TableRequest, WaitlistEntry
from bot.messages import Reply
from bot.services import book, privacy
from bot.services.guests import drafting, joint, next_step, proposals, unsaved_notes
from bot.services.guests.proposals import Prompt
from bot.services.unit_of_work import UnitOfWork
from bot.store import bookings, dialogues, inbox
from bot.wording import guest_text, joint_text, remark_text, staff_text

DRAFT_LIFE = timedelta(days=7)


@dataclass
class Conversation:
    uow: UnitOfWork
    dialogue: DialogueState
    upcoming: list[Booking]
    elsewhere: bool = False  # in a channel: the draft is from another place, and not taken up here
    said: list[Reply] = field(default_factory=list)
    prompt: Prompt | None = None  # the closing question, once this turn has settled it
    quiet: bool = False  # leave the open question standing, and don't repeat it
    agreeing: bool = False  # the message holds a yes
    doubtful: bool = False  # part of the message was not followed
    among_others: bool = False  # a draft begun now joins the other requests, and doesn't end them
    carried: str = ""  # notes from before this message, for each table that it asks for

    @classmethod
    async def open(cls, uow: UnitOfWork) -> Self:
        dialogue = await dialogues.get(uow.session, uow.guest)
        if dialogue.asked_at and uow.now - dialogue.asked_at > DRAFT_LIFE:
            dialogue = DialogueState()
        upcoming = await bookings.upcoming(uow.session, uow.guest, uow.now)
        moved = uow.public and dialogue.asked_in != uow.message.origin.channel
        return cls(uow, dialogue, upcoming, elsewhere=moved and dialogue.draft is not None)

    @property
    def draft(self) -> Draft | None:
        return self.dialogue.draft

    def say(self, reply: Reply) -> None:
        if reply not in self.said:
            self.said.append(reply)

    def doubt(self) -> None:
        """Neither the summary on show nor one in this reply will take a typed yes."""
        self.doubtful = self.dialogue.button_only = True

    def booking(self, code: str) -> Booking | None:
        return next((booking for booking in self.upcoming if booking.code == code), None)

    async def begin(self, draft: Draft | None) -> None:
        """Put a draft, or none, in place of the one under way."""
        if self.draft:
            await self.uow.release_summary_hold()
            await self._save_notes()
        if not (draft and self.among_others):
            if draft and self.dialogue.others and not self.elsewhere:
                self.say(joint_text.REPLACED)
            self.dialogue.others, self.dialogue.correction = [], {}
        self.dialogue.draft, self.prompt, self.elsewhere = draft, None, False
        if draft:
            self.dialogue.offer = self.dialogue.reminder = self.dialogue.in_hand = ""
        if draft and draft.purpose == "book" and self.carried:
            self.fill(Details(notes=self.carried))

    async def drop(self, standing: Sequence[Booking] = ()) -> None:
        if self.dialogue.others:
            self.say(joint_text.dropped(self.uow.reply_fmt, standing))
        elif self.draft:
            self.say(guest_text.dropped(self.draft, standing=standing, fmt=self.uow.reply_fmt))
            self.dialogue.take_up(self.draft.code, self.uow.now + YES_WINDOW)
        for draft in self.dialogue.requests:
            draft.notes = ""
        await self.begin(None)

    def draft_for(self, request: TableRequest) -> Draft:
        """A draft with a request's id, so that whatever it becomes takes that request's place."""
        current = self.booking(request.code)
        waiting = isinstance(request, WaitlistEntry)
        if isinstance(request, WaitlistEntry) and request.offered:
            request, waiting = replace(request, starts=request.offered), False
        draft = drafting.draft_of(self.uow, request, "change" if current else "book")
        code, sequence = (current.code, current.sequence) if current else ("", 0)
        return replace(draft, id=request.id, code=code, sequence=sequence, waitlist=waiting)

    async def begin_on(self, booking: Booking, purpose: Purpose) -> None:
        dialogue, pending = self.dialogue, self.draft.pending if self.draft else {}
        if self.draft and self.draft.purpose == purpose and not self.draft.code:
            self.among_others = True  # it answers "which one?"
        await self._save_notes()
        draft = drafting.draft_of(self.uow, self.booking(booking.code) or booking, purpose)
        # A booking is the subject of one request at most.
        twin = next((other for other in dialogue.others if other.code == booking.code), None)
        if twin and self.among_others:
            dialogue.arrange([r for r in dialogue.requests if r is not twin], self.draft)
            draft = twin if twin.purpose == purpose else draft
        await self.begin(draft)
        if purpose == "change":
            self.fill(Details(**pending))

    def fill(self, details: Details) -> None:
        assert self.draft
        self.prompt = None
        if self.draft.purpose == "book" or self.draft.code:
            unread = drafting.fill(self.uow, self.draft, details)
            self.draft.for_caller &= self.dialogue.asked != "name"  # we asked for their own
            return self.own_up(unread)
        noted = self.draft.pending.get("notes", "")
        if outgrows(notes := with_note(noted, details.notes), noted):
            self.say(guest_text.NOTES_FULL)
            notes = noted
        self.draft.pending |= drafting.stated(replace(details, notes=notes))
        return None

    def fill_all(self, details: Details) -> None:
        """A name or an allergy that is given for a joint summary is for each of its tables."""
        for other in self.dialogue.others:
            if other.takes_details:
                self.own_up(drafting.fill(self.uow, other, details))
        if self.draft and self.dialogue.others and drafting.stated(details):
            self.draft.proposal = ""
        if self.draft and (self.draft.takes_details or not self.dialogue.others):
            self.fill(details)

    def own_up(self, unread: dict[str, str]) -> None:
        """Say which details were not taken."""
        if unread.pop("notes", None) is not None:
            self.say(guest_text.NOTES_FULL)
        if unread:
            self.say(guest_text.unread(unread))
            self.doubt()

    async def carry_out(self) -> None:
        """The guest has said yes to the summary."""
        uow, draft = self.uow, self.draft
        assert draft
        if self.dialogue.others:
            return await self._carry_out_all()
        current = self.booking(draft.code)
        if overtaken := next_step.overtaken(uow, draft, self.upcoming):
            prompt = overtaken
        elif draft.purpose == "forget":
            prompt = Prompt("", await privacy.forget_sender(uow))
        elif draft.purpose == "cancel" and current:
            prompt = Prompt(
                "", guest_text.cancelled(uow.reply_fmt, await book.cancel(uow, current))
            )
        else:
            outcome = await proposals.commit(uow, draft, current)
            if isinstance(outcome, Booking):
                await self.begin(None)
                return await self.announce(outcome)
            prompt = outcome
        return await self._close_with(prompt)

    async def _carry_out_all(self) -> None:
        outcomes = await joint.commit(self.uow, self.dialogue)
        if isinstance(outcomes, Prompt):
            return await self._close_with(outcomes)
        await self.begin(None)
        for outcome in outcomes:
            if isinstance(outcome, Booking):
                await self.announce(outcome)
            else:
                self.say(outcome)
        if sum(isinstance(outcome, Booking) for outcome in outcomes) > 1:
            self.dialogue.in_hand = ""  # "it" could be any of them
        return await self.refresh()

    async def _close_with(self, prompt: Prompt) -> None:
        if prompt.question:
            self.prompt = prompt
            return
        self.say(prompt.reply)
        await self.begin(None)
        await self.refresh()
        self.dialogue.take_up(prompt.waits_for, self.uow.now + YES_WINDOW)

    async def announce(self, booking: Booking) -> None:
        if not booking.guest:
            return self.say(staff_text.booked_for_caller(self.uow.fmt, booking))
        word = guest_text.changed if booking.sequence else guest_text.booked
        self.say(word(self.uow.reply_fmt, booking))
        self.dialogue.take_up(booking.code, self.uow.now + YES_WINDOW)
        return await self.refresh()

    async def refresh(self) -> None:
        self.upcoming = await bookings.upcoming(self.uow.session, self.uow.guest, self.uow.now)

    async def finish(self) -> Reply:
        """Add the next question or the summary, save the dialogue, and return all that was said."""
        uow = self.uow
        # A channel hears of what was said in a DM only if the guest takes it up there.
        is_private = self.elsewhere and not self.prompt
        question = "" if self.quiet or is_private else await self._ask()
        if not uow.forgotten:
            await dialogues.put(uow.session, uow.guest, self.dialogue, uow.now)
        nothing = guest_text.CARRY_ON_THERE if is_private else remark_text.IDLE
        reply = guest_text.together(self.said or [nothing])
        asks = question or guest_text.FORM in reply.buttons
        # A summary in a channel says for itself that it needs the button.
        unheard = uow.message.origin.ephemeral or (uow.public and question != "confirm")
        return guest_text.together([reply, guest_text.HOW_TO_ANSWER]) if asks and unheard else reply

    async def _ask(self) -> Question:
        """Say the closing question, if there is one, and remember it."""
        uow, dialogue = self.uow, self.dialogue
        prompt = self.prompt or await self._next()
        question = prompt.question if prompt else ""
        if question != "confirm":  # no summary shows them, so there may never be a yes
            await self._save_notes()
        if prompt:
            self.say(prompt.reply)
        if question == "confirm" and self.doubtful and not uow.public:
            self.say(remark_text.PRESS_CONFIRM)
        if prompt and prompt.waits_for:
            dialogue.take_up(prompt.waits_for, uow.now + YES_WINDOW)
        if prompt or not (dialogue.offer or dialogue.reminder):
            if not question:
                dialogue.arrange([])
            dialogue.asked, dialogue.asked_at = question, uow.now
            dialogue.asked_in = uow.message.origin.channel
            dialogue.asked_after = await inbox.newest(uow.session, uow.guest)
            dialogue.offer, dialogue.reminder, dialogue.crossed = "", "", False
            dialogue.button_only = self.doubtful
        return question

    async def _next(self) -> Prompt | None:
        if not self.draft:
            return None
        if self.dialogue.others:
            return await joint.propose(self.uow, self.dialogue)
        return await next_step.prompt_for(self.uow, self.draft, self.upcoming)

    async def _save_notes(self) -> None:
        for draft in self.dialogue.requests:
            if saved := await unsaved_notes.save(self.uow, draft):
                self.say(saved)
                await self.refresh()
