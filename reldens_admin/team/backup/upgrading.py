"""Bringing an older version's backup up to date, in a database of its own."""

import json
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from django.db import connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.utils import load_backend

from reldens_admin.team.backup import layout
from reldens_admin.workspace.errors import UserError

_ALIAS, _SQLITE = "upgrade", "django.db.backends.sqlite3"


@contextmanager
def _scratch_database() -> Iterator[BaseDatabaseWrapper]:
    with tempfile.TemporaryDirectory() as folder:
        own = {
            "ENGINE": _SQLITE,
            "NAME": str(Path(folder) / "upgrade.sqlite3"),
            "OPTIONS": {"init_command": "PRAGMA synchronous=OFF"},
        }
        settings = connections["default"].settings_dict | own
        connections[_ALIAS] = database = load_backend(_SQLITE).DatabaseWrapper(settings, _ALIAS)
        try:
            yield database
        finally:
            database.close()
            del connections[_ALIAS]


def _load(archive: ZipFile, database: BaseDatabaseWrapper, tables: dict[str, list[str]]) -> None:
    quote, known = database.ops.quote_name, database.introspection.table_names()
    with transaction.atomic(using=_ALIAS), database.cursor() as cursor:
        for table, columns in tables.items():
            if table not in known or not all(map(str.isidentifier, columns)):
                raise ValueError(table)
            names, marks = ", ".join(map(quote, columns)), ", ".join(["%s"] * len(columns))
            cursor.execute(f"DELETE FROM {quote(table)}")
            with archive.open(layout.TABLES + table) as member:
                for line in member:
                    insert = f"INSERT INTO {quote(table)} ({names}) VALUES ({marks})"
                    cursor.executemany(insert, json.loads(line))


@contextmanager
def upgraded(archive: ZipFile, schema: dict[str, Any]) -> Iterator[BaseDatabaseWrapper]:
    """A database with the backup's rows, after the migrations that have come since."""
    made_at = [(app, name) for app, name in schema["migrations"]]
    with _scratch_database() as database:
        executor = MigrationExecutor(database)
        if not all(node in executor.loader.graph for node in made_at):
            raise UserError("A later version of Reldens Admin made this backup. Upgrade first.")
        executor.migrate(made_at)
        _load(archive, database, schema["tables"])
        executor = MigrationExecutor(database)
        executor.migrate(executor.loader.graph.leaf_nodes())
        yield database
