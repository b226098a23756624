"""`kill -9` at random moments, while guests book and change through the Slack and Discord fakes."""

import asyncio
import itertools
import random
import re
import sys
from collections import Counter
from contextlib import suppress
from datetime import date, timedelta

from bot.cli.venue import open_database
from bot.store import bookings
from bot.wording import guest_text, intake_text
from tests.support.fakes.discord import FakeDiscord
from tests.support.fakes.loopback import until
from tests.support.fakes.slack import FakeSlack
from tests.support.processes import Fleet

FAULTS = "bookings lost", "bookings doubled", "bookings wrong", "unanswered", "unexpected replies"
ACK_SECONDS = 3.5


class Guest:
    """Books for two, then brings one more. Says yes in words or by button."""

    def __init__(self, fake, number, tally):
        self.fake, self.number, self.tally = fake, number, tally
        self.user = f"U{number}" if fake.name == "slack" else str(10**17 + number)
        self.answers = set()
        self.code, self.party = "", 0  # as they were last told
        self.refused = self.pressed_twice = self.finished = False

    async def visit(self):
        day = date.today() + timedelta(days=3 + self.number % 300)
        wish = f"a table for 2 on {day:%B} {day.day} at {1 + self.number % 8}pm"
        for party, words in (2, wish), (3, "one more is coming"):
            summary = await self.exchange(self.saying(words), party, asks=True)
            yes = self.saying("yes") if self.number % 3 else self.pressing(summary)
            done = await self.exchange(yes, party, asks=False)
            self.code, self.party = self.code or re.search(r"code is (\w+)", done.text)[1], party
        self.finished = True

    def saying(self, words):
        async def send(id):
            # Slack's fake sends again by itself. Discord acknowledges nothing, so this does.
            if not id or self.refused or self.fake.name == "discord":
                self.tally["delivered again"] += bool(id)
                return await self.fake.dm(self.user, words, id=id)
            return id

        return send

    def pressing(self, summary):
        async def send(id):
            if id and id in self.fake.acks and not self.refused:
                return id
            self.pressed_twice |= bool(id)  # the guest saw an error
            return await self.fake.press(self.user, summary, "Confirm")

        return send

    async def exchange(self, send, party, asks):
        id = None
        self.tally["messages"] += 1
        while True:
            id, self.refused = await send(id), False
            with suppress(TimeoutError):
                async with asyncio.timeout(ACK_SECONDS):
                    while True:
                        seen = await self.fake.reply(self.user)
                        self.refused |= seen.text == intake_text.CANT_STORE.text
                        if seen.text == intake_text.SET_ASIDE.text:
                            id = None  # they try again
                        if f"{party} people" in seen.text and ("Confirm" in seen.buttons) == asks:
                            self.answers.add(seen.text)
                            return seen

    def judge(self, texts):
        """Everything that this guest was told, beyond one answer to each message."""
        for text, times in Counter(filter(None, texts)).items():
            if text in self.answers:
                self.tally[f"repeated replies on {self.fake.name}"] += times - 1
            elif text in (intake_text.CANT_STORE.text, intake_text.DELAYED.text):
                self.tally["told of an outage"] += times
            elif text == intake_text.SET_ASIDE.text:
                self.tally["set aside with an apology"] += times
            elif not (self.pressed_twice and text == guest_text.NOT_YOURS.text):
                self.tally["unexpected replies"] += times
                print(f"{self.user} was told: {text}", file=sys.stderr)


async def supervise(fleet, processes, discord, tally):
    while True:
        for process in [p for p in fleet.processes if not p.is_alive()]:
            fleet.kill(process)
        while len(fleet.processes) < processes:
            fleet.start()
        most = max(tally["Discord gateways at once"], len(discord.sockets))
        tally["Discord gateways at once"] = most
        await asyncio.sleep(0.02)


async def storm(folder, db, kills, processes=1, guests=8, server=None, patience=90):
    tally, everyone, chance = Counter(), [], random.Random(7)
    async with FakeSlack() as slack, FakeDiscord() as discord:
        slack.flakiness = discord.flakiness = 0.1
        slack.lookups_left = 10**9
        numbers, calm = itertools.count(1), asyncio.Event()

        async def keep_coming(fake):
            while not calm.is_set():
                everyone.append(guest := Guest(fake, next(numbers), tally))
                await guest.visit()

        with Fleet(folder, db, [slack, discord]) as fleet:
            supervisor = asyncio.create_task(supervise(fleet, processes, discord, tally))
            await slack.ready(processes, timeout=120)
            traffic = [
                asyncio.create_task(keep_coming(f)) for f in [slack, discord] * (guests // 2)
            ]
            for kill in range(1, kills + 1):
                if chance.random() < 0.9:  # otherwise, while it is starting
                    await until(lambda: len(slack.sockets) >= processes and discord.sockets, 120)
                await asyncio.sleep(chance.uniform(0, 1.5))
                fleet.kill(chance.choice(fleet.processes))
                tally["kills"] += 1
                if server and kill % 50 == min(kills, 50) // 2:
                    await asyncio.to_thread(server.crash)
                    await asyncio.sleep(chance.uniform(0, min(kills, 8)))
                    await asyncio.to_thread(server.start)
                    tally["database restarts"] += 1
                await asyncio.sleep(0.05)
            calm.set()
            done, stuck = await asyncio.wait(traffic, timeout=patience)
            await asyncio.sleep(1)  # for the last repeats
            for task in supervisor, *stuck:
                task.cancel()
            for task in done:
                task.result()
        for fake in slack, discord:
            tally["429s and 500s"] += fake.calls[429] + fake.calls[500]
            tally["delivered again"] += fake.calls["redelivered"]
    for guest in everyone:
        guest.judge(seen.text for seen in guest.fake.seen if seen.user == guest.user)
    await audit(db, everyone, tally)
    return {fault: tally[fault] for fault in (*FAULTS, "set aside with an apology")} | dict(tally)


async def audit(db, everyone, tally):
    async with open_database(db) as database, database.reading() as session:
        book = await bookings.between(session, date.min, date.max)
    for guest in everyone:
        theirs = [b for b in book if b.guest == f"{guest.fake.name}:{guest.user}"]
        tally["bookings confirmed"] += bool(guest.code)
        tally["bookings lost"] += bool(guest.code) and guest.code not in [b.code for b in theirs]
        tally["bookings doubled"] += len(theirs) > 1
        tally["bookings wrong"] += guest.finished and any(b.party != guest.party for b in theirs)
        tally["unanswered"] += not guest.finished
    seats = Counter((b.starts, table) for b in book for table in b.tables)
    tally["bookings doubled"] += sum(parties > 1 for parties in seats.values())
