"""A throwaway workspace, its commands and its server, each in a process of its own."""

import os
import re
import subprocess
import sys
import tempfile
import time
import uuid
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

import psycopg

from benchmarks.client import Client

MANAGE = [sys.executable, str(Path(__file__).resolve().parents[1] / "manage.py")]


@dataclass(frozen=True)
class Run:
    seconds: float
    peak_mb: float
    first_line: str


@dataclass(frozen=True)
class Server:
    process: "subprocess.Popen[str]"
    url: str
    password: str

    def log_in(self) -> Client:
        client = Client(self.url)
        client.get("login/")
        client.post("login/", {"username": "admin", "password": self.password}, expect=302)
        return client

    @property
    def worker_pids(self) -> list[int]:
        pid = self.process.pid
        return [int(n) for n in Path(f"/proc/{pid}/task/{pid}/children").read_text().split()]

    @property
    def peak_mb(self) -> float:
        """Of the largest worker."""
        statuses = "".join(Path(f"/proc/{pid}/status").read_text() for pid in self.worker_pids)
        return max(map(int, re.findall(r"VmHWM:\s+(\d+)", statuses))) / 1024


@dataclass(frozen=True)
class Workspace:
    env: dict[str, str]

    def run(self, *arguments: str) -> Run:
        with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
            start = time.perf_counter()
            process = subprocess.Popen(
                [*MANAGE, *arguments], env=self.env, stdout=output, stderr=errors
            )
            _, status, usage = os.wait4(process.pid, 0)
            seconds = time.perf_counter() - start
            process.returncode = status
            output.seek(0)
            errors.seek(0)
            if status:
                raise RuntimeError(f"{arguments[0]} failed: {errors.read()}")
            return Run(seconds, usage.ru_maxrss / 1024, output.readline().strip())

    @contextmanager
    def serve(self, workers: int = 2) -> Iterator[Server]:
        """The first server of this workspace, on a free loopback port."""
        command = [*MANAGE, "serve", "--port", "0", "--workers", str(workers)]
        with subprocess.Popen(command, env=self.env, stdout=subprocess.PIPE, text=True) as process:
            try:
                assert process.stdout
                password, url = (process.stdout.readline().split()[-1] for _ in range(2))
                yield Server(process, url, password)
            finally:
                process.terminate()


@contextmanager
def _scratch_database(server_url: str) -> Iterator[str]:
    name = f"reldens_bench_{uuid.uuid4().hex[:8]}"
    with psycopg.connect(server_url, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
        try:
            yield urlsplit(server_url)._replace(path=f"/{name}").geturl()
        finally:
            connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


@contextmanager
def workspace(postgres_url: str | None = None) -> Iterator[Workspace]:
    """On SQLite, or in a new database on the PostgreSQL server at this URL."""
    with ExitStack() as stack:
        home = stack.enter_context(tempfile.TemporaryDirectory(prefix="reldens-bench-"))
        database = stack.enter_context(_scratch_database(postgres_url)) if postgres_url else ""
        env = {name: value for name, value in os.environ.items() if not name.startswith("RELDENS_")}
        yield Workspace(env | {"RELDENS_ADMIN_HOME": home, "DATABASE_URL": database})
