"""One turn of a guest's conversation: its state, what is said back, and the closing question."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import timedelta
from typing import Self

from bot.chat import Reply
from bot.domain.booking import Booking
from bot.domain.notes import outgrows, with_note
from bot.domain.talk import YES_WINDOW, Draft, Purpose, Question, Talk, new_token
from bot.domain.wish import Entry, Wish
from bot.requests import Details
from bot.services import book, privacy
from bot.services.desk import Desk
from bot.services.guests import drafting, proposals, unsaved_notes
from bot.services.guests.proposals import Prompt
from bot.store import bookings, inbox, talks
from bot.wording import guest as say
from bot.wording import staff as say_staff

DRAFT_LIFE = timedelta(days=7)


@dataclass
class Conversation:
    desk: Desk
    talk: Talk
    upcoming: list[Booking]
    elsewhere: bool = False  # in a channel: the draft is from another place, and not taken up here
    said: list[Reply] = field(default_factory=list)
    prompt: Prompt | None = None  # the closing question, once this turn has settled it
    quiet: bool = False  # leave the open question standing, and don't repeat it
    agreeing: bool = False  # the message holds a yes

    @classmethod
    async def open(cls, desk: Desk) -> Self:
        talk = await talks.get(desk.session, desk.guest)
        if talk.asked_at and desk.now - talk.asked_at > DRAFT_LIFE:
            talk = Talk()
        upcoming = await bookings.upcoming(desk.session, desk.guest, desk.now)
        moved = desk.public and talk.asked_in != desk.message.origin.channel
        return cls(desk, talk, upcoming, elsewhere=moved and talk.draft is not None)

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
            await self._save_notes()
        self.talk.draft, self.prompt, self.elsewhere = draft, None, False
        if draft:
            self.talk.offer = self.talk.reminder = self.talk.in_hand = ""

    async def drop(self, standing: Sequence[Booking] = ()) -> None:
        if self.draft:
            self.say(say.dropped(self.draft, standing=standing, voice=self.desk.reply_voice))
            self.talk.take_up(self.draft.code, self.desk.now + YES_WINDOW)
            self.draft.notes = ""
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
        await self._save_notes()
        await self.begin(
            drafting.draft_of(self.desk, self.booking(booking.code) or booking, purpose)
        )
        if purpose == "change":
            self.fill(Details(**pending))

    def fill(self, details: Details) -> None:
        assert self.draft
        self.prompt = None
        if self.draft.purpose == "book" or self.draft.code:
            unread = drafting.fill(self.desk, self.draft, details)
            self.draft.for_caller &= self.talk.asked != "name"  # we asked for their own
            return self.own_up(unread)
        noted = self.draft.pending.get("notes", "")
        if outgrows(notes := with_note(noted, details.notes), noted):
            self.say(say.NOTES_FULL)
            notes = noted
        self.draft.pending |= drafting.stated(replace(details, notes=notes))
        return None

    def own_up(self, unread: dict[str, str]) -> None:
        """Say which details were not taken."""
        if unread.pop("notes", None) is not None:
            self.say(say.NOTES_FULL)
        if unread:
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
            prompt = Prompt("", say.cancelled(desk.reply_voice, await book.cancel(desk, current)))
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
        if not booking.guest:
            return self.say(say_staff.booked_for_caller(self.desk.voice, booking))
        word = say.changed if booking.sequence else say.booked
        self.say(word(self.desk.reply_voice, booking))
        self.talk.take_up(booking.code, self.desk.now + YES_WINDOW)
        return await self.refresh()

    async def refresh(self) -> None:
        self.upcoming = await bookings.upcoming(self.desk.session, self.desk.guest, self.desk.now)

    async def close(self) -> Reply:
        desk = self.desk
        # A channel hears of what was said in a DM only if the guest takes it up there.
        aside = self.elsewhere and not self.prompt
        question = "" if self.quiet or aside else await self._ask()
        if not desk.forgotten:
            await talks.put(desk.session, desk.guest, self.talk, desk.now)
        nothing = say.CARRY_ON_THERE if aside else say.remark(desk.house, "other")
        reply = say.together(self.said or [nothing])
        asks = question or say.FORM in reply.buttons
        # A summary in a channel says for itself that it needs the button.
        unheard = desk.message.origin.ephemeral or (desk.public and question != "confirm")
        return say.together([reply, say.HOW_TO_ANSWER]) if asks and unheard else reply

    async def _ask(self) -> Question:
        """Say the closing question, if there is one, and remember it."""
        desk, talk = self.desk, self.talk
        prompt = self.prompt or (await self._next(self.draft) if self.draft else None)
        question = prompt.question if prompt else ""
        if question != "confirm":  # no summary shows them, so there may never be a yes
            await self._save_notes()
        if prompt:
            self.say(prompt.reply)
        if prompt and prompt.waits_for:
            talk.take_up(prompt.waits_for, desk.now + YES_WINDOW)
        if prompt or not (talk.offer or talk.reminder):
            talk.draft = self.draft if question else None
            talk.asked, talk.asked_at = question, desk.now
            talk.asked_in = desk.message.origin.channel
            talk.asked_after = await inbox.newest(desk.session, desk.guest)
            talk.offer, talk.reminder, talk.crossed = "", "", False
        return question

    async def _save_notes(self) -> None:
        if saved := await unsaved_notes.save(self.desk, self.draft):
            self.say(saved)
            await self.refresh()

    async def _next(self, draft: Draft) -> Prompt:
        desk, current = self.desk, self.booking(draft.code)
        if overtaken := self._overtaken(draft):
            await desk.release(desk.guest)
            return overtaken
        if draft.purpose == "forget":
            draft.proposal = draft.proposal or new_token()
            return Prompt(
                "confirm", say.forget_summary(desk.reply_voice, self.upcoming, draft.proposal)
            )
        if draft.purpose != "book" and not current:
            return Prompt("which", say.which(desk.reply_voice, self.upcoming, draft.purpose))
        if current and draft.purpose == "cancel":
            draft.proposal = draft.proposal or new_token()
            return Prompt(
                "confirm",
                say.cancel_summary(desk.reply_voice, current, draft.proposal),
            )
        if (
            current
            and not draft.proposal
            and _same_terms(draft, drafting.draft_of(desk, current, "change"), desk)
        ):
            await desk.release(desk.guest)
            return Prompt("what", say.change_what(desk.reply_voice, current))
        return await proposals.propose(desk, draft, current)

    def _overtaken(self, draft: Draft) -> Prompt | None:
        """Staff, or the clock, got to the booking first. A yes must not undo what they did."""
        if draft.purpose in ("book", "forget"):
            return None
        current = self.booking(draft.code)
        if not self.upcoming or (draft.code and not current):
            return Prompt("", say.BOOKING_GONE)
        if current and current.sequence != draft.sequence:
            return Prompt("", say.changed_meanwhile(self.desk.reply_voice, current))
        return None


def _same_terms(draft: Draft, booked: Draft, desk: Desk) -> bool:
    ours = replace(draft, id=booked.id, proposal="", times=drafting.readings(desk, draft))
    return ours == booked
