"""Keeps each platform connected, whatever becomes of the others."""

import asyncio
import logging
import time

from bot import faults
from bot.chat import Platform, SetupError
from bot.reception import FrontDoor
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


async def keep_connected(door: FrontDoor, platform: Platform) -> SetupError:
    """Runs until it is cancelled, or the platform refuses in a way that the owner must fix."""
    pause, name, signed_in = FIRST_RETRY_SECONDS, platform.name, False
    door.links[name] = "connecting"
    while True:
        began = time.monotonic()
        try:
            if not signed_in:
                await door.sign_in(platform)
                signed_in = True
            if name not in door.platforms:
                for problem in [text for well, text in await platform.examine() if not well]:
                    log.warning("%s", problem)
                door.platforms[name] = platform
                await door.sweep()
            await (_take_turns if platform.exclusive else _listen)(door, platform)
        except SetupError as refusal:
            door.links[name] = "refused"
            return refusal
        except Exception as error:
            log.warning("%s is out of reach: %s", name.title(), faults.kind(error))
        door.links[name] = "connecting"
        if time.monotonic() - began > 5 * MAX_RETRY_SECONDS:
            pause = FIRST_RETRY_SECONDS
        await asyncio.sleep(pause)
        pause = min(2 * pause, MAX_RETRY_SECONDS)


async def _listen(door: FrontDoor, platform: Platform) -> None:
    log.info("Listening to %s", platform.name.title())
    del door.links[platform.name]
    await platform.listen()


async def _take_turns(door: FrontDoor, platform: Platform) -> None:
    """One process listens. The others stand by, and can still send."""
    database = door.office.database
    while True:
        try:
            async with database.claim(platform.name) as ours:
                if ours:
                    await _pace(database, platform.name)
                    if await _listen_while_held(door, platform):
                        return
        except Exception as error:
            if not database.is_outage(error):
                raise
        door.links[platform.name] = "standing by"
        await asyncio.sleep(STANDBY_SECONDS)


async def _listen_while_held(door: FrontDoor, platform: Platform) -> bool:
    """True if it was the platform that stopped, and False if the claim was lost."""
    listening = asyncio.create_task(_listen(door, platform))
    try:
        while door.office.database.holds(platform.name):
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
