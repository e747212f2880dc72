"""Reading and writing the plugin's tables in a game's database."""

from base64 import b64encode
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from datetime import timedelta
from typing import Any, NamedTuple, TypeVar

from pydantic import BaseModel, ValidationError

from reldens_admin.live.protocol import (
    ASSETS,
    CHUNKS,
    COMMANDS,
    PROCESSES,
    PROTOCOL,
    RESULTS,
    SILENCE,
    Detail,
    Publish,
    Report,
    Verb,
)
from reldens_admin.sync.queries import GameDatabase
from reldens_admin.workspace.models.files import blob_path

Message = TypeVar("Message", bound=BaseModel)

#: In base64 it is 256 KB, well within the smallest packets that servers are set to take.
CHUNK_BYTES = 192 * 1024
#: A process that has been silent for this long is not coming back.
GONE = timedelta(days=30)


def age_of(column: str) -> str:
    """SQL for the microseconds since a time, by the database's own clock."""
    return f"TIMESTAMPDIFF(MICROSECOND, {column}, UTC_TIMESTAMP(3))"


def _parse(message: type[Message], text: str) -> Message:
    """Another protocol's JSON may have any shape, and then it says nothing."""
    try:
        return message.model_validate_json(text)
    except ValidationError:
        return message()


class Process(NamedTuple):
    name: str
    protocol: int
    plugin: str
    uptime: timedelta
    silence: timedelta
    report: Report

    @property
    def is_running(self) -> bool:
        return self.silence.total_seconds() <= SILENCE


class Result(NamedTuple):
    state: str
    detail: Detail


class Command(NamedTuple):
    id: int
    age: timedelta
    publish: Publish
    #: By the name of the process.
    results: dict[str, Result]


@dataclass(frozen=True)
class Channel:
    """It commits nothing: what it writes belongs to the caller's transaction."""

    database: GameDatabase

    def exists(self) -> bool:
        """The plugin makes its tables when it first starts."""
        tables = (PROCESSES, ASSETS, COMMANDS, CHUNKS, RESULTS)
        found = self.database.execute(
            "SELECT 1 FROM information_schema.TABLES "
            "WHERE TABLE_SCHEMA = DATABASE() AND TABLE_NAME IN %s",
            tables,
        )
        return found == len(tables)

    def rows(self, sql: str, *values: object) -> list[tuple[Any, ...]]:
        return self.database.all(lambda *columns: columns, sql, *values)

    def processes(self) -> list[Process]:
        """Those that are gone are among them until the next clean-up."""
        found = self.rows(
            f"SELECT name, protocol, plugin, {age_of('started_at')}, {age_of('seen_at')}, report "
            f"FROM {PROCESSES} ORDER BY name"
        )
        return [
            Process(name, protocol, plugin, _span(up), _span(silent), _parse(Report, report))
            for name, protocol, plugin, up, silent, report in found
        ]

    def assets(self, process: str) -> dict[str, str]:
        """The digests of the files that it has, by path."""
        return dict(self.rows(f"SELECT path, digest FROM {ASSETS} WHERE process = %s", process))

    def results(self, command_id: int | None = None) -> dict[int, dict[str, Result]]:
        """Of one command or of all, by the command's id and the name of the process."""
        found: dict[int, dict[str, Result]] = defaultdict(dict)
        sql = f"SELECT command_id, process, state, detail FROM {RESULTS}"
        for pk, process, state, detail in (
            self.rows(f"{sql} WHERE command_id = %s", command_id) if command_id else self.rows(sql)
        ):
            found[pk][process] = Result(state, _parse(Detail, detail))
        return found

    def publishes(self) -> list[Command]:
        """Oldest first."""
        sql = f"SELECT id, {age_of('created_at')}, arguments FROM {COMMANDS} WHERE verb = %s"
        found, results = self.rows(f"{sql} ORDER BY id", Verb.PUBLISH.value), self.results()
        return [Command(pk, _span(age), _parse(Publish, a), results[pk]) for pk, age, a in found]

    def queue(self, verb: Verb, arguments: BaseModel) -> int:
        """Returns the command's id."""
        self.database.execute(
            f"INSERT INTO {COMMANDS} (protocol, verb, arguments, created_at) "
            "VALUES (%s, %s, %s, UTC_TIMESTAMP(3))",
            PROTOCOL,
            verb.value,
            arguments.model_dump_json(),
        )
        return int(self.database.cursor.lastrowid)

    def send_file(self, digest: str) -> None:
        """Copy a file from the workspace's store, unless an earlier command has."""
        if self.rows(f"SELECT 1 FROM {CHUNKS} WHERE digest = %s AND position = 0", digest):
            return
        content = blob_path(digest).read_bytes()
        # An empty file has one chunk too.
        for position, start in enumerate(range(0, len(content) or 1, CHUNK_BYTES)):
            self.database.execute(
                f"REPLACE INTO {CHUNKS} (digest, position, data) VALUES (%s, %s, %s)",
                digest,
                position,
                b64encode(content[start : start + CHUNK_BYTES]).decode(),
            )

    def repeat(self, command_id: int, arguments: Publish, processes: Collection[str]) -> None:
        """Have these processes carry a command out again, with these arguments."""
        sql = f"UPDATE {COMMANDS} SET arguments = %s WHERE id = %s"
        self.database.execute(sql, arguments.model_dump_json(), command_id)
        sql = f"DELETE FROM {RESULTS} WHERE command_id = %s AND process IN %s"
        self.database.execute(sql, command_id, tuple(processes))


def _span(microseconds: int) -> timedelta:
    return timedelta(microseconds=microseconds)
