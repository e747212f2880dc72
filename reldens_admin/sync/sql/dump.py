"""Working out the rows that SQL files would leave in a database, without running them."""

import re
from collections.abc import Collection, Mapping
from functools import lru_cache
from typing import BinaryIO

from reldens_admin.engine.versions import V39_8, V39_9, V39_9_EARLY, Version
from reldens_admin.sync.sql.files import read_texts
from reldens_admin.sync.sql.holdings import DumpHoldings
from reldens_admin.sync.sql.skipping import Skipper
from reldens_admin.sync.sql.statements import Statement, split
from reldens_admin.sync.sql.table import GENERATED, Definition, DumpTable, Insert
from reldens_admin.sync.sql.tokens import after, bare, clauses, tokenize
from reldens_admin.workspace.models import Content, Mirror
from reldens_admin.workspace.tables import content_tables, mirror_tables


def _pattern(source: str) -> re.Pattern[str]:
    """A space stands for any spacing, or none."""
    return re.compile(source.replace(" ", r"\s*+"), re.IGNORECASE | re.DOTALL)


_NAME = r"""(?:`[^`]++`|"[^"]++"|[\w$]++)"""
_TABLE = rf"(?:(?P<database>{_NAME}) \. )?(?P<table>{_NAME})"
_IF_EXISTS = r"(?:IF EXISTS\b)?+"
_INSERT = _pattern(
    r"(?P<verb>INSERT|REPLACE)\b (?:(?:LOW_PRIORITY|HIGH_PRIORITY|DELAYED)\b)?+ "
    rf"(?P<ignore>IGNORE\b)?+ (?:INTO\b)?+ {_TABLE} "
    r"(?:\((?P<columns>[^()]*+)\))? (?P<values>VALUES?\b)?"
)
_CREATE = _pattern(
    r"CREATE (?P<replace>OR REPLACE)? (?P<temporary>TEMPORARY)? TABLE\b "
    rf"(?P<keep>IF NOT EXISTS\b)?+ {_TABLE} (?P<open>\()?"
)
_EMPTY = _pattern(rf"(?:(?P<truncate>TRUNCATE)\b (?:TABLE\b)?+|DELETE FROM\b) {_TABLE} \Z")
_DROP = _pattern(rf"DROP TABLES?\b {_IF_EXISTS}")
_DROP_DATABASE = _pattern(rf"DROP (?:DATABASE|SCHEMA)\b {_IF_EXISTS} (?P<database>{_NAME})")
_ALTER = _pattern(rf"ALTER TABLE\b {_IF_EXISTS} {_TABLE}")
_USE = _pattern(rf"USE\b (?P<database>{_NAME}) \Z")
_KEEP_ZERO = _pattern(r"SET\b.*NO_AUTO_VALUE_ON_ZERO")

_KEY = r"(?:PRIMARY|UNIQUE|KEY|INDEX|CONSTRAINT|FOREIGN|FULLTEXT|SPATIAL|CHECK)\b"
_KEY_DEFINITION = _pattern(_KEY)
_KEEPS_ROWS = _pattern(
    rf"(?:ADD|DROP) {_KEY}|(?:DIS|EN)ABLE KEYS|AUTO_INCREMENT|MODIFY\b(?!.*\b(?:FIRST|AFTER)\b)"
)
_NEXT_ID = _pattern(r"\bAUTO_INCREMENT = ([0-9]{1,18})\b")


@lru_cache(maxsize=16)  # A dump with one statement for each row repeats its list.
def _column_names(text: str) -> tuple[str, ...]:
    return tuple(bare(name.strip()) for name in text.split(","))


def _default(column: list[str]) -> str:
    if after("AS", column):
        return GENERATED
    rest = after("DEFAULT", column)
    # A minus sign is a token of its own.
    return "".join(rest[: 1 + (rest[:1] == ["-"])])


def _definition(items: list[list[str]]) -> Definition:
    return {bare(item[0]): _default(item) for item in items if not _KEY_DEFINITION.match(item[0])}


