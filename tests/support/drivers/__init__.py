"""The real bot behind each adapter, driven with the same verbs.

    async with PLATFORMS["slack"](venue(), tmp_path) as place:
        said = await place.dm("ana", "a table for 2 tomorrow at 7pm")
        await place.press("ana", "Confirm")

Users are named as in `rig.NAMES`. It is noon on Tuesday 9 March 2027 until `at` is called.
"""

from tests.support.drivers.discord import SimulatedDiscord
from tests.support.drivers.loopback import LoopbackDiscord, LoopbackSlack
from tests.support.drivers.terminal import AtTheTerminal

PLATFORMS = {
    "terminal": AtTheTerminal,
    "discord": SimulatedDiscord,
    "discord-wire": LoopbackDiscord,
    "slack": LoopbackSlack,
}
