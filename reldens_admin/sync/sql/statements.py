"""Splitting MySQL text into statements, as the `mysql` client does."""

import gzip
import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import BinaryIO

from reldens_admin.workspace.errors import UserError

MAX_SQL_BYTES = 256 * 2**20

STRING = r"""(?:'(?:[^'\\]++|\\.|'')*+'|"(?:[^"\\]++|\\.|"")*+")"""
_COMMENT = re.compile(r"(?:--(?=\s|\Z)|\#)[^\n]*|/\*.*?\*/", re.DOTALL)
_DELIMITER = re.compile(r"\s*DELIMITER[ \t]+(\S+)", re.IGNORECASE)
_DUMP_HEADER = re.compile(r"^-- (?:MySQL|MariaDB) dump \d", re.MULTILINE)


@dataclass(frozen=True)
class Statement:
    file: str
    line: int
    #: Without comments, but with their line breaks.
    text: str

    def error(self, reason: str, offset: int = 0) -> UserError:
        line = self.line + self.text.count("\n", 0, offset)
        return UserError(f"{self.file}, line {line}: {reason}")


def read_text(name: str, file: BinaryIO) -> str:
    try:
        stream = gzip.GzipFile(fileobj=file) if name.lower().endswith(".gz") else file
        content = stream.read(MAX_SQL_BYTES + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise UserError(f"{name} cannot be read: {error}.") from None
    if len(content) > MAX_SQL_BYTES:
        raise UserError(
            f"{name} holds more than {MAX_SQL_BYTES // 2**20} MB of SQL. "
            "Dump it without the chat table, or pull from the database itself."
        )
    if b"\0" in content[:64]:
        raise UserError(f"{name} is not UTF-8 text. Unpack it, or save it again as UTF-8.")
    # Tables that are skipped may hold binary data, so stray bytes are an error only in a value.
    text = content.decode("utf-8-sig", "surrogateescape").replace("\r\n", "\n")
    if _DUMP_HEADER.search(text, 0, 500) and "\n-- Dump completed" not in text:
        raise UserError(f"{name} is cut short: it lacks the closing line “-- Dump completed”.")
    return text


@cache
def _code_before(delimiter: str) -> re.Pattern[str]:
    """Matches up to the next comment or delimiter."""
    plain = rf"""[^'"`\#/\-{re.escape(delimiter[0])}]++"""
    other = rf"""(?!{re.escape(delimiter)}|/\*|--(?:\s|\Z))[^'"`\#]"""
    return re.compile(rf"(?:{plain}|{STRING}|`[^`]*+`|{other})*+", re.DOTALL)


def split(name: str, text: str) -> Iterator[Statement]:
    delimiter, position, line = ";", 0, 1
    pieces: list[str] = []
    started = False
    while True:
        if not started and (command := _DELIMITER.match(text, position)):
            line += command[0].count("\n")
            delimiter, position = command[1], command.end()
        code = _code_before(delimiter).match(text, position)
        assert code  # The pattern also matches nothing.
        pieces.append(code[0])
        started = started or bool(code[0].strip())
        position = code.end()
        if comment := _COMMENT.match(text, position):
            pieces.append(" " + "\n" * comment[0].count("\n"))
            position = comment.end()
            continue
        whole = "".join(pieces)
        body = whole.lstrip()
        statement = Statement(name, line + whole.count("\n", 0, len(whole) - len(body)), body)
        if position < len(text) and not text.startswith(delimiter, position):
            raise statement.error("a quote or a comment is never closed.", len(body))
        if body:
            yield statement
        if position == len(text):
            return
        line += whole.count("\n")
        pieces, started, position = [], False, position + len(delimiter)
