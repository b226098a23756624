import random
from datetime import datetime, timedelta
from itertools import combinations

import pytest

from bot.domain.booking import LIVE, Status
from bot.wording.intake_text import SET_ASIDE
from tests.support.restaurant import venue

pytestmark = pytest.mark.usefixtures("any_db")

HOUSE = venue(joins=[{"tables": ["T1", "T2"]}], rules={"gap_minutes": 5})
LINES = [
    *["add today {time} {party} Li {table} {reason}", "walkin {party} {table} {reason}"] * 2,
    *["seat {code} {table}", "finish {code}", "noshow {code}", "undo {code}"] * 2,
    "edit {code} {time} {reason}",
    "edit {code} for {party} {table} {reason}",
    "edit {code} {party}h {reason}",
    "move {code} {table} {reason}",
    "cancel {code}",
    "close T2",
    "open T2",
]


@pytest.mark.parametrize("seed", range(2))
async def test_whatever_staff_do_no_table_is_shared_and_each_reply_is_private(
    open_restaurant, monkeypatch, seed
):
    bistro, dice = await open_restaurant(HOUSE), random.Random(seed)
    now, buttons, replies, send = datetime(2027, 3, 9, 18), [], [], bistro.terminal.send

    async def overhear(item):
        replies.extend([item.reply] * bool(item.answers))
        await send(item)

    monkeypatch.setattr(bistro.terminal, "send", overhear)
    made = []
    for _ in range(100):
        now += timedelta(minutes=dice.randrange(5))
        line = dice.choice(LINES).format(
            time=f"{dice.randrange(18, 22)}:{dice.choice(['00', '30'])}",
            party=dice.randrange(1, 7),
            table=dice.choice(["", "", "", "T1", "T2", "T3", "T1+T2"]),
            reason=dice.choice(["", "reason: asked"]),
            code=dice.choice(made[-5:] or ["NONE"]),
        )
        if buttons and dice.random() < 0.2:  # any button so far, however stale
            line = dice.choice(buttons).command.removeprefix("/host ")
        await bistro.host(line, now=now.isoformat())
        reply, book = replies[-1], await bistro.bookings()
        made += [booking.code for booking in book if booking.code not in made]
        buttons += reply.buttons
        assert reply.private and reply.text != SET_ASIDE.text, line
        assert len({button.label for button in reply.buttons}) == len(reply.buttons)
        assert all(len(button.command) <= 90 for button in reply.buttons)
        for one, other in combinations([b for b in book if b.status in LIVE], 2):
            at_once = one.starts < other.ends and other.starts < one.ends
            if at_once or one.status is other.status is Status.SEATED:
                assert not set(one.tables) & set(other.tables), line
