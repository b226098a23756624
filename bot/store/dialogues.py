"""Each guest's `DialogueState` (the table `talks`), and which memory threads are theirs."""

from datetime import datetime

from pydantic import TypeAdapter

from bot.domain.dialogue_state import DialogueState
from bot.messages import Message
from bot.store.database import Database, Session

DIALOGUE = TypeAdapter(DialogueState)


async def get(session: Session, guest: str) -> DialogueState:
    rows = await session.run("SELECT talk FROM talks WHERE guest = ?", guest)
    return DIALOGUE.validate_json(rows[0]["talk"]) if rows else DialogueState()


async def put(session: Session, guest: str, dialogue: DialogueState, now: datetime) -> None:
    await session.run(
        "INSERT INTO talks VALUES (?, ?, ?)"
        " ON CONFLICT (guest) DO UPDATE SET talk = excluded.talk, seen_at = excluded.seen_at",
        guest,
        DIALOGUE.dump_json(dialogue, exclude_defaults=True).decode(),
        now,
    )


async def touch_thread(session: Session, thread: str, message: Message, now: datetime) -> None:
    await session.run(
        "INSERT INTO threads VALUES (?, ?, ?, ?) ON CONFLICT (id) DO UPDATE"
        " SET seen_at = excluded.seen_at, staff = threads.staff | excluded.staff",
        thread,
        message.origin.guest,
        message.staff,
        now,
    )


async def threads(session: Session) -> list[str]:
    return [row["id"] for row in await session.run("SELECT id FROM threads")]


async def drop_stray_memory(database: Database, session: Session) -> None:
    """A thread is remembered only while it is listed, with its owner, in `threads`."""
    for table in database.memory_tables:
        await session.run(
            f"DELETE FROM {table} WHERE NOT EXISTS (SELECT 1 FROM threads WHERE id = thread_id)"
        )
