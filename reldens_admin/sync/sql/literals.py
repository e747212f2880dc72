"""MySQL literals as Python values."""

import re

from reldens_admin.sync.sql.statements import STRING

#: Any expression in a VALUES list, such as 'text', 12 or NOW().
EXPRESSION = rf"""(?:{STRING}|[^,()'"]++|\((?:{STRING}|[^()'"]++|\([^()]*+\))*+\))++"""

_QUOTED = re.compile(rf"(?:_(?:utf8\w*|binary)\s*|N)?({STRING})", re.IGNORECASE | re.DOTALL)
_HEX = re.compile(r"(?:_\w+\s+)?(?:0x([0-9a-f]+)|x'([0-9a-f]*)')", re.IGNORECASE)
_NUMBER = re.compile(r"-?[0-9]+(?:\.[0-9]+)?")
_STRAY_BYTE = re.compile("[\udc80-\udcff]")
_ESCAPE = {"'": re.compile(r"\\.|''", re.DOTALL), '"': re.compile(r'\\.|""', re.DOTALL)}
_ESCAPED = {
    "0": "\0",
    "b": "\b",
    "n": "\n",
    "r": "\r",
    "t": "\t",
    "Z": "\x1a",
    "%": "\\%",
    "_": "\\_",
}
_WORDS = {"NULL": None, "TRUE": "1", "FALSE": "0"}


def _unquote(quoted: str) -> str:
    quote, text = quoted[0], quoted[1:-1]
    if "\\" in text or quote in text:
        text = _ESCAPE[quote].sub(lambda match: _ESCAPED.get(match[0][1], match[0][1]), text)
    if not text.isascii() and _STRAY_BYTE.search(text):
        raise ValueError("is not UTF-8 text")
    return text


def read_text_literal(literal: str) -> str | None:
    literal = literal.strip()
    if quoted := _QUOTED.fullmatch(literal):
        return _unquote(quoted[1])
    if literal.upper() in _WORDS:
        return _WORDS[literal.upper()]
    if _NUMBER.fullmatch(literal):
        return literal
    if hexadecimal := _HEX.fullmatch(literal):
        try:
            return bytes.fromhex(hexadecimal[1] or hexadecimal[2]).decode()
        except ValueError:
            raise ValueError("is not UTF-8 text") from None
    raise ValueError("is not a plain value")


def read_integer_literal(literal: str) -> int | None:
    text = literal if literal.isdigit() else read_text_literal(literal)
    if text is None:
        return None
    try:
        number = int(text)
    except ValueError:
        raise ValueError("is not a whole number") from None
    if abs(number) >= 2**62:
        raise ValueError("is too large")
    return number
