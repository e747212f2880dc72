"""The game's own MySQL or MariaDB database."""

import re
import ssl
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from functools import cache
from typing import Any
from urllib.parse import parse_qsl, unquote

import pymysql
from django.utils import timezone
from django.views.decorators.debug import sensitive_variables
from pymysql.constants import CR, ER
from pymysql.cursors import Cursor

from reldens_admin.sync.export.text import quoted
from reldens_admin.sync.extras import Extras, as_extra, is_extra
from reldens_admin.sync.sources.copy import GameCopy, Progress
from reldens_admin.sync.sources.holdings import count_holdings
from reldens_admin.sync.sources.plugin import read_plugin
from reldens_admin.sync.sql.dump import detect_version
from reldens_admin.workspace.errors import TryLater, UserError
from reldens_admin.workspace.fields import Spelt
from reldens_admin.workspace.models import Holding, Table
from reldens_admin.workspace.tables import content_tables, mirror_tables

# The password runs to the last @. urlsplit would end it at a / or a #, and take the rest for a
# host or a path, which errors show.
_URL = re.compile(
    r"(?:mysql2?|mariadb)://(?P<user>[^:/]+)(?::(?P<password>.*))?@"
    r"(?P<host>[\w.-]+|\[[0-9a-f:]+\])(?::(?P<port>[0-9]{1,5}))?/(?P<name>[^/?@]+)(?:\?(?P<query>.*))?",
    re.IGNORECASE | re.DOTALL,
)
_CONNECT_SECONDS, _REPLY_SECONDS = 10, 120
#: While the panel waits for one of the game's locks, the game may be waiting for the panel's.
LOCK_SECONDS = 20
_TEMPORARY = (ER.LOCK_WAIT_TIMEOUT, ER.LOCK_DEADLOCK, CR.CR_SERVER_LOST)


@cache
def _unchecked_tls() -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    return context


class _Connection(pymysql.Connection):
    def _create_ssl_ctx(self, options: Any) -> Any:
        """With no options, PyMySQL spends 30 ms loading certificates that it never consults."""
        return super()._create_ssl_ctx(options) if options else _unchecked_tls()  # type: ignore[misc]


@dataclass(frozen=True)
class Address:
    host: str
    port: int
    name: str
    user: str
    password: str = field(repr=False)
    #: The certificate that the server's must be signed with.
    ssl_ca: str | None = None

    def __str__(self) -> str:
        return f"mysql://{self.user}@{self.host}:{self.port}/{self.name}"

    @classmethod
    @sensitive_variables()
    def parse(cls, url: str) -> "Address":
        match = _URL.fullmatch(url.strip())
        if match is None or int(match["port"] or 0) > 65535:
            raise UserError("Write the database's URL as mysql://USER:PASSWORD@HOST:PORT/DATABASE.")
        options = dict(parse_qsl(match["query"] or ""))
        if any(name.startswith("ssl") and name != "ssl-ca" for name in options):
            raise UserError(
                "The only TLS option of a URL is ?ssl-ca=FILE, which checks the server."
            )
        return cls(
            host=match["host"].strip("[]"),
            port=int(match["port"] or 3306),
            name=unquote(match["name"]),
            user=unquote(match["user"]),
            password=unquote(match["password"] or ""),
            ssl_ca=options.get("ssl-ca"),
        )

    @contextmanager
    def cursor(self, *, seconds: int | None = None) -> Iterator[Cursor]:
        """Closing the connection rolls back whatever was not committed.

        Whoever cannot wait long says how many `seconds` a lock may take. The server gets one more
        for each answer, so that it can say that it has given up.
        """
        lock_seconds = seconds or LOCK_SECONDS
        reply_seconds = seconds + 1 if seconds else _REPLY_SECONDS
        try:
            connection = _Connection(
                host=self.host,
                port=self.port,
                database=self.name,
                user=self.user,
                # As bytes, or PyMySQL would encode it as Latin-1.
                password=self.password.encode(),
                charset="utf8mb4",
                init_command=f"SET lock_wait_timeout = {lock_seconds}, "
                f"innodb_lock_wait_timeout = {lock_seconds}",
                connect_timeout=seconds or _CONNECT_SECONDS,
                read_timeout=reply_seconds,
                write_timeout=reply_seconds,
                ssl_ca=self.ssl_ca,
                ssl_verify_cert=bool(self.ssl_ca) or None,
                ssl_verify_identity=bool(self.ssl_ca) or None,
            )
        except (pymysql.Error, OSError) as error:
            raise UserError(f"Cannot connect to {self}: {reason(error)}.") from None
        with closing(connection):
            yield connection.cursor()


