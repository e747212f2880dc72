"""Values as YAML, each in the plainest style that survives git and an editor.

A library's choice of style changes with its version, and would show up in everybody's diffs.
"""

import re
from typing import Any

from reldens_admin.workspace.portable import Orphan

#: The one key of the mapping that stands for a reference to no row.
MISSING = "missing"

_PLAIN = re.compile(r"[A-Za-z_][A-Za-z0-9_./-]*(?: [A-Za-z0-9_./-]+)*")
#: Other programs that read YAML take these for something other than text.
_WORDS = {"null", "true", "false", "yes", "no", "on", "off", "y", "n"}
#: Control characters, other line breaks, and what cannot be seen.
_ODD = "\0-\x08\x0b-\x1f\x7f-\xa0\u200b\u200e\u200f\u2028-\u202e\u2066-\u2069\ufeff\ufffe\uffff"
_UNFIT_FOR_LINE = re.compile(f"[{_ODD}\t\n]")
#: Editors trim the ends of lines and of files.
_UNFIT_FOR_BLOCK = re.compile(rf"[{_ODD}]|\A\s|[^\S\n]\n|\s\Z")
_ESCAPED = re.compile(rf'[{_ODD}\t\n"\\]|\A ')
_ESCAPES = {"\n": r"\n", "\r": r"\r", "\t": r"\t", '"': r"\"", "\\": r"\\", " ": r"\ "}


def _escaped(text: str) -> str:
    return _ESCAPED.sub(lambda match: _ESCAPES.get(match[0]) or rf"\u{ord(match[0]):04X}", text)


def inline(value: Any) -> str:
    """A column's value or a row's name, on one line."""
    if isinstance(value, str):
        if _PLAIN.fullmatch(value) and value.lower() not in _WORDS:
            return value
        if _UNFIT_FOR_LINE.search(value):
            return f'"{_escaped(value)}"'
        return "'{}'".format(value.replace("'", "''"))
    if isinstance(value, Orphan):
        return f"{{{MISSING}: {value.missing_id}}}"
    if isinstance(value, tuple):
        return f"[{', '.join(map(inline, value))}]"
    return "null" if value is None else str(value)


def spell(value: Any, indent: str) -> str:
    """Text of several lines keeps them, so that a change to one is a diff of one."""
    if not (isinstance(value, str) and "\n" in value):
        return inline(value)
    if _UNFIT_FOR_BLOCK.search(value):
        lines = filter(None, re.split(r"(?<=\n)", value))
        return '"{}"'.format(f"\\\n{indent}".join(map(_escaped, lines)))
    return "|-" + "".join(f"\n{line and indent}{line}" for line in value.split("\n"))
