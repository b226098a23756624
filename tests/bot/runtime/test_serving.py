import asyncio
import json
import subprocess
import sys
import time
from contextlib import asynccontextmanager
from pathlib import Path

import aiohttp
import pytest

from bot.cli import serve
from bot.errors import SetupError
from bot.messages import Reply
from bot.runtime import connections
from bot.store import settings
from tests.support.crashes import FAULTS, storm
from tests.support.fakes.discord import FakeDiscord
from tests.support.fakes.loopback import until
from tests.support.fakes.slack import FakeSlack
from tests.support.fakes.stand_in import FRIDAY, StandIn, message
from tests.support.postgres import Server, cut_connections, free_port, program
from tests.support.processes import Fleet
from tests.support.restaurant import VENUES, Restaurant, venue


@asynccontextmanager
async def serving(restaurant, *platforms):
    stop = asyncio.Event()
    work = asyncio.create_task(serve.work(restaurant.app, platforms, stop))
    try:
        yield
    finally:
        stop.set()
        await work


async def test_a_platform_that_is_down_is_tried_again_and_stops_no_other(bistro):
    slack, discord = StandIn(), StandIn("discord", exclusive=True)
    discord.open_faults, discord.listen_faults = [OSError()] * 4, [OSError()] * 2
    async with serving(bistro, discord, slack):
        await until(lambda: slack.connected)
        assert not discord.connected
        await until(lambda: discord.connected)
        assert (await bistro.app.health()).healthy


async def test_a_bad_token_is_named_and_ends_the_run_only_if_no_platform_is_left(bistro, caplog):
    slack, discord = StandIn(), StandIn("discord")
    discord.open_faults = [SetupError("Discord refused DISCORD_TOKEN.")] * 2
    async with serving(bistro, discord, slack):
        await until(lambda: slack.connected)
        assert "DISCORD_TOKEN" in caplog.text
        assert "Discord: refused" in (await bistro.host("status")).text
    with pytest.raises(SetupError, match="DISCORD_TOKEN"):
        await serve.work(bistro.app, [discord], asyncio.Event())


async def test_nothing_is_sent_to_a_platform_whose_staff_channel_is_public(bistro):
    slack = StandIn()
    slack.unsafe = SetupError("Everyone can read #general")
    async with bistro.app.runtime.transaction() as uow:
        await uow.tell("slack:ana", Reply(text="Notes: nut allergy"))
    with pytest.raises(SetupError, match="Everyone"):
        await serve.work(bistro.app, [slack], asyncio.Event())
    assert slack.tried == []


async def test_a_crash_loop_does_not_use_up_discords_connections(bistro, caplog):
    spent = time.time() + (connections.BURST - 0.5) * connections.SPACING_SECONDS
    async with bistro.app.runtime.transaction() as uow:
        await settings.put(uow.session, "discord.paid_until", str(spent))
    async with serving(bistro, discord := StandIn("discord", exclusive=True)):
        await until(lambda: discord.connected)
    await bistro.restart()
    async with serving(bistro, discord):
        await until(lambda: "very often" in caplog.text)
        assert not discord.connected


async def test_a_stuck_timed_job_holds_up_neither_sweeps_nor_backups(bistro, tmp_path):
    bistro.app.jobs.insert(0, asyncio.Future)
    async with bistro.app.runtime.transaction() as uow:
        await uow.tell("slack:ana", Reply(text="left waiting"))
    async with serving(bistro, slack := StandIn()):
        await until(lambda: slack.sent and list(tmp_path.glob("backups/*nightly*.db")))
    assert slack.texts() == ["left waiting"]


async def test_stopping_answers_what_was_taken_but_does_not_wait_for_ever(bistro, monkeypatch):
    monkeypatch.setattr(serve, "DRAIN_SECONDS", 1)
    bistro.app.agent.converse = lambda turn: asyncio.Future()
    async with serving(bistro, slack := StandIn()):
        await until(lambda: slack.connected)
        await bistro.app.receive(message("hmm", "ben"))
        await bistro.app.receive(message(FRIDAY))
    assert "2 people" in slack.texts()[0] and (await bistro.app.health()).backlog.unanswered == 1


