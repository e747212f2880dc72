"""Working out the rows that SQL files would leave in a database, without running them."""

import re
from typing import BinaryIO

from reldens_admin.engine.versions import V39_8, V39_9, Version
from reldens_admin.sync.sql.literals import EXPRESSION
from reldens_admin.sync.sql.statements import STRING, Statement, read_text, split
from reldens_admin.sync.sql.table import DumpTable
from reldens_admin.workspace.models import Content, Mirror
from reldens_admin.workspace.tables import content_tables, mirror_tables


def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.IGNORECASE | re.DOTALL)


_NAME = r"""(?:`[^`]+`|"[^"]+"|[\w$]+)"""
_TABLE = rf"(?:(?P<database>{_NAME})\s*\.\s*)?(?P<table>{_NAME})"
_INSERT = _pattern(
    r"(?P<verb>INSERT|REPLACE)\s+(?:(?:LOW_PRIORITY|HIGH_PRIORITY|DELAYED)\s+)?"
    rf"(?P<ignore>IGNORE\s+)?(?:INTO\b\s*)?{_TABLE}\s*"
    r"(?:\((?P<columns>[^()]*)\)\s*)?(?P<values>VALUES?\b)?"
)
_CREATE = _pattern(
    rf"CREATE\s+(?:OR\s+REPLACE\s+)?TABLE\b\s*(?P<keep>IF\s+NOT\s+EXISTS\b\s*)?{_TABLE}\s*(?P<open>\()?"
)
_EMPTY = _pattern(rf"(?:TRUNCATE\b\s*(?:TABLE\b\s*)?|DELETE\s+FROM\b\s*){_TABLE}\s*\Z")
_DROP = _pattern(r"DROP\s+TABLES?\b\s*(?:IF\s+EXISTS\b)?(?P<tables>.*)")
_ALTER = _pattern(rf"ALTER\s+TABLE\b\s*{_TABLE}(?P<clauses>.*)")
_USE = _pattern(rf"USE\b\s*(?P<database>{_NAME})")

_LIST_ITEM = _pattern(rf"(?:^|,)\s*({EXPRESSION})")
_KEY = r"(?:PRIMARY|UNIQUE|KEY|INDEX|CONSTRAINT|FOREIGN|FULLTEXT|SPATIAL|CHECK)\b"
_KEY_DEFINITION = _pattern(_KEY)
_KEEPS_ROWS = _pattern(
    rf"(?:ADD|DROP)\s+{_KEY}|(?:DIS|EN)ABLE\s+KEYS|AUTO_INCREMENT|MODIFY\b(?!.*\b(?:FIRST|AFTER)\b)"
)
_HARMLESS = _pattern(r"(?:SET|LOCK|UNLOCK|CREATE|DROP|SELECT|ANALYZE|OPTIMIZE|GRANT|FLUSH)\b")
_UNFOLLOWABLE = _pattern(r"(?:SOURCE|CALL|EXECUTE|ROLLBACK)\b|SET\b.*NO_BACKSLASH_ESCAPES")
_PAST_THE_TARGET = _pattern(r"\b(?:SET|WHERE)\b")


def _bare(name: str) -> str:
    return name.strip().strip('`"').lower()


def _names(text: str) -> list[str]:
    return [_bare(name) for name in re.findall(_NAME, text)]


def _items(text: str) -> list[str]:
    return [item.strip() for item in _LIST_ITEM.findall(text)]


class Dump:
    def __init__(self) -> None:
        self._models: dict[str, type[Content | Mirror]] = {**content_tables(), **mirror_tables()}
        #: The modelled tables that the files mention.
        self.tables: dict[str, DumpTable] = {}
        #: The columns of every table that the files define.
        self._definitions: dict[str, list[str]] = {}
        self._database = self._game_database = ""

    @property
    def version(self) -> Version | None:
        """None for files that hold only rows."""
        return detect_version(self._definitions) if self._definitions else None

    def read(self, name: str, file: BinaryIO) -> None:
        for statement in split(name, read_text(name, file)):
            self._interpret(statement)

    def _interpret(self, statement: Statement) -> None:
        text = statement.text
        if match := _INSERT.match(text):
            self._insert(statement, match)
        elif match := _CREATE.match(text):
            self._create(statement, match)
        elif match := _EMPTY.match(text):
            if table := self._table(statement, match):
                self.tables[table.name] = DumpTable(table.model, table.defined)
        elif match := _DROP.match(text):
            for name in _names(match["tables"]):
                self.tables.pop(name, None)
        elif match := _ALTER.match(text):
            clauses = _items(match["clauses"])
            if _bare(match["table"]) in self._models and not all(map(_KEEPS_ROWS.match, clauses)):
                raise self._cannot_follow(statement)
        elif match := _USE.match(text):
            self._database = _bare(match["database"])
        elif _UNFOLLOWABLE.match(text) or self._targets_a_modelled_table(text):
            raise self._cannot_follow(statement)

    def _targets_a_modelled_table(self, text: str) -> bool:
        if _HARMLESS.match(text):
            return False
        head = _PAST_THE_TARGET.split(re.sub(STRING, "", text), maxsplit=1)[0]
        return not self._models.keys().isdisjoint(_names(head))

    @staticmethod
    def _cannot_follow(statement: Statement) -> Exception:
        opening = " ".join(statement.text[:60].split())
        return statement.error(
            f"cannot work out what “{opening}…” does without running it. "
            "Apply the file to a database, and pull that database or a dump of it."
        )

    def _table(self, statement: Statement, match: re.Match[str]) -> DumpTable | None:
        name = _bare(match["table"])
        if name not in self._models:
            return None
        database = _bare(match["database"] or self._database)
        self._game_database = self._game_database or database
        if database and database != self._game_database:
            raise statement.error(
                f"the files hold two games, in the databases {self._game_database} and "
                f"{database}. Dump only one."
            )
        if name not in self.tables:
            self.tables[name] = DumpTable(self._models[name])
        return self.tables[name]

    def _create(self, statement: Statement, match: re.Match[str]) -> None:
        body = statement.text[match.end() : statement.text.rfind(")")]
        columns = [
            _names(item)[0]
            for item in _items(body)
            if _names(item) and not _KEY_DEFINITION.match(item)
        ]
        self._definitions[_bare(match["table"])] = columns
        table = self._table(statement, match)
        if table is None:
            return
        if not match["open"]:
            raise self._cannot_follow(statement)
        if missing := [name for name in table.model.columns() if name.lower() not in columns]:
            raise statement.error(f"the table {table.name} has no column {missing[0]}.")
        if match["keep"]:
            table.defined = columns
        else:
            self.tables[table.name] = DumpTable(table.model, columns)

    def _insert(self, statement: Statement, match: re.Match[str]) -> None:
        table = self._table(statement, match)
        if table is None:
            return
        if not match["values"]:
            raise self._cannot_follow(statement)
        columns = _names(match["columns"]) if match["columns"] else table.defined
        if not columns:
            raise statement.error(
                f"the rows of {table.name} name no columns, and no CREATE TABLE comes before them. "
                "Dump with the table definitions, or with --complete-insert."
            )
        verb = "IGNORE" if match["ignore"] else match["verb"].upper()
        table.insert(statement, match.end(), columns, verb)


def detect_version(columns_by_table: dict[str, list[str]]) -> Version:
    is_newer = "ip_lists" in columns_by_table or "origin" in columns_by_table.get("users", ())
    return V39_9 if is_newer else V39_8
