"""Short queries to an environment's database, made while somebody waits for a page."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from typing import TypeVar

import pymysql
from pymysql.constants import ER
from pymysql.cursors import Cursor

from reldens_admin.sync import environments
from reldens_admin.sync.models import Environment
from reldens_admin.sync.sources import connection
from reldens_admin.sync.sources.database import reason
from reldens_admin.workspace.errors import TryLater, UserError

Row = TypeVar("Row")

#: How long a lock may take. An answer may take a second more.
SECONDS = 2
#: A page starts no query after this long, however well each one has done.
PAGE_SECONDS = 3
_NOT_THERE = (
    ER.NO_SUCH_TABLE,
    ER.BAD_FIELD_ERROR,
    ER.TABLEACCESS_DENIED_ERROR,
    ER.COLUMNACCESS_DENIED_ERROR,
)


class Unavailable(TryLater):
    """The database is down or slow."""


class Denied(UserError):
    """The game lacks a table or a column, or the panel's account may not use it."""


@dataclass(frozen=True)
class GameDatabase:
    """One transaction, which is rolled back unless it is committed."""

    environment: Environment
    cursor: Cursor
    #: On the monotonic clock.
    deadline: float = math.inf

    def execute(self, sql: str, *values: object) -> int:
        """Returns the number of rows. A `%s` stands for a value, or for a tuple of them."""
        if time.monotonic() > self.deadline:
            raise Unavailable(f"The database of {self.environment} is answering too slowly.")
        try:
            return self.cursor.execute(sql, values)
        except pymysql.Error as error:
            if error.args[0] in _NOT_THERE:
                raise Denied(f"The database of {self.environment} says: {reason(error)}.") from None
            raise

    def all(self, row: Callable[..., Row], sql: str, *values: object) -> list[Row]:
        """Each row as `row(*columns)`, such as a NamedTuple."""
        self.execute(sql, *values)
        return [row(*columns) for columns in self.cursor.fetchall()]

    def first(self, row: Callable[..., Row], sql: str, *values: object) -> Row | None:
        return next(iter(self.all(row, sql, *values)), None)

    def commit(self) -> None:
        self.cursor.connection.commit()

    def roll_back(self) -> None:
        self.cursor.connection.rollback()


def connected() -> list[Environment]:
    """The environments that are a database, and not a dump of one. The pulled one comes first."""
    found = Environment.objects.order_by("-is_pulled", "pk")
    return [each for each in found if (source := connection.source_of(each)) and source.is_live]


def pulled_if_connected() -> Environment | None:
    """The environment whose ids the pulled players have."""
    return next((each for each in connected() if each.is_pulled), None)


@contextmanager
def open_database(environment: Environment, *, seconds: int = SECONDS) -> Iterator[GameDatabase]:
    with ExitStack() as stack:
        try:
            address = environments.source_of(environment).address
            cursor = stack.enter_context(address.cursor(seconds=seconds))
        except UserError as error:
            raise Unavailable(str(error)) from None
        try:
            yield GameDatabase(environment, cursor)
        except pymysql.OperationalError as error:
            cause = reason(error)
            raise Unavailable(f"The database of {environment} did not answer: {cause}.") from None


@contextmanager
def open_for_page(environment: Environment) -> Iterator[GameDatabase]:
    """For reading alone, in one snapshot, and soon or not at all."""
    deadline = time.monotonic() + PAGE_SECONDS
    with open_database(environment) as database:
        database.execute("START TRANSACTION READ ONLY")
        yield replace(database, deadline=deadline)
