"""What is timed in the panel."""

import json
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import count
from pathlib import Path

from benchmarks import environments, folders, games, timing
from benchmarks.client import Client, Response
from benchmarks.content import CLASS_ID, ITEM_ID, SKILL_ID
from benchmarks.games import ARMED_ENEMY_ID, ENEMIES_ID, FIRST_PLAYER_ID, FOREST_ID, RESPAWN_ID
from benchmarks.server import Server, Workspace, workspace

Job = Callable[[], Response]

VERDICT = "Verdict on an edit, 300 enemies"
ROOMS_LIST, OBJECTS_LIST, CONFIG_LIST = "Rooms list", "Objects list", "Config list, filtered"
OBJECT_FORM, PLAYER_PAGE = "Object with its assets", "Player"
POLL, LINT, PULL = "Config poll, 8 connections", "`lint`", "`pull` of a dump"
ITEMS_LIST, SKILLS_LIST, CLASSES_LIST = "Items list", "Skills list", "Classes list"
ITEM_FORM, SKILL_FORM, CLASS_FORM = (
    "Item with its parts",
    "Skill with its parts",
    "Class with levels",
)

_ITEM, _SKILL = f"items/item/{ITEM_ID}/change/", f"skills/skill/{SKILL_ID}/change/"
_CLASS = f"skills/classpath/{CLASS_ID}/change/"
#: For each kind of thing: its form, and what is typed into it.
_EDITS = {
    "an item": (_ITEM, {"modifiers-0-value": "77"}),
    "a skill": (_SKILL, {"attacks-0-hitDamage": "77"}),
    "a class": (_CLASS, {"edits": json.dumps({"cells": {"50": {"gain:atk": ["+3", "4"]}}})}),
    "an enemy's stats": (
        f"objects/gameobject/{ARMED_ENEMY_ID}/change/",
        {"objectstats-0-value": "77"},
    ),
}
CONTENT_VERDICTS = {thing: f"Verdict on an edit of {thing}" for thing in _EDITS}

_ENEMIES = f"objects/gameobject/{ENEMIES_ID}/change/"
PAGES = {
    "Home": "",
    "Problems": "problems/",
    "Changes, after one edit": "changes/",
    "History": "history/",
    "Releases": "releases/",
    "Environments": "environments/",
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
    "Files": "files/",
    ITEMS_LIST: "items/item/",
    ITEM_FORM: _ITEM,
    SKILLS_LIST: "skills/skill/",
    SKILL_FORM: _SKILL,
    CLASSES_LIST: "skills/classpath/",
    CLASS_FORM: _CLASS,
    "Balance": "balance/",
    "Balance, all classes": "balance/?class=all",
    "Balance, one fight": "balance/fight/?level=50",
    "Balance, beside an item": f"balance/card/?table=items_item&id={ITEM_ID}",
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
    "balance --class class_0",
    "balance --json --level 50",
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


def _dry_run(client: Client, path: str, typed: Mapping[str, str], asks: str = "1") -> Job:
    form = client.form(path)
    assert typed.keys() <= form.keys(), f"{path} has no input {typed.keys() - form.keys()}"
    del form["csrfmiddlewaretoken"]  # With it, a repeat would get the first one's answer.
    job = partial(client.post, path, {**form, **typed, "_dry_run": asks})
    assert b"Not ready to save" not in job().body
    return job


def _edits(client: Client) -> dict[str, Job]:
    serial = count()

    def save(path: str, name: str) -> Response:
        return client.post(path, client.form(path) | {name: f"Wolf {next(serial)}"}, expect=302)

    verdict = _dry_run(client, _ENEMIES, {"respawns-0-instances_limit": "150"})
    assert "→" in verdict().body.decode()
    jobs = {VERDICT: verdict, "Open and save an object": partial(save, _ENEMIES, "title")}
    for thing, (path, typed) in _EDITS.items():
        jobs[CONTENT_VERDICTS[thing]] = _dry_run(client, path, typed)
        jobs[f"Balance on an edit of {thing}"] = _dry_run(client, path, typed, "balance")
    return jobs | {"Open and save an item": partial(save, _ITEM, "label")}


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


def measure(folder: Path, postgres_url: str | None, game_urls: Sequence[str]) -> Measured:
    """`game_urls` are none, or two MySQL databases that hold the game."""
    measured = Measured()
    with workspace(postgres_url) as panel:
        panel.run("migrate")
        measured.command(PULL, panel, *games.pull_arguments(folder))
        _serve(panel, measured)
        for command in COMMANDS:
            measured.command(f"`{command}`", panel, *command.split())
        measured.command("`pull` again, merging", panel, *games.pull_arguments(folder))
        folders.measure(panel, postgres_url, measured.command)
    if game_urls:
        environments.measure(postgres_url, game_urls, measured.command)
    return measured
