"""`maitred run`, as a process, on both platforms at once."""

import asyncio
import csv
import json
import os
import subprocess
import sys
from pathlib import Path

from tests.support.fakes.discord import FakeDiscord
from tests.support.fakes.slack import FakeSlack
from tests.support.restaurant import VENUES
from tests.support.rig import cast, workplace

MAITRED = Path(sys.executable).with_name("maitred")


async def test_one_process_books_on_both_platforms_and_logs_no_secret(tmp_path, db):
    async with FakeDiscord() as discord, FakeSlack() as slack:
        config, guests = (VENUES / "bistro.toml").read_text(encoding="utf-8"), {}
        for fake in discord, slack:
            ids = cast(fake)
            guests[fake] = ids["ana"]
            keys = (f"{key} = {json.dumps(value)}" for key, value in workplace(fake, ids).items())
            config += "\n".join([f"\n[{fake.name}]", *keys])
        (tmp_path / "venue.toml").write_text(config, encoding="utf-8")
        where = ["--config", tmp_path / "venue.toml", "--db", db]
        environment = os.environ | discord.environment | slack.environment
        bot = await asyncio.create_subprocess_exec(
            MAITRED, "run", *where, "--model", "none", env=environment, stderr=subprocess.PIPE
        )
        try:
            for fake, guest in guests.items():
                await fake.ready(timeout=60)
                fake.fail("/webhooks/", 429)
                fake.fail("/respond/", 429)
                await fake.command(guest, "/book", day="saturday", time="00:30", party="2")
                while "Confirm" not in (summary := await fake.reply(guest)).buttons:
                    pass
                await fake.press(guest, summary, "Confirm")
                await fake.reply(guest)
                await fake.dm(guest, "my number is 07700 900123")
                await fake.reply(guest)
        finally:
            bot.terminate()
            log = (await bot.communicate())[1].decode()
    export = subprocess.run([MAITRED, "export", *where], capture_output=True, text=True, check=True)
    booked = {row["user"] for row in csv.DictReader(export.stdout.lstrip("\ufeff").splitlines())}
    assert booked == {f"{fake.name}:{guest}" for fake, guest in guests.items()}
    assert (bot.returncode, discord.violations, slack.violations) == (0, [], [])
    assert "discord.com/oauth2/authorize" in log
    # Every token of the fakes, an interaction's too, has the word "secret" in it.
    assert not any(word in log for word in ("secret", "/respond/", "900123", "Traceback"))
