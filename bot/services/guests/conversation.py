"""One turn of a guest's conversation: its state, what is said back, and the closing question."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import timedelta
from typing import Self

from bot.chat import Reply
from bot.domain.booking import Booking
from bot.domain.talk import YES_WINDOW, Draft, Purpose, Talk, new_token
from bot.domain.wish import Entry, Wish
from bot.requests import Details
from bot.services import book, privacy
from bot.services.desk import Desk
from bot.services.guests import drafting, proposals
from bot.services.guests.proposals import Prompt
from bot.store import bookings, inbox, talks
from bot.wording import guest as say

DRAFT_LIFE = timedelta(days=7)


@dataclass
class Conversation:
    desk: Desk
    talk: Talk
    upcoming: list[Booking]
    said: list[Reply] = field(default_factory=list)
    prompt: Prompt | None = None  # the closing question, once this turn has settled it
    quiet: bool = False  # leave the open question standing, and don't repeat it
    agreeing: bool = False  # the message holds a yes

    @classmethod
    async def open(cls, desk: Desk) -> Self:
        talk = await talks.get(desk.session, desk.guest)
        if talk.asked_at and desk.now - talk.asked_at > DRAFT_LIFE:
            talk = Talk()
        return cls(desk, talk, await bookings.upcoming(desk.session, desk.guest, desk.now))

    @property
    def draft(self) -> Draft | None:
        return self.talk.draft

    def say(self, reply: Reply) -> None:
        if reply not in self.said:
            self.said.append(reply)

    def booking(self, code: str) -> Booking | None:
        return next((booking for booking in self.upcoming if booking.code == code), None)

    async def begin(self, draft: Draft | None) -> None:
        """Put a draft, or none, in place of the one under way."""
        if self.draft:
            await self.desk.release(self.desk.guest)
        self.talk.draft, self.prompt = draft, None
        if draft:
            self.talk.offer = self.talk.reminder = self.talk.in_hand = ""

    async def drop(self, standing: Sequence[Booking] = ()) -> None:
        if self.draft:
            self.say(say.dropped(self.draft, standing=standing, voice=self.desk.voice))
            self.talk.take_up(self.draft.code, self.desk.now + YES_WINDOW)
        await self.begin(None)

    def draft_for(self, wish: Wish) -> Draft:
        """A draft with a wish's id, so that whatever it becomes takes that wish's place."""
        current = self.booking(wish.code)
        waiting = isinstance(wish, Entry)
        if isinstance(wish, Entry) and wish.offered:
            wish, waiting = replace(wish, starts=wish.offered), False
        draft = drafting.draft_of(self.desk, wish, "change" if current else "book")
        code, sequence = (current.code, current.sequence) if current else ("", 0)
        return replace(draft, id=wish.id, code=code, sequence=sequence, waitlist=waiting)

    async def begin_on(self, booking: Booking, purpose: Purpose) -> None:
        pending = self.draft.pending if self.draft else {}
        await self.begin(drafting.draft_of(self.desk, booking, purpose))
        if purpose == "change":
            self.fill(Details(**pending))

    def fill(self, details: Details) -> None:
        assert self.draft
        self.prompt = None
        if self.draft.purpose != "book" and not self.draft.code:
            notes = drafting.with_note(self.draft.pending.get("notes", ""), details.notes)
            self.draft.pending |= drafting.stated(replace(details, notes=notes))
        elif unread := drafting.fill(self.desk, self.draft, details):
            self.say(say.unread(unread))

    async def commit(self) -> None:
        desk, draft = self.desk, self.draft
        assert draft
        current = self.booking(draft.code)
        if overtaken := self._overtaken(draft):
            prompt = overtaken
        elif draft.purpose == "forget":
            prompt = Prompt("", await privacy.forget_sender(desk))
        elif draft.purpose == "cancel" and current:
            prompt = Prompt("", say.cancelled(desk.voice, await book.cancel(desk, current)))
        else:
            outcome = await proposals.commit(desk, draft, current)
            if isinstance(outcome, Booking):
                await self.begin(None)
                return await self.confirm(outcome)
            prompt = outcome
        if not prompt.question:
            self.say(prompt.reply)
            await self.begin(None)
            await self.refresh()
            self.talk.take_up(prompt.waits_for, desk.now + YES_WINDOW)
        else:
            self.prompt = prompt
        return None

    async def confirm(self, booking: Booking) -> None:
        word = say.changed if booking.sequence else say.booked
        self.say(word(self.desk.voice, booking, public=self.desk.public))
        self.talk.take_up(booking.code, self.desk.now + YES_WINDOW)
        await self.refresh()

    async def refresh(self) -> None:
        self.upcoming = await bookings.upcoming(self.desk.session, self.desk.guest, self.desk.now)

    async def close(self) -> Reply:
        desk, talk = self.desk, self.talk
        if not self.quiet:
            if self.prompt is None and self.draft:
                self.prompt = await self._next(self.draft)
            question = self.prompt.question if self.prompt else ""
            draft = self.draft if question else None
            if self.prompt:
                self.say(self.prompt.reply)
            if self.prompt and self.prompt.waits_for:
                talk.take_up(self.prompt.waits_for, desk.now + YES_WINDOW)
            if self.prompt or not (talk.offer or talk.reminder):
                newest = await inbox.newest(desk.session, desk.guest)
                talk = replace(
                    talk, draft=draft, asked=question, asked_at=desk.now, asked_after=newest
                )
                talk.offer, talk.reminder, talk.crossed = "", "", False
        if not desk.forgotten:
            await talks.put(desk.session, desk.guest, talk, desk.now)
        return say.together(self.said)

    async def _next(self, draft: Draft) -> Prompt:
        desk, current = self.desk, self.booking(draft.code)
        if overtaken := self._overtaken(draft):
            await desk.release(desk.guest)
            return overtaken
        if draft.purpose == "forget":
            draft.proposal = draft.proposal or new_token()
            return Prompt("confirm", say.forget_summary(self.upcoming, draft.proposal))
        if draft.purpose != "book" and not current:
            return Prompt("which", say.which(desk.voice, self.upcoming, draft.purpose))
        if current and draft.purpose == "cancel":
            draft.proposal = draft.proposal or new_token()
            return Prompt(
                "confirm",
                say.cancel_summary(desk.voice, current, draft.proposal, public=desk.public),
            )
        if current and _same_terms(draft, drafting.draft_of(desk, current, "change"), desk):
            draft.proposal = ""
            await desk.release(desk.guest)
            return Prompt("what", say.change_what(desk.voice, current))
        return await proposals.propose(desk, draft, current)

    def _overtaken(self, draft: Draft) -> Prompt | None:
        """Staff, or the clock, got to the booking first. A yes must not undo what they did."""
        if draft.purpose in ("book", "forget"):
            return None
        current = self.booking(draft.code)
        if not self.upcoming or (draft.code and not current):
            return Prompt("", say.BOOKING_GONE)
        if current and current.sequence != draft.sequence:
            return Prompt("", say.changed_meanwhile(self.desk.voice, current))
        return None


def _same_terms(draft: Draft, booked: Draft, desk: Desk) -> bool:
    ours = replace(draft, id=booked.id, proposal="", times=drafting.readings(desk, draft))
    return ours == booked
