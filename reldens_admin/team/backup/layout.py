"""What the writer and the reader of a backup agree on."""

import json
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import models
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.loader import MigrationLoader

SCHEMA, TABLES, FILES, REPLACED = "schema.json", "tables/", "files/", "replaced/"
_ROWS_A_LINE = 2_000


def replaced_folder() -> Path:
    """Where a publish keeps the game's files that it has overwritten."""
    return settings.HOME / REPLACED


def saved_models() -> list[type[models.Model]]:
    found = apps.get_models(include_auto_created=True)
    return [model for model in found if model is not Session and not model._meta.proxy]


def columns_by_table() -> dict[str, list[str]]:
    return {
        model._meta.db_table: [str(field.column) for field in model._meta.local_concrete_fields]
        for model in saved_models()
    }


def schema() -> str:
    migrations = sorted(MigrationLoader(None).graph.leaf_nodes())
    return json.dumps({"migrations": migrations, "tables": columns_by_table()}, sort_keys=True)


def _as_text(moment: datetime) -> str:
    """In UTC with no zone, which both databases read."""
    return str(moment.replace(tzinfo=None))


def lines(database: BaseDatabaseWrapper, table: str, columns: list[str]) -> Iterator[bytes]:
    # Raw values: decoding JSON and encoding it again would be several times slower.
    quote = database.ops.quote_name
    with database.cursor() as cursor:
        cursor.execute(f"SELECT {', '.join(map(quote, columns))} FROM {quote(table)}")
        while rows := cursor.fetchmany(_ROWS_A_LINE):
            yield f"{json.dumps(rows, default=_as_text)}\n".encode()
