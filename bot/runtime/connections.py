"""Keeps each platform connected, whatever becomes of the others."""

import asyncio
import logging
import time

from bot import errors
from bot.errors import SetupError
from bot.platforms import Platform
from bot.runtime.application import Application
from bot.store import settings
from bot.store.database import Database

log = logging.getLogger(__name__)

FIRST_RETRY_SECONDS = 1.0
MAX_RETRY_SECONDS = 60
STANDBY_SECONDS = 0.5
# Discord resets the token of a bot that connects 1,000 times in a day, as a crash loop would.
# After a burst, connections are spaced out: 400 + 480 a day, counted across restarts.
BURST = 400
SPACING_SECONDS = 180


async def keep_connected(app: Application, platform: Platform) -> SetupError:
    """Runs until it is cancelled, or the platform refuses in a way that the owner must fix."""
    pause, name, signed_in = FIRST_RETRY_SECONDS, platform.name, False
    app.links[name] = "connecting"
    while True:
        began = time.monotonic()
        try:
            if not signed_in:
                await app.sign_in(platform)
                signed_in = True
            if name not in app.platforms:
                for problem in [text for well, text in await platform.examine() if not well]:
                    log.warning("%s", problem)
                app.platforms[name] = platform
                await app.sweep()
            await (_take_turns if platform.exclusive else _listen)(app, platform)
        except SetupError as refusal:
            app.links[name] = "refused"
            return refusal
        except Exception as error:
            log.warning("%s is out of reach: %s", name.title(), errors.kind(error))
        app.links[name] = "connecting"
        if time.monotonic() - began > 5 * MAX_RETRY_SECONDS:
            pause = FIRST_RETRY_SECONDS
        await asyncio.sleep(pause)
        pause = min(2 * pause, MAX_RETRY_SECONDS)


async def _listen(app: Application, platform: Platform) -> None:
    log.info("Listening to %s", platform.name.title())
    del app.links[platform.name]
    await platform.listen()


async def _take_turns(app: Application, platform: Platform) -> None:
    """One process listens. The others stand by, and can still send."""
    database = app.runtime.database
    while True:
        try:
            async with database.claim(platform.name) as ours:
                if ours:
                    await _pace(database, platform.name)
                    if await _listen_while_held(app, platform):
                        return
        except Exception as error:
            if not database.is_outage(error):
                raise
        app.links[platform.name] = "standing by"
        await asyncio.sleep(STANDBY_SECONDS)


async def _listen_while_held(app: Application, platform: Platform) -> bool:
    """True if it was the platform that stopped, and False if the claim was lost."""
    listening = asyncio.create_task(_listen(app, platform))
    try:
        while app.runtime.database.holds(platform.name):
            if (await asyncio.wait([listening], timeout=STANDBY_SECONDS / 5))[0]:
                listening.result()
                return True
        log.warning("Standing down from %s: the database was lost", platform.name.title())
        return False
    finally:
        listening.cancel()
        await asyncio.gather(listening, return_exceptions=True)


async def _pace(database: Database, name: str) -> None:
    setting, now = f"{name}.paid_until", time.time()
    try:
        async with database.transaction() as session:
            paid = max(float(await settings.get(session, setting) or 0), now)
            if (wait := paid - now - BURST * SPACING_SECONDS) <= 0:
                await settings.put(session, setting, str(paid + SPACING_SECONDS))
    except Exception as error:
        if database.is_outage(error):
            return  # with a full disk, guests should still be told so
        raise
    if wait > 0:
        log.warning("%s has been connected to very often. Waiting %.0f s.", name.title(), wait)
        await asyncio.sleep(wait)
        await _pace(database, name)