class Dump:
    def __init__(self) -> None:
        self._models: dict[str, type[Content | Mirror]] = {**content_tables(), **mirror_tables()}
        #: The modelled tables that the files mention.
        self.tables: dict[str, DumpTable] = {}
        self.holdings = DumpHoldings()
        #: Of every table that the files define.
        self._definitions: dict[str, Definition] = {}
        self._skipper = Skipper(self._models)
        self._database = self._game_database = ""
        self._keeps_zero = False

    @property
    def version(self) -> Version | None:
        """None for files that hold only rows."""
        return detect_version(self._definitions) if self._definitions else None

    def read(self, name: str, file: BinaryIO) -> None:
        for label, text in read_texts(name, file):
            self._keeps_zero = False
            for statement in split(label, text):
                self._interpret(statement)

    def _interpret(self, statement: Statement) -> None:
        text = statement.text
        if match := _INSERT.match(text):
            self._insert(statement, match)
            return
        if self._skipper.is_stored_program(statement):
            return
        self._skipper.check_for_run_on(statement)
        if match := _CREATE.match(text):
            self._create(statement, match)
        elif match := _EMPTY.match(text):
            self._empty(statement, match)
        elif match := _DROP.match(text):
            self._drop([bare(name) for name in tokenize(text[match.end() :])])
        elif match := _DROP_DATABASE.match(text):
            if bare(match["database"]) == self._game_database:
                self._drop(list(self.tables))
        elif match := _ALTER.match(text):
            self._alter(statement, match)
        elif match := _USE.match(text):
            self._database = bare(match["database"])
        else:
            self._skipper.check(statement)
            self._keeps_zero = self._keeps_zero or bool(_KEEP_ZERO.match(text))

    def _table(self, statement: Statement, match: re.Match[str]) -> DumpTable | None:
        """None for a table that is not modelled."""
        name = bare(match["table"])
        if name not in self._models:
            return None
        database = bare(match["database"] or self._database)
        self._game_database = self._game_database or database
        if database and database != self._game_database:
            raise statement.error(
                f"the files hold two games, in the databases {self._game_database} and "
                f"{database}. Dump only one."
            )
        if name not in self.tables:
            self.tables[name] = DumpTable(self._models[name])
        return self.tables[name]

    def _drop(self, names: list[str]) -> None:
        self._skipper.triggered.difference_update(names)
        for name in names:
            self.tables.pop(name, None)
            self.holdings.clear(name)

    def _empty(self, statement: Statement, match: re.Match[str]) -> None:
        self.holdings.clear(bare(match["table"]))
        if table := self._table(statement, match):
            table.clear()
            if match["truncate"]:
                table.next_id = 1

    def _alter(self, statement: Statement, match: re.Match[str]) -> None:
        items, _ = clauses(tokenize(statement.text[match.end() :]))
        if table := self._table(statement, match):
            if not all(_KEEPS_ROWS.match(" ".join(item)) for item in items):
                raise statement.needs_running()
            _set_next_id(table, statement.text)
        elif any(bare(name) in self._models for item in items for name in after("RENAME", item)):
            raise statement.needs_running()

    def _create(self, statement: Statement, match: re.Match[str]) -> None:
        items, options = clauses(tokenize(statement.text[match.end() :]))
        defined = self._definitions[bare(match["table"])] = _definition(items)
        old = self._table(statement, match)
        if old is None or (match["keep"] and old.defined):
            return
        if match["temporary"] or not match["open"] or after("SELECT", options):
            raise statement.needs_running()
        if missing := [name for name in old.model.columns() if name.lower() not in defined]:
            raise statement.error(f"the table {old.name} has no column {missing[0]}.")
        if old.rows and not (match["keep"] or match["replace"]):
            raise statement.error(f"{old.name} already has rows. Give the definitions first.")
        table = self.tables[old.name] = DumpTable(old.model, defined)
        if match["keep"]:
            table.rows, table.extras, table.next_id = old.rows, old.extras, old.next_id
        _set_next_id(table, " ".join(options))

    def _insert(self, statement: Statement, match: re.Match[str]) -> None:
        if bare(match["table"]) in self._skipper.triggered:
            raise statement.needs_running()
        table = self._table(statement, match)
        if table is None:
            self._skipper.check_for_run_on(statement)
            self._count_holders(statement, match)
            return
        if not match["values"]:
            raise statement.needs_running()
        columns = _column_names(match["columns"]) if match["columns"] else tuple(table.defined)
        if not columns:
            raise statement.error(
                f"the rows of {table.name} name no columns, and no CREATE TABLE comes before them. "
                "Dump with the table definitions, or with --complete-insert."
            )
        verb = "IGNORE" if match["ignore"] else match["verb"].upper()
        table.insert(Insert(statement, match.end(), columns, verb, self._keeps_zero))

    def _count_holders(self, statement: Statement, match: re.Match[str]) -> None:
        name, listed = bare(match["table"]), match["columns"]
        columns = _column_names(listed) if listed else tuple(self._definitions.get(name, ()))
        if match["values"]:
            self.holdings.insert(name, columns, statement.text, match.end())


def _set_next_id(table: DumpTable, options: str) -> None:
    if match := _NEXT_ID.search(options):
        table.next_id = max(table.next_id, int(match[1]))


def detect_version(columns_by_table: Mapping[str, Collection[str]]) -> Version:
    if "ip_lists" in columns_by_table or "origin" in columns_by_table.get("users", ()):
        return V39_9
    return V39_9_EARLY if "quests_progress" in columns_by_table else V39_8
