"""The frame of every exported file: checks, then writes, and all of them or none."""

import re
from collections.abc import Iterable

from reldens_admin.sync.export.text import in_batches, message, one_line

_MODE = "'STRICT_ALL_TABLES'"
_CHECKS_AT_ONCE = 50
#: `mysql --force` and `source` carry on after an error, so each statement is followed by this.
_WATCH = "SET @safe = @safe AND @@error_count = 0;"

_KEYS_OFF = "SET @old_checks = @@foreign_key_checks, foreign_key_checks = 0;"
_KEYS_ON = "SET foreign_key_checks = @old_checks;"
_OPENING = f"""
SET NAMES utf8mb4;
SET @old_mode = @@sql_mode, @old_autocommit = @@autocommit, @drift = NULL, @safe = TRUE;
SET SESSION sql_mode = {_MODE}, autocommit = 0;
START TRANSACTION;"""


def _banner(title: str, *text: str) -> str:
    rule = f"-- {'=' * 77}"
    return "\n".join(["", rule, f"-- {title}", *(f"-- {line}" for line in text), rule])


_CHECKS = _banner("CHECKS", "If one fails, nothing is kept. To see what changes, skip to WRITES.")
_WRITES = _banner(
    "WRITES", "@safe turns false at the first error, so that even `mysql --force` keeps none."
)
_END = _banner("END")

_STOP_ON_DRIFT = f"""\
-- If a check has failed, this stops with an error that names the row. Nothing is written.
SET SESSION sql_mode = COALESCE(@drift, {_MODE});
SET @safe = @safe AND @@error_count = 0 AND @drift IS NULL;"""

_CLOSING = """
-- Keep nothing if the client has carried on after an error.
SET @statement = IF(@safe, 'DO 0', 'ROLLBACK');
PREPARE statement FROM @statement;
EXECUTE statement;
COMMIT;
SET SESSION sql_mode = @old_mode, autocommit = @old_autocommit;
"""


def expect(table: str, where: str, otherwise: str) -> str:
    """A check that such a row exists. A check is NULL, or else says what is wrong."""
    found = f"EXISTS (SELECT 1 FROM `{table}` WHERE {where} FOR UPDATE)"
    return f"IF({found}, NULL,\n    {message(otherwise)})"


def forbid(table: str, where: str, *complaint: str) -> str:
    """A check that no such row exists. The complaint is made of SQL expressions."""
    text = f"CONCAT({', '.join(complaint)})" if complaint[1:] else complaint[0]
    return f"(SELECT {text}\n    FROM `{table}` WHERE {where} LIMIT 1 FOR UPDATE)"


def writes_of(sql: str) -> str:
    """The part of a migration that a person reads first: what it does once the checks pass."""
    writes = sql.partition(f"\n{_STOP_ON_DRIFT}\n")[2].removesuffix(_CLOSING)
    writes = writes.removeprefix(_WRITES).removesuffix(f"{_END}\n")
    # A release that an earlier version cut has each of these on a line of its own.
    return re.sub(rf"(?:\n|  ){re.escape(_WATCH)}$", "", writes, flags=re.MULTILINE).strip()


class Script:
    def __init__(self, *heading: str) -> None:
        self._lines = [f"-- {one_line(line)}" for line in heading]
        self._lines += ["--", "-- Apply it with: mysql DATABASE < FILE", _OPENING, _CHECKS]
        self._first_write = len(self._lines)
        #: Where foreign keys were last switched back on, if no statement has come since.
        self._keys_on: int | None = None

    def comment(self, text: str) -> None:
        self._lines.append(f"\n-- {one_line(text)}")

    def add(self, statement: str, *, foreign_keys: bool = True) -> None:
        """A statement that writes must have `@safe` among its conditions."""
        watched = f"{statement};  {_WATCH}"
        if foreign_keys:
            self._lines.append(watched)
        elif self._keys_on is None:
            self._lines += [_KEYS_OFF, watched, _KEYS_ON]
        else:
            del self._lines[self._keys_on]
            self._lines += [watched, _KEYS_ON]
        self._keys_on = None if foreign_keys else len(self._lines) - 1

    def check(self, checks: Iterable[str]) -> None:
        for batch in in_batches(dict.fromkeys(checks), _CHECKS_AT_ONCE, len):
            self.add("SET @drift = COALESCE(@drift,\n  " + ",\n  ".join(batch) + ")")

    def check_with(self, query: str) -> None:
        """Run the checks that a query returns as text, each with a comma before it."""
        self._lines.append("SET SESSION group_concat_max_len = 16777216;")
        checks = f"COALESCE(({query}), '')"
        self.add(f"SET @statement = CONCAT('SET @drift = COALESCE(@drift', {checks}, ')')")
        self.add("PREPARE statement FROM @statement")
        self.add("EXECUTE statement")

    def stop_on_drift(self) -> None:
        self._lines.append(f"\n{_STOP_ON_DRIFT}")
        self._first_write, self._keys_on = len(self._lines), None

    def __str__(self) -> str:
        checks, writes = self._lines[: self._first_write], self._lines[self._first_write :]
        return "\n".join([*checks, _WRITES, *writes, _END, _CLOSING])
