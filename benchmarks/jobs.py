"""What is timed in the panel."""

import json
import time
import uuid
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from itertools import count
from pathlib import Path

from benchmarks import folders, games, timing
from benchmarks.client import Client
from benchmarks.games import ENEMIES_ID, FIRST_PLAYER_ID, FOREST_ID, RESPAWN_ID
from benchmarks.server import Server, Workspace, workspace

VERDICT = "Verdict on an edit, 300 enemies"
ROOMS_LIST, OBJECTS_LIST, CONFIG_LIST = "Rooms list", "Objects list", "Config list, filtered"
OBJECT_FORM, PLAYER_PAGE = "Object with its assets", "Player"
POLL, LINT, PULL = "Config poll, 8 connections", "`lint`", "`pull` of a dump"

_ENEMIES = f"objects/gameobject/{ENEMIES_ID}/change/"
PAGES = {
    "Home": "",
    "Problems": "problems/",
    "Changes, after one edit": "changes/",
    "History": "history/",
    "Releases": "releases/",
    "Pull page": "pull/",
    ROOMS_LIST: "rooms/room/",
    "Room: map": f"rooms/room/{FOREST_ID}/map/",
    "Room: settings": "rooms/room/2/change/",
    "Room: physics": "rooms/room/2/physics/",
    "Room: payload": "rooms/room/2/payload/",
    "Room: zip": "rooms/room/2/download/",
    "World map": "world/",
    "Change points list": "rooms/changepoint/",
    "Return points list": "rooms/returnpoint/",
    OBJECTS_LIST: "objects/gameobject/",
    "Objects list, searched": "objects/gameobject/?q=wolf",
    OBJECT_FORM: _ENEMIES,
    "Respawn list": "objects/respawn/",
    "Respawn area": f"objects/respawn/{RESPAWN_ID}/change/",
    "Maps and sprites": "files/",
    "Users list": "players/gameuser/",
    "Players list": "players/player/",
    "Players list, searched": "players/player/?q=hero123",
    "Players list, stuck": "players/player/?stuck=yes",
    PLAYER_PAGE: f"players/player/{FIRST_PLAYER_ID}/change/",
    CONFIG_LIST: "config/config/?q=rooms/world",
    "Setting": "config/config/1/change/",
    "World physics": "config/world/",
}
ENDPOINTS = (
    "config/client",
    "config/server/rooms/world",
    "rooms/room-001/payload",
    "problems",
    "changes.sql",
)
COMMANDS = (
    "lint",
    "payload",
    "payload room-001 --raw",
    "config get server/rooms/world",
    "export",
    "export --seed",
)


@dataclass
class Measured:
    seconds: dict[str, float] = field(default_factory=dict)
    peak_mb: dict[str, float] = field(default_factory=dict)

    def command(self, job: str, panel: Workspace, *arguments: str) -> None:
        run = panel.run(*arguments)
        self.seconds[job], self.peak_mb[job] = run.seconds, run.peak_mb


def _edits(client: Client) -> dict[str, Callable[[], object]]:
    form, serial = client.form(_ENEMIES), count()

    def save() -> None:
        client.post(_ENEMIES, client.form(_ENEMIES) | {"title": f"Wolf {next(serial)}"}, expect=302)

    checked = form | {"respawns-0-instances_limit": "150", "_dry_run": "1"}
    del checked["csrfmiddlewaretoken"]  # With it, a repeat would get the first one's answer.
    assert "→" in client.post(_ENEMIES, checked).body.decode()
    return {VERDICT: partial(client.post, _ENEMIES, checked), "Open and save an object": save}


def _api(server: Server, token: str) -> dict[str, float]:
    auth, serial = {"Authorization": f"Bearer {token}"}, count()
    client = Client(f"{server.url}api/v1/")
    seconds = {
        f"`GET {path}`": timing.median(partial(client.request, "GET", path, headers=auth))
        for path in ENDPOINTS
    }
    seconds["`PUT config/…`"] = timing.median(
        lambda: client.request(
            "PUT", "config/client/plugin/group0/value0", json.dumps({"value": next(serial)}), auth
        )
    )
    etag = {"If-None-Match": client.request("GET", "config/client", headers=auth).headers["ETag"]}
    pollers = [Client(client.url) for _ in range(timing.CONNECTIONS)]
    seconds[POLL] = timing.seconds_per_request(
        [partial(p.request, "GET", "config/client", None, auth | etag, 304) for p in pollers]
    )
    return seconds


def _serve(panel: Workspace, measured: Measured) -> None:
    token = panel.run("token", "create", "benchmark", "--scope", "write").first_line
    start = time.perf_counter()
    with panel.serve() as server:
        measured.seconds["`serve`, start"] = time.perf_counter() - start
        client = server.log_in()
        jobs = _edits(client) | {job: partial(client.get, path) for job, path in PAGES.items()}
        measured.seconds |= {job: timing.median(run) for job, run in jobs.items()}
        measured.seconds |= _api(server, token)
        measured.peak_mb["`serve`, start"] = server.peak_mb


def measure(folder: Path, postgres_url: str | None, game_url: str | None) -> Measured:
    """`game_url` is a MySQL database that holds the game, to pull from and publish to."""
    measured = Measured()
    with workspace(postgres_url) as panel:
        panel.run("migrate")
        measured.command(PULL, panel, *games.pull_arguments(folder))
        _serve(panel, measured)
        for command in COMMANDS:
            measured.command(f"`{command}`", panel, *command.split())
        measured.command("`pull` again, merging", panel, *games.pull_arguments(folder))
        folders.measure(panel, postgres_url, measured.command)
    if game_url:
        with workspace(postgres_url) as panel:
            panel.run("migrate")
            measured.command("`pull` from MySQL", panel, "pull", game_url)
            setting = ("client/plugin/run", uuid.uuid4().hex, "--type", "string")
            measured.command("`config set`", panel, "config", "set", *setting)
            measured.command("`publish`", panel, "publish", "--yes")
    return measured
