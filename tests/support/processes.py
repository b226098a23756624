"""`maitred run` in other processes, against the loopback platforms."""

import json
import multiprocessing
import os

from tests.support.restaurant import VENUES

# Each process is forked from one that has done the imports, which are most of a start.
FORKS = multiprocessing.get_context("forkserver")
FORKS.set_forkserver_preload(
    [
        "bot.cli.serve",
        "bot.store.postgres",
        "graphs.reader.download",
        "adapters.discord",
        "adapters.slack",
        "icalendar",
    ]
)


def _maitred(arguments, environment, log):
    from bot.cli import app

    os.dup2(os.open(log, os.O_WRONLY | os.O_CREAT | os.O_APPEND), 2)
    for name in "DISCORD_TOKEN", "SLACK_BOT_TOKEN", "SLACK_APP_TOKEN", "DYNO":
        os.environ.pop(name, None)
    os.environ.update(environment)
    app(arguments)


class Fleet:
    def __init__(self, folder, db, fakes, more_config="", venue=None):
        self.config, self.log, self.db = folder / "venue.toml", folder / "log", db
        self.environment, self.processes = {}, []
        lines = [venue or (VENUES / "hall.toml").read_text(encoding="utf-8"), more_config]
        for fake in fakes:
            place = {"id": fake.id, "staff_channel": fake.staff_channel, "api_url": fake.api_url}
            lines += [f"[{fake.name}]", *(f"{k} = {json.dumps(v)}" for k, v in place.items())]
            self.environment |= fake.environment
        self.config.write_text("\n".join(lines), encoding="utf-8")

    def __enter__(self):
        return self

    def __exit__(self, *error):
        for process in list(self.processes):
            self.kill(process)

    def start(self):
        arguments = ["run", "--config", str(self.config), "--db", self.db, "--model", "none"]
        process = FORKS.Process(target=_maitred, args=(arguments, self.environment, self.log))
        process.start()
        self.processes.append(process)
        return process

    def kill(self, process):
        process.kill()
        process.join()
        self.processes.remove(process)
