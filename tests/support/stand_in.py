"""Plays the game plugin's part of docs/protocol.md, on a real database."""

import hashlib
import json
import threading
from base64 import b64decode
from contextlib import contextmanager
from dataclasses import dataclass, replace

import pymysql

from reldens_admin.live.installing import SOURCE, version
from tests.support.mysql import GameDatabase


def digest(content):
    return hashlib.sha256(content).hexdigest()


@dataclass
class StandIn:
    database: GameDatabase
    name: str = "host:8080"

    def start(self, protocol=1, **report):
        for statement in filter(str.strip, (SOURCE / "schema.sql").read_text().split(";")):
            self.database.query(statement)
        # Seen in the future, so that a slow test needs no heartbeat.
        self.database.query(
            "REPLACE INTO reldens_admin_processes "
            "VALUES (%s, %s, %s, UTC_TIMESTAMP(3), UTC_TIMESTAMP(3) + INTERVAL 1 HOUR, %s)",
            *(self.name, protocol, version(), json.dumps({"reldens": "39.8"} | report)),
        )
        return self

    def stop(self, seconds_ago=60):
        self.database.query(
            "UPDATE reldens_admin_processes SET seen_at = UTC_TIMESTAMP() - INTERVAL %s SECOND "
            "WHERE name = %s",
            *(seconds_ago, self.name),
        )

    def has_file(self, path, content):
        sql = "REPLACE INTO reldens_admin_assets VALUES (%s, %s, %s)"
        self.database.query(sql, self.name, path, digest(content))

    def commands(self):
        """Those that it has not answered, as their arguments with their id and verb."""
        found = self.database.query(
            "SELECT id, verb, arguments FROM reldens_admin_commands WHERE id NOT IN "
            "(SELECT command_id FROM reldens_admin_results WHERE process = %s) ORDER BY id",
            self.name,
        )
        return [json.loads(text) | {"id": pk, "verb": verb} for pk, verb, text in found]

    def file(self, wanted):
        sql = "SELECT data FROM reldens_admin_chunks WHERE digest = %s ORDER BY position"
        return b"".join(b64decode(data) for (data,) in self.database.query(sql, wanted))

    def answer(self, state="live", **detail):
        """Give every open command this result. Returns them."""
        for command in (commands := self.commands()):
            self.database.query(
                "REPLACE INTO reldens_admin_results VALUES (%s, %s, %s, %s)",
                *(command["id"], self.name, state, json.dumps(detail)),
            )
        return commands

    @contextmanager
    def answering(self, state="live", **detail):
        """Answer in the background. Yields the list of the commands that have come."""
        got, done = [], threading.Event()
        login = self.database.login | {"database": self.database.name}

        def poll():
            with pymysql.connect(**login, autocommit=True) as connection:
                own = replace(self, database=replace(self.database, connection=connection))
                while not done.wait(0.02):
                    got.extend(own.answer(state, **detail))

        thread = threading.Thread(target=poll)
        thread.start()
        try:
            yield got
        finally:
            done.set()
            thread.join()