def reason(error: Exception) -> str:
    """The server's words, without its error number."""
    return str(error.args[-1] if error.args else error).rstrip(".")


def refuse_if_busy(error: pymysql.Error) -> None:
    if error.args and error.args[0] in _TEMPORARY:
        raise TryLater(f"The game's database is busy ({reason(error)}). Try again later.") from None


def _columns(cursor: Cursor) -> dict[str, dict[str, bool]]:
    """Each table's columns, in lower case, with whether each can be written."""
    cursor.execute(
        "SELECT TABLE_NAME, COLUMN_NAME, COALESCE(GENERATION_EXPRESSION, '') = '' "
        "FROM information_schema.COLUMNS WHERE TABLE_SCHEMA = DATABASE()"
    )
    columns: dict[str, dict[str, bool]] = defaultdict(dict)
    for table, column, is_writable in cursor.fetchall():
        columns[table][column.lower()] = bool(is_writable)
    return columns


def _read_extras(cursor: Cursor, model: type[Table], columns: dict[str, bool]) -> Extras:
    names = [name for name, is_writable in columns.items() if is_writable and is_extra(model, name)]
    if not names:
        return {}
    # As the server writes them, which it is sure to read back.
    values = ", ".join(f"CONCAT({quoted([name])})" for name in names)
    cursor.execute(f"SELECT `{model._meta.pk.column}`, {values} FROM `{model.table}`")
    return {pk: dict(zip(names, map(as_extra, rest), strict=True)) for pk, *rest in cursor}


def _selected(model: type[Table]) -> str:
    """Dates and decimals come as the server prints them."""
    return ", ".join(
        f"CONCAT({quoted([column])})" if isinstance(field, Spelt) else quoted([column])
        for column, field in model.columns().items()
    )


def _read(cursor: Cursor, label: str, progress: Progress, with_mirrors: bool) -> GameCopy:
    models = {**content_tables(), **(mirror_tables() if with_mirrors else {})}
    columns = _columns(cursor)
    for table, model in models.items():
        if table not in columns:
            raise UserError(f"{label} has no table {table}, or this user may not read it.")
        if missing := [name for name in model.columns() if name.lower() not in columns[table]]:
            raise UserError(f"{label}: the table {table} has no column {missing[0]}.")
    copy = GameCopy(label, {}, detect_version(columns), read_at=timezone.now())
    cursor.execute("SELECT CONCAT_WS(' ', @@hostname, @@port, @@datadir, DATABASE())")
    ((copy.identity,),) = cursor.fetchall()
    cursor.execute("SET SESSION TRANSACTION ISOLATION LEVEL REPEATABLE READ")
    cursor.execute("START TRANSACTION WITH CONSISTENT SNAPSHOT, READ ONLY")
    progress(f"Reading {label}")
    for table, model in models.items():
        cursor.execute(f"SELECT {_selected(model)} FROM `{table}`")
        # Most values repeat, and holding each once takes far less memory.
        once = dict[object, object]().setdefault
        copy.tables[table] = [tuple(map(once, values, values)) for values in cursor]
        copy.extras[table] = _read_extras(cursor, model, columns[table])
    copy.tables[Holding.table] = count_holdings(cursor, columns, copy.tables)
    copy.plugin, copy.classes = read_plugin(cursor, columns)
    return copy


def read_database(address: Address, progress: Progress, *, with_mirrors: bool = True) -> GameCopy:
    with address.cursor() as cursor:
        try:
            return _read(cursor, str(address), progress, with_mirrors)
        except pymysql.Error as error:
            refuse_if_busy(error)
            raise UserError(f"Cannot read {address}: {reason(error)}.") from None
