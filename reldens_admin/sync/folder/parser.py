"""YAML as nodes that know their lines. No type is guessed: each column reads its own text."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

import yaml

from reldens_admin.engine.js import printable
from reldens_admin.workspace.errors import UserError

MAX_DEPTH = 32
MAX_VALUES = 1_000_000

_NULLS = {"null", "Null", "NULL", "~"}
#: They look like spaces, and YAML does not take them for that.
_BLANKS = {b"\t": "a tab", b"\xc2\xa0": "a no-break space"}
_CONFLICT = re.compile(rb"<<<<<<<(?<![^\n]<<<<<<<) ")


class BadFile(UserError):
    def __init__(self, path: str, line: int, reason: str) -> None:
        super().__init__(printable(f"{path}:{line}: {reason}" if line else f"{path}: {reason}"))


class Node(NamedTuple):
    #: Text, None, a list of nodes, or a dict of them. In a dict, a node has its key's line.
    value: Any
    line: int


def _line_of(event: Any) -> int:
    return int(event.start_mark.line) + 1


class _Parser:
    """It reads events, since the library's own tree has no limit of depth and allows aliases."""

    def __init__(self, path: str, content: bytes) -> None:
        self._path, self._values = path, 0
        self._next: Callable[[], Any] = yaml.CBaseLoader(content).get_event

    def _bad(self, event: Any, reason: str) -> BadFile:
        return BadFile(self._path, _line_of(event), reason)

    def document(self) -> Node:
        self._next()
        if isinstance(self._next(), yaml.StreamEndEvent):
            raise BadFile(self._path, 1, "The file is empty. Fill it, or delete it.")
        event = self._next()
        node = self._node(event, _line_of(event), 0)
        self._next()
        if not isinstance(last := self._next(), yaml.StreamEndEvent):
            raise self._bad(last, "A file holds one document. Remove this ---.")
        return node

    def _node(self, event: Any, line: int, depth: int) -> Node:
        self._values += 1
        if self._values > MAX_VALUES:
            raise self._bad(event, f"A file holds at most {MAX_VALUES:,} values.")
        if event.anchor or event.tag:
            raise self._bad(event, "Put text that begins with &, * or ! in quotes.")
        if type(event) is yaml.ScalarEvent:
            if not (event.style or event.value):
                raise BadFile(
                    self._path, line, "The value is missing. Write one, or null, '' or []."
                )
            return Node(None if event.value in _NULLS and not event.style else event.value, line)
        if depth == MAX_DEPTH:
            raise self._bad(event, f"This is nested more than {MAX_DEPTH} levels deep.")
        read = self._list if type(event) is yaml.SequenceStartEvent else self._mapping
        return Node(read(depth + 1), line)

    def _list(self, depth: int) -> list[Node]:
        items = []
        while type(event := self._next()) is not yaml.SequenceEndEvent:
            items.append(self._node(event, _line_of(event), depth))
        return items

    def _mapping(self, depth: int) -> dict[str, Node]:
        items: dict[str, Node] = {}
        while type(key := self._next()) is not yaml.MappingEndEvent:
            if type(key) is not yaml.ScalarEvent:
                raise self._bad(key, "Expected the name of a column or of a table.")
            if first := items.get(key.value):
                raise self._bad(key, f"{key.value[:80]} is on line {first.line} too.")
            items[key.value] = self._node(self._next(), _line_of(key), depth)
        return items


def _line_at(content: bytes, position: int) -> int:
    return content.count(b"\n", 0, position) + 1


def refuse_conflict(path: str, content: bytes) -> None:
    """Git's markers can pass for text. No line that an export writes begins like one."""
    if marker := _CONFLICT.search(content):
        raise BadFile(path, _line_at(content, marker.start()), "Resolve this merge conflict.")


def parse(path: str, content: bytes) -> Node:
    """Raises BadFile."""
    refuse_conflict(path, content)
    try:
        return _Parser(path, content).document()
    except yaml.reader.ReaderError as error:
        reason = f"This cannot be read ({error.reason}). Save the file as UTF-8."
        raise BadFile(path, _line_at(content, error.position), reason) from None
    except yaml.MarkedYAMLError as error:
        marks = [mark.line + 1 for mark in (error.context_mark, error.problem_mark) if mark]
        context = f", {error.context} from line {marks[0]}" if error.context_mark else ""
        line = b"".join(content.splitlines()[marks[-1] - 1 : marks[-1]])
        hint = "".join(f" The line has {name}." for code, name in _BLANKS.items() if code in line)
        reason = f"This is not YAML: {error.problem}{context}.{hint}"
        raise BadFile(path, marks[-1], reason) from None
