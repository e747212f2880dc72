"""Writers and readers against several workers, one of which is killed: `python -m benchmarks.load`.

Half of the writers count up in the titles of two shared objects, so a lost update would show.
The others add config rows, and so compete for ids. It reads /proc, so it needs Linux.
"""

import argparse
import http.client
import json
import os
import signal
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from zipfile import ZipFile

from benchmarks import games
from benchmarks.client import Client
from benchmarks.server import Server, Workspace, workspace

ROOMS, WORKERS, WRITERS, READERS = 10, 3, 8, 8
SHARED_OBJECTS = (10, 120)
PAGES = (
    "",
    "rooms/room/",
    "objects/gameobject/?problems=warning",
    f"objects/gameobject/{SHARED_OBJECTS[0]}/change/",
    "config/config/",
    "players/player/?stuck=yes",
    "history/",
    "changes/",
)

Tables = dict[str, dict[int, dict[str, Any]]]


@dataclass
class Tally:
    """What the clients were told. They only append, which is safe between threads."""

    acknowledged: list[str] = field(default_factory=list)
    conflicts: list[str] = field(default_factory=list)
    pages: list[str] = field(default_factory=list)
    #: When a connection broke.
    dropped: list[float] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)


def _count_in(title: str) -> int:
    return int(title.split()[0]) if title[0].isdigit() else 0


def count_up(writer: int, client: Client, turn: int, tally: Tally) -> None:
    path = f"objects/gameobject/{SHARED_OBJECTS[writer % 2]}/change/"
    form = client.form(path)
    title = f"{_count_in(form['title']) + 1} by {writer}/{turn}"
    response = client.post(path, form | {"title": title}, expect=None)
    if response.status == 302:
        tally.acknowledged.append(title)
    elif response.status == 200 and b"Somebody changed this" in response.body:
        tally.conflicts.append(title)
    else:
        raise RuntimeError(f"POST {path} gave {response.status}")


def add_config(writer: int, client: Client, turn: int, tally: Tally) -> None:
    path = f"load/writer{writer}/turn{turn}"
    row = {"scope": "server", "path": path, "value": "x", "type": 1}
    client.post("config/config/add/", row, expect=302)
    tally.acknowledged.append(path)


def read(reader: int, client: Client, turn: int, tally: Tally) -> None:
    client.get(page := PAGES[(reader + turn) % len(PAGES)])
    tally.pages.append(page)


def _repeat(step: Callable[..., None], client: Client, tally: Tally, until: float) -> None:
    client.reconnect()
    turn = 0
    while time.monotonic() < until:
        try:
            step(client, turn := turn + 1, tally)
        except (OSError, http.client.HTTPException):
            tally.dropped.append(time.monotonic())
        except RuntimeError as error:
            tally.problems.append(str(error))


def _connections(server: Server, pid: int) -> int:
    """How many clients are connected to this worker."""
    port, established = f":{urlsplit(server.url).port:04X}", "01"
    sockets = (line.split() for line in Path("/proc/net/tcp").read_text().splitlines())
    inodes = {row[9] for row in sockets if row[1].endswith(port) and row[3] == established}
    # `realpath`, unlike `readlink`, bears a file being closed meanwhile.
    files = {Path(os.path.realpath(fd)).name for fd in Path(f"/proc/{pid}/fd").iterdir()}
    return sum(f"socket:[{inode}]" in files for inode in inodes)


def _kill_busiest_worker(server: Server) -> int:
    """Returns how many connections it took with it."""
    pid = max(server.worker_pids, key=partial(_connections, server))
    os.kill(pid, signal.SIGSTOP)
    time.sleep(0.1)
    connections = _connections(server, pid)
    os.kill(pid, signal.SIGKILL)
    return connections


def _drive(server: Server, seconds: float) -> Tally:
    steps = [partial(count_up if n < WRITERS // 2 else add_config, n) for n in range(WRITERS)]
    steps += [partial(read, n) for n in range(READERS)]
    clients, tally = [server.log_in() for _ in steps], Tally()
    with ThreadPoolExecutor(len(steps)) as pool:
        repeat = partial(_repeat, tally=tally, until=time.monotonic() + seconds)
        running = pool.map(repeat, steps, clients)
        time.sleep(seconds / 2)
        killed_at, connections = time.monotonic(), _kill_busiest_worker(server)
        list(running)
    if len(tally.dropped) > connections or any(when < killed_at for when in tally.dropped):
        tally.problems.append("A connection to a living worker broke.")
    if len(server.worker_pids) != WORKERS:
        tally.problems.append("The killed worker was not replaced.")
    return tally


def _tables(space: Workspace, folder: Path) -> Tables:
    space.run("backup", str(folder / "backup.zip"))
    with ZipFile(folder / "backup.zip") as archive:
        columns = json.loads(archive.read("schema.json"))["tables"]
        return {
            table: {
                row[0]: dict(zip(columns[table], row, strict=True))
                for line in archive.open(f"tables/{table}")
                for row in json.loads(line)
            }
            for table in ("objects", "config", "workspace_edit", "workspace_action")
        }


def audit(before: Tables, after: Tables, acknowledged: list[str]) -> Iterator[str]:
    """Replays the history over the first rows, and looks in it for each acknowledged write."""
    rows = {table: dict(before[table]) for table in ("objects", "config")}
    edits = [edit for _, edit in sorted(after["workspace_edit"].items())]
    written: Counter[str] = Counter()
    for edit in edits:
        table, pk = edit["table"], edit["row_id"]
        old, new = json.loads(edit["before"] or "null"), json.loads(edit["after"])
        if rows[table].get(pk) != old:
            yield f"The history of {table} {pk} has a gap."
        if table == "objects" and _count_in(new["title"]) != _count_in(old["title"]) + 1:
            yield f"“{new['title']}” overwrote “{old['title']}”."
        rows[table][pk] = new
        written[new["title" if table == "objects" else "path"]] += 1
    yield from (f"The history differs from {name}." for name in rows if rows[name] != after[name])
    yield from (
        f"“{one}” was saved {written[one]} times." for one in acknowledged if written[one] != 1
    )
    if {edit["action_id"] for edit in edits} != after["workspace_action"].keys():
        yield "The history has an action with no edits."
    if not acknowledged:
        yield "Nothing was written."


def run(postgres_url: str | None, seconds: float) -> Tally:
    with tempfile.TemporaryDirectory() as name, workspace(postgres_url) as space:
        games.write_game(folder := Path(name), ROOMS)
        space.run(*games.pull_arguments(folder))
        before = _tables(space, folder)
        with space.serve(WORKERS) as server:
            tally = _drive(server, seconds)
        tally.problems += audit(before, _tables(space, folder), tally.acknowledged)
    return tally


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--postgres", metavar="URL", help="also run in a new database there")
    options = parser.parse_args()
    databases = {"SQLite": None} | ({"PostgreSQL": options.postgres} if options.postgres else {})
    problems = []
    for name, url in databases.items():
        tally = run(url, options.seconds)
        print(
            f"{name}: {len(tally.acknowledged)} writes acknowledged, {len(tally.conflicts)} "
            f"refused as conflicts, {len(tally.pages)} pages read, {len(tally.dropped)} requests "
            f"lost with the killed worker, {len(tally.faults)} faults"
        )
        problems += [f"{name}: {problem}" for problem in dict.fromkeys(tally.problems)]
    sys.exit("\n".join(problems) or None)


if __name__ == "__main__":
    main()
