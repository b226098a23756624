"""PostgreSQL for tests and benchmarks: a schema on a given server, or a server of their own."""

import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def own_schema(url):
    import psycopg

    name = f"test_{secrets.token_hex(6)}"
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(f"CREATE SCHEMA {name}")
        try:
            joint = "&" if "?" in url else "?"
            yield f"{url}{joint}application_name={name}&options=-csearch_path%3D{name}"
        finally:
            connection.execute(f"DROP SCHEMA {name} CASCADE")


def cut_connections(url):
    """What a restart does to the clients of one schema, leaving other tests' alone."""
    import psycopg

    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(
            "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
            " WHERE application_name = current_schema() AND pid <> pg_backend_pid()"
        )


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def program(name):
    """Debian keeps the server's programs off the path."""
    return shutil.which(name) or max(
        Path("/usr/lib/postgresql").glob(f"*/bin/{name}"), default=None
    )


class Server:
    """On loopback, in a temporary folder."""

    def __enter__(self):
        self.folder, self.port = Path(tempfile.mkdtemp(prefix="maitred-pg-")), free_port()
        self.user = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root
        if self.user:
            shutil.chown(self.folder, self.user)
        self.url = f"postgresql://maitred@127.0.0.1:{self.port}/postgres"
        self._run("initdb", "--username=maitred", "--auth=trust", "--encoding=UTF8", "--no-sync")
        self.start()
        return self

    def __exit__(self, *error):
        try:
            self.crash()
        finally:
            shutil.rmtree(self.folder)

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -k {self.folder}"
        self._run("pg_ctl", "start", "--wait", "--log=log", f"--options={options}")

    def crash(self):
        self._run("pg_ctl", "stop", "--wait", "--mode=immediate")

    def _run(self, name, *arguments):
        command = [program(name) or name, "--pgdata=data", *arguments]
        subprocess.run(
            command, cwd=self.folder, user=self.user, check=True, stdout=subprocess.DEVNULL
        )


if __name__ == "__main__":  # python -m tests.support.postgres COMMAND: run it beside a server
    with Server() as server:
        environment = os.environ | {"MAITRED_TEST_POSTGRES": server.url}
        sys.exit(subprocess.run(sys.argv[1:], env=environment).returncode)
