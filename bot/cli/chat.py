"""`maitred chat`."""

from pathlib import Path

from adapters.terminal import STAFF, Terminal, console
from bot.cli.venue import find_venue
from bot.cli.wiring import find_encoder, open_bot


async def chat(
    config: Path | None, db: str | None, model: str | None, *, staff: bool, json: bool
) -> None:
    house, db = find_venue(config, db, example=True)
    encoder = await find_encoder(house)
    async with open_bot(house, db, model=model, encoder=encoder, staff=[STAFF]) as app:
        terminal = Terminal(app)
        await app.attach(terminal)
        await (console.speak_json(terminal) if json else console.chat(terminal, staff=staff))
