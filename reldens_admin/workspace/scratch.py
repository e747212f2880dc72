"""A throwaway workspace in memory, in which another copy of the game can be merged and checked."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from typing import Any

from django.apps import apps
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.utils import load_backend

_SQLITE = "django.db.backends.sqlite3"
_SET_ASIDE = "set_aside"

#: The alias of the panel's own database, which is not the default inside `scratch_workspace`.
real_alias = ContextVar("real_alias", default=DEFAULT_DB_ALIAS)


@contextmanager
def sqlite_as(alias: str, name: str) -> Iterator[Any]:
    """A SQLite database under this alias, for this thread alone."""
    own = {"ENGINE": _SQLITE, "NAME": name, "OPTIONS": {"init_command": "PRAGMA synchronous=OFF"}}
    settings = connections[DEFAULT_DB_ALIAS].settings_dict | own
    former = alias in connections and connections[alias]
    connections[alias] = database = load_backend(_SQLITE).DatabaseWrapper(settings, alias)
    try:
        yield database
    finally:
        database._close()  # `close` spares a database in memory.
        del connections[alias]
        if former:
            connections[alias] = former


@cache
def _empty_tables() -> bytes:
    with sqlite_as(DEFAULT_DB_ALIAS, ":memory:") as database:
        with database.schema_editor() as editor:
            # The baseline's models belong to no module, and a scratch workspace has no baseline.
            for model in (model for model in apps.get_models() if model.__module__):
                editor.create_model(model)
        return bytes(database.connection.serialize())


@contextmanager
def scratch_workspace() -> Iterator[None]:
    """Inside it, every query goes to empty tables. The real workspace is not even locked."""
    tables = _empty_tables()
    connections[_SET_ASIDE] = connections[DEFAULT_DB_ALIAS]
    token = real_alias.set(_SET_ASIDE)
    try:
        with sqlite_as(DEFAULT_DB_ALIAS, ":memory:") as database:
            database.ensure_connection()
            database.connection.deserialize(tables)
            yield
    finally:
        real_alias.reset(token)
        del connections[_SET_ASIDE]
