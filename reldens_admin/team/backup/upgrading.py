"""Bringing an older version's backup up to date, in a database of its own."""

import json
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from zipfile import ZipFile

from django.db import transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor

from reldens_admin.team.backup import layout
from reldens_admin.workspace.errors import UserError
from reldens_admin.workspace.scratch import sqlite_as

_ALIAS = "upgrade"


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
    with tempfile.TemporaryDirectory() as folder, sqlite_as(_ALIAS, f"{folder}/db") as database:
        executor = MigrationExecutor(database)
        if not all(node in executor.loader.graph for node in made_at):
            raise UserError("A later version of Reldens Admin made this backup. Upgrade first.")
        executor.migrate(made_at)
        _load(archive, database, schema["tables"])
        executor = MigrationExecutor(database)
        executor.migrate(executor.loader.graph.leaf_nodes())
        yield database