async def test_one_process_holds_the_gateway_and_stands_down_without_its_lock(
    postgres, tmp_path, caplog
):
    first, second = StandIn("discord", exclusive=True), StandIn("discord", exclusive=True)
    async with (
        Restaurant(venue(), postgres, tmp_path) as one,
        Restaurant(venue(), postgres, tmp_path) as two,
        serving(one, first),
    ):
        await until(lambda: first.connected)
        async with serving(two, second):
            await until(lambda: two.app.links.get("discord") == "standing by")
            assert not second.connected and (await two.app.health()).healthy
            cut_connections(postgres)
            await until(lambda: "Standing down" in caplog.text)
            await until(lambda: "standing by" in (*one.app.links.values(), *two.app.links.values()))
            await until(lambda: first.connected != second.connected)
        await until(lambda: first.connected)


async def test_sqlite_is_refused_on_heroku(db, monkeypatch):
    monkeypatch.setenv("DYNO", "worker.1")
    with pytest.raises(SetupError, match="wipes a dyno's disk"):
        await serve.serve(VENUES / "bistro.toml", db, "none")
    assert not Path(db).exists()


async def test_a_run_reports_its_health_admits_no_second_and_drains_on_sigterm(db, tmp_path):
    port = free_port()
    async with FakeSlack() as slack, FakeDiscord() as discord, aiohttp.ClientSession() as http:
        with Fleet(tmp_path, db, [slack, discord], f"[operating]\nhealth_port = {port}") as fleet:
            first = fleet.start()
            await asyncio.gather(slack.ready(), discord.ready())
            async with http.get(f"http://127.0.0.1:{port}/health") as answer:
                assert answer.status == 200, await answer.text()
            await asyncio.to_thread((second := fleet.start()).join)
            assert second.exitcode == 1 and "Another `maitred run`" in fleet.log.read_text()
            ids = [await slack.dm(f"U{n}", "what are my bookings?") for n in range(30)]
            await until(lambda: slack.acks.keys() >= set(ids))
            first.terminate()
            await asyncio.to_thread(first.join)
    assert first.exitcode == 0 and len({seen.user for seen in slack.seen} - {""}) == 30


async def test_kills_under_traffic_lose_nothing(db, tmp_path):
    tally = await storm(tmp_path, db, kills=3)
    assert tally["bookings confirmed"] and not any(tally[fault] for fault in FAULTS), tally


@pytest.mark.skipif(not program("pg_ctl"), reason="needs PostgreSQL's own programs")
async def test_nor_do_three_processes_whose_database_restarts(postgres, tmp_path):
    with Server() as server:
        tally = await storm(tmp_path, server.url, kills=2, processes=3, server=server)
    assert tally["database restarts"] and not any(tally[fault] for fault in FAULTS), tally


def test_every_line_of_json_gets_exactly_one_back(db):
    lines = [
        {"user": "a\0b", "text": "hello\0"},
        {"user": "ana", "text": ""},
        {"user": "ana", "text": "/"},
        {"user": "ana", "text": "\ud83d"},
        {"user": "ana", "text": "x" * 10**6},
        {"user": "ana", "press": "\0%"},
        {"user": "ana", "text": "hello", "id": "1"},
        {"user": "ana", "text": "hello", "id": "1"},
        {"now": "9999-01-01T00:00"},
        {"user": "ana", "text": FRIDAY, "now": "1970-01-01T00:00"},
        [],
    ]
    command = [Path(sys.executable).with_name("maitred"), "chat", "--json", "--model", "none"]
    done = subprocess.run(
        [*command, "--config", VENUES / "bistro.toml", "--db", db],
        input="".join(json.dumps(line) + "\n" for line in lines),
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert len([json.loads(line) for line in done.stdout.splitlines()]) == len(lines), done.stderr
