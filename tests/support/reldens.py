"""A real Reldens with its browser client, run on a copy of the folder in TEST_RELDENS_PROJECT."""

import io
import os
import shutil
import socket
import subprocess
import time
from dataclasses import dataclass, field
from pathlib import Path

import pytest
from django.core.management import call_command

from tests.support.player import Player

PROJECT = "TEST_RELDENS_PROJECT"
_LOOPBACK = Path(__file__).with_name("loopback.cjs")
_START_SECONDS = 60
_SETTINGS = {
    "APP_HOST": "http://127.0.0.1",
    "STORAGE_DRIVER": "objection-js",
    "DB_CLIENT": "mysql2",
    "ADMIN_SECRET": "only-for-this-test",
    "ALLOW_RUN_BUNDLER": 0,
    "CREATE_CONFIG_FILE": 0,
    "EXPRESS_SERVE_HOME": 1,
    "EXPRESS_SERVE_STATICS": 1,
    "EXPRESS_RATE_LIMIT_MAX_REQUESTS": 100_000,
    "LOG_LEVEL": 4,
}


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@dataclass
class RunningGame:
    folder: Path
    port: int
    browser: object
    process: subprocess.Popen | None = None
    windows: list = field(default_factory=list)

    def publish(self):
        """Publish the workspace, and start the game on it."""
        call_command("publish", "--yes", stderr=io.StringIO())
        self.restart()

    def pull(self):
        call_command("pull", str(self.folder), stderr=io.StringIO())

    def install_plugin(self):
        call_command("plugin", "install", str(self.folder), "--yes", stderr=io.StringIO())

    def remove_plugin(self):
        call_command("plugin", "remove", str(self.folder), "--yes", stderr=io.StringIO())

    @property
    def log(self):
        return (self.folder / "game.log").read_text()

    def restart(self):
        self.stop()
        with (self.folder / "game.log").open("w") as log:
            command = ["node", "--require", _LOOPBACK, "index.js"]
            self.process = subprocess.Popen(command, cwd=self.folder, stdout=log, stderr=log)
        deadline = time.monotonic() + _START_SECONDS
        while self.process.poll() is None and time.monotonic() < deadline:
            with socket.socket() as probe:
                if not probe.connect_ex(("127.0.0.1", self.port)):
                    return
            time.sleep(0.1)
        pytest.fail(f"The game did not start:\n{self.log}")

    def open_window(self):
        url = f"http://127.0.0.1:{self.port}"
        window = self.browser.new_context(base_url=url, viewport={"width": 1000, "height": 700})
        self.windows.append(window)
        # The stock theme asks the internet for its fonts.
        window.route(lambda address: not address.startswith(url), lambda route: route.abort())
        return Player(window.new_page())

    def join(self, room_name, prepare=lambda page: None, **choices):
        """A new guest, who starts at the room's default return point.

        `prepare` is given their page before it loads.
        """
        player = self.open_window()
        prepare(player.page)
        player.join(room_name, name=f"Guest{len(self.windows)}", **choices)
        return player

    def stop(self):
        for window in self.windows:
            window.close()
        if self.process:
            self.process.kill()
            self.process.wait()


@pytest.fixture(scope="session")
def reldens_project():
    if not os.environ.get(PROJECT):
        pytest.skip(f"{PROJECT} does not name a Reldens project folder")
    return Path(os.environ[PROJECT]).resolve()


@pytest.fixture
def reldens(reldens_project, db, game_database, browser, tmp_path):
    """The sample game in a folder and a database of its own, pulled into the workspace."""
    folder, port = tmp_path / "game", free_port()
    shutil.copytree(reldens_project, folder, ignore=shutil.ignore_patterns("node_modules", ".*"))
    (folder / "node_modules").symlink_to(reldens_project / "node_modules")
    login = game_database.login | {"name": game_database.name}
    values = _SETTINGS | {"APP_PORT": port} | {f"DB_{k.upper()}": v for k, v in login.items()}
    (folder / ".env").write_text("".join(f'RELDENS_{k}="{v}"\n' for k, v in values.items()))
    game = RunningGame(folder, port, browser)
    game.pull()
    yield game
    game.stop()
    shutil.rmtree(folder)


@pytest.fixture
def live(reldens):
    """That game with the plugin installed. `restart()` or `publish()` starts it."""
    reldens.install_plugin()
    return reldens
