"""Publishing to a running Reldens that has the plugin, and watching what comes of it."""

import base64
import hashlib
import io
import json
import subprocess
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import urlopen

import pytest
from django.core.management import call_command

from config.editing import find
from config.models import Config
from tests.support.games import edit
from tests.support.mysql import GameDatabase
from tests.support.reldens import RunningGame

_HERE = Path(__file__).parent
_PATIENCE_SECONDS = 60


def eventually(look):
    """The first true value that `look` returns."""
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while not (found := look()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.02)
    return found


def digest(content):
    return hashlib.sha256(content).hexdigest()


def change_setting(path, value):
    edit(Config.objects.get(pk=find(path).id), value=value)


@dataclass
class Bots:
    process: subprocess.Popen

    def do(self, order):
        print(order, file=self.process.stdin, flush=True)
        return json.loads(self.process.stdout.readline())

    def rest(self):
        time.sleep(0.5)
        return self.do("look")

    def settled(self, joins):
        """What each knows of itself, once all have entered a room this many times."""

        def look():
            bots = self.do("look")
            return all(bot["ready"] and bot["joins"] == joins for bot in bots) and bots

        return eventually(look)


@dataclass
class Channel:
    """The panel's commands, and the tables that carry them."""

    game: RunningGame
    database: GameDatabase

    def start(self):
        self.game.restart()
        # The port opens before the features have loaded. The channel answers after that.
        self.ask("publish")

    def publish(self, *options):
        return self._run("publish", *options)

    def roll_back(self, *options):
        return self._run("rollback", *options)

    def _run(self, command, *options):
        call_command(command, "--yes", *options, stderr=io.StringIO(), stdout=io.StringIO())
        return self.result(self.last_command)

    @property
    def last_command(self):
        return self.database.query("SELECT MAX(id) FROM reldens_admin_commands")[0][0]

    def queue(self, verb, *contents, protocol=1, **arguments):
        """Write a command by hand, as no panel of this version would."""
        for content in contents:
            row = digest(content), base64.b64encode(content).decode()
            self.database.query("REPLACE INTO reldens_admin_chunks VALUES (%s, 0, %s)", *row)
        sql = "INSERT INTO reldens_admin_commands VALUES (NULL, %s, %s, %s, UTC_TIMESTAMP(3))"
        self.database.query(sql, protocol, verb, json.dumps(arguments))
        return self.last_command

    def ask(self, verb, *contents, **arguments):
        return self.result(self.queue(verb, *contents, **arguments))

    def results(self, command):
        sql = "SELECT state, detail FROM reldens_admin_results WHERE command_id = %s"
        rows = self.database.query(sql, command)
        return [{"state": state} | json.loads(detail) for state, detail in rows]

    def result(self, command):
        return eventually(lambda: self.results(command))[0]

    @property
    def report(self):
        return json.loads(self.database.query("SELECT report FROM reldens_admin_processes")[0][0])

    def probe(self, **query):
        with urlopen(f"http://127.0.0.1:{self.game.port}/probe?{urlencode(query)}") as answer:
            return json.load(answer)

    def setting(self, path):
        return self.probe(setting=path)["setting"]

    @contextmanager
    def bots(self, room_name, count):
        url = f"ws://127.0.0.1:{self.game.port}"
        command = ["node", _HERE / "bots.cjs", url, room_name, str(count)]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        with subprocess.Popen(command, cwd=self.game.folder, **pipes) as process:
            try:
                yield Bots(process)
            finally:
                process.kill()


@pytest.fixture
def channel(live, game_database):
    """To the game with the plugin. `start()` starts it."""
    with (live.folder / "index.js").open("a") as index:
        index.write(f"require({json.dumps(str(_HERE / 'probe.cjs'))})(appServer);\n")
    return Channel(live, game_database)
