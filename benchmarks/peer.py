"""The same jobs without the panel: in a running stock Reldens admin, and in MySQL."""

import os
import subprocess
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from urllib.parse import unquote, urlsplit

from benchmarks import jobs, mysql, players, timing
from benchmarks.client import Client
from benchmarks.content import CLASS_ID, ITEM_ID, SKILL_ID
from benchmarks.games import ENEMIES_ID, FIRST_PLAYER_ID


def _log_in(url: str) -> Client:
    parts = urlsplit(url)
    client = Client(f"http://{parts.netloc.rpartition('@')[2]}{parts.path.rstrip('/')}/")
    login = {"email": unquote(parts.username or ""), "password": unquote(parts.password or "")}
    client.post("login", login, expect=302)
    client.reconnect()
    return client


def measure_admin(url: str) -> dict[str, float]:
    client = _log_in(url)

    def page(path: str) -> float:
        return timing.median(partial(client.get, path))

    def forms(ids: dict[str, int]) -> float:
        """The stock admin has a page for each part, so one of each kind stands for them all."""
        return sum(page(f"{entity}/edit?id={pk}") for entity, pk in ids.items())

    skill_parts = ("attack", "physical-data", "owner-effects", "owner-conditions", "animations")
    class_parts = ("levels", "levels-modifiers", "class-path-level-skills")
    client.post("config", {"entityFilterTerm": "rooms/world"}, expect=None)  # Kept in its session.
    return {
        jobs.ROOMS_LIST: page("rooms"),
        jobs.OBJECTS_LIST: page("objects"),
        jobs.CONFIG_LIST: page("config"),
        jobs.OBJECT_FORM: forms({"objects": ENEMIES_ID, "objects-assets": ENEMIES_ID}),
        jobs.ITEMS_LIST: page("items-item"),
        jobs.SKILLS_LIST: page("skills-skill"),
        jobs.CLASSES_LIST: page("skills-class-path"),
        jobs.ITEM_FORM: forms(
            {"items-item": ITEM_ID, "items-item-modifiers": 1, "drops-animations": 1}
        ),
        jobs.SKILL_FORM: forms(
            {"skills-skill": SKILL_ID} | {f"skills-skill-{part}": 1 for part in skill_parts}
        ),
        jobs.CLASS_FORM: forms(
            {"skills-class-path": CLASS_ID} | {f"skills-{part}": 1 for part in class_parts}
        ),
        **dict.fromkeys(
            (jobs.PLAYER_PAGE, *players.JOBS), page(f"players/edit?id={FIRST_PLAYER_ID}")
        ),
        # It has no config service, so its lightest list stands in.
        jobs.POLL: timing.seconds_per_request(
            [partial(_log_in(url).get, "config-types") for _ in range(timing.CONNECTIONS)]
        ),
    }


def time_command(command: str) -> float:
    return timing.once(
        partial(subprocess.run, command, shell=True, check=True, capture_output=True)
    )


@contextmanager
def scratch_game(url: str, folder: Path) -> Iterator[tuple[str, float]]:
    """A database with the tables of the one at this URL, and the seconds of `mysql < dump`."""
    parts, scratch = urlsplit(url), f"reldens_bench_{uuid.uuid4().hex[:8]}"
    connection = mysql.connect(url)
    host, port = connection.host, connection.port
    user, password = unquote(parts.username or ""), unquote(parts.password or "")

    def load(name: str) -> None:
        command = ["mysql", f"-h{host}", f"-P{port}", f"-u{user}", scratch]
        with (folder / name).open() as file:
            subprocess.run(
                command, stdin=file, env=os.environ | {"MYSQL_PWD": password}, check=True
            )

    with connection, connection.cursor() as cursor:
        cursor.execute(f"CREATE DATABASE {scratch}")
        try:
            cursor.execute("SHOW TABLES")
            for (table,) in cursor.fetchall():
                cursor.execute(f"CREATE TABLE {scratch}.`{table}` LIKE `{table}`")
            load("config.sql")
            seconds = timing.once(partial(load, "content.sql"))
            yield parts._replace(path=f"/{scratch}").geturl(), seconds
        finally:
            cursor.execute(f"DROP DATABASE {scratch}")
