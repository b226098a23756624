"""`maitred run`."""

import asyncio
import os
import signal
from contextlib import suppress
from pathlib import Path

from bot.chat import Platform, SetupError
from bot.cli.venue import find_venue
from bot.cli.wiring import open_bot
from bot.config import Config


def platforms(house: Config) -> list[Platform]:
    """The platforms whose tokens are in the environment."""
    found: list[Platform] = []
    if token := os.environ.get("DISCORD_TOKEN"):
        from adapters.discord import Discord

        found.append(Discord(house.discord, token))
    bot_token, app_token = os.environ.get("SLACK_BOT_TOKEN"), os.environ.get("SLACK_APP_TOKEN")
    if bot_token and app_token:
        from adapters.slack import Slack

        found.append(Slack(house.slack, bot_token, app_token))
    elif bot_token or app_token:
        raise SetupError("Slack needs both SLACK_BOT_TOKEN (xoxb-…) and SLACK_APP_TOKEN (xapp-…).")
    return found


async def serve(config: Path | None, db: str | None, model: str | None) -> None:
    house, db = find_venue(config, db)
    if not (wanted := platforms(house)):
        raise SetupError("Set DISCORD_TOKEN, or SLACK_BOT_TOKEN and SLACK_APP_TOKEN, or all three.")
    stop = asyncio.Event()
    asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, stop.set)
    async with open_bot(house, db, model=model) as door:
        for platform in wanted:
            await door.attach(platform)
        listening = [asyncio.create_task(platform.listen()) for platform in wanted]
        while not stop.is_set():
            await door.sweep()
            await door.run_due()
            with suppress(TimeoutError):
                await asyncio.wait_for(stop.wait(), 2)
        for task in listening:
            task.cancel()
        await door.idle()
