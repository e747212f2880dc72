"""Splitting MySQL text into statements, as the `mysql` client does."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from reldens_admin.engine.js import printable
from reldens_admin.workspace.errors import UserError

STRING = r"""(?:'(?:[^'\\]++|\\.|'')*+'|"(?:[^"\\]++|\\.|"")*+")"""
_COMMENT = re.compile(r"(?:--|\#)[^\r\n]*|/\*.*?\*/", re.DOTALL)
#: A server runs what such a comment holds. MariaDB marks what none must run with 999999.
_CODE_COMMENT = re.compile(r"/\*M?!(?!999999)[0-9]*")
#: What the client takes in itself, between statements.
_LEAD = re.compile(
    rf"(?:\s++|(?!{_CODE_COMMENT.pattern})(?:{_COMMENT.pattern}))*+"
    r"(?:DELIMITER[ \t]+(\S{1,15}))?",
    re.IGNORECASE | re.DOTALL,
)


@dataclass(frozen=True)
class Statement:
    file: str
    line: int
    #: Without comments, but with their line breaks.
    text: str

    def error(self, reason: str, offset: int = 0) -> UserError:
        line = self.line + self.text.count("\n", 0, offset)
        return UserError(f"{self.file}, line {line}: {printable(reason)}")

    def needs_running(self, offset: int = 0) -> UserError:
        opening = " ".join(self.text[offset : offset + 60].split())
        return self.error(
            f"cannot work out what “{opening}…” does without running it. "
            "Apply the file to a database, and pull that database or a dump of it.",
            offset,
        )


@lru_cache(maxsize=8)
def _code_before(delimiter: str, in_comment: bool) -> re.Pattern[str]:
    """Matches up to the delimiter, or to where a comment begins or ends."""
    stops = [re.escape(delimiter), r"/\*", r"--(?:\s|\Z)", *[r"\*/"] * in_comment]
    plain = rf"""[^'"`\#/*\-{re.escape(delimiter[0])}]++"""
    other = rf"""(?!{"|".join(stops)})[^'"`\#]"""
    return re.compile(rf"(?:{plain}|{STRING}|`[^`]*+`|{other})*+", re.DOTALL)


def _end_of(pattern: re.Pattern[str], text: str, position: int) -> int:
    match = pattern.match(text, position)
    return match.end() if match else position


def _scan(text: str, position: int, delimiter: str) -> tuple[str, int, bool]:
    """One statement's code, where it stops, and whether that is inside a quote or a comment."""
    pieces: list[str] = []
    in_comment = False
    while True:
        stop = _end_of(_code_before(delimiter, in_comment), text, position)
        pieces.append(text[position:stop])
        if stop == len(text) or text.startswith(delimiter, stop):
            return "".join(pieces), stop, in_comment
        if in_comment and text.startswith("*/", stop):
            in_comment, position = False, stop + 2
        elif (position := _end_of(_CODE_COMMENT, text, stop)) > stop:
            in_comment = True
        elif (position := _end_of(_COMMENT, text, stop)) == stop:
            return "".join(pieces), stop, True
        pieces.append(" " + "\n" * text.count("\n", stop, position))


def _is_cut_short(last: str, text: str) -> bool:
    """People leave out their last semicolon. The tools that write `/*!` never do."""
    return "/*!" in text or last.rstrip().endswith(",") or last.count("(") != last.count(")")


def split(name: str, text: str) -> Iterator[Statement]:
    delimiter, position, line, counted = ";", 0, 1, 0
    while position < len(text):
        lead = _LEAD.match(text, position)
        assert lead  # The pattern also matches nothing.
        position = lead.end()
        if lead[1]:
            delimiter = lead[1]
            continue
        line, counted = line + text.count("\n", counted, position), position
        code, position, is_open = _scan(text, position, delimiter)
        body = code.lstrip()
        statement = Statement(name, line + code.count("\n", 0, len(code) - len(body)), body)
        if is_open:
            reason = "a quote or a comment is never closed. The file may be cut short."
            raise statement.error(reason, len(body))
        if body and position == len(text) and _is_cut_short(body, text):
            raise statement.error("the file is cut short: its last statement has no semicolon.")
        if body:
            yield statement
        position += len(delimiter)
