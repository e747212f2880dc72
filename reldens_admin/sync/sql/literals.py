"""MySQL literals as Python values."""

import re
from decimal import Decimal

from reldens_admin.sync.extras import Extra, as_extra
from reldens_admin.sync.sql.statements import STRING

#: Any expression in a VALUES list, such as 'text', 12 or NOW().
EXPRESSION = rf"""(?:{STRING}|[^,()'"]++|\((?:{STRING}|[^()'"]++|\([^()]*+\))*+\))++"""

#: Nearly every text in a dump: ASCII, with no escapes but the quotes of JSON.
_SIMPLE = re.compile(r"""'((?:[ -&(-\[\]-~]++|\\")*+)'""")
_QUOTED = re.compile(rf"(?:_(?:utf8\w*|binary)\s*|N)?({STRING})", re.IGNORECASE | re.DOTALL)
_HEX = re.compile(r"(?:_(?:utf8\w*|binary)\s+)?(?:0x([0-9a-f]+)|x'([0-9a-f]*)')", re.IGNORECASE)
_NUMBER = re.compile(r"[+-]?(?:[0-9]++(?:\.[0-9]*+)?|\.[0-9]++)")
_WHOLE = re.compile(r" *+([+-]?[0-9]{1,18})(?:\.0*+)? *+")
_NOT_UTF8 = "is not UTF-8 text. Dump the game with --default-character-set=utf8mb4"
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


def _unescape(quoted: str) -> str:
    quote, text = quoted[0], quoted[1:-1]
    if "\\" in text or quote in text:
        return _ESCAPE[quote].sub(lambda match: _ESCAPED.get(match[0][1], match[0][1]), text)
    return text


def _unquote(quoted: str) -> str:
    text = _unescape(quoted)
    if not text.isascii() and _STRAY_BYTE.search(text):
        raise ValueError(_NOT_UTF8)
    return text


def _bytes(hexadecimal: re.Match[str]) -> bytes:
    digits = hexadecimal[1] or hexadecimal[2]
    return bytes.fromhex("0" * (len(digits) % 2) + digits)


def read_text_literal(literal: str) -> str | None:
    if simple := _SIMPLE.fullmatch(literal):
        return simple[1].replace("\\", "")
    literal = literal.strip()
    if quoted := _QUOTED.fullmatch(literal):
        return _unquote(quoted[1])
    if literal.upper() in _WORDS:
        return _WORDS[literal.upper()]
    if _NUMBER.fullmatch(literal):
        number = Decimal(literal)
        return format(number if number else number.copy_abs(), "f")
    if hexadecimal := _HEX.fullmatch(literal):
        try:
            return _bytes(hexadecimal).decode()
        except ValueError:
            raise ValueError(_NOT_UTF8) from None
    raise ValueError("is not a plain value")


def read_integer_literal(literal: str) -> int | None:
    if len(literal) < 19 and literal.isascii() and literal.isdigit():
        return int(literal)
    text = read_text_literal(literal)
    if text is None:
        return None
    # In a column of numbers, MySQL does not read 0x31 as the text "1".
    whole = None if _HEX.fullmatch(literal.strip()) else _WHOLE.fullmatch(text)
    if whole is None:
        raise ValueError("is not a whole number of at most 18 digits")
    return int(whole[1])


def read_any_literal(literal: str) -> Extra:
    """For a column of unknown type, which may be binary."""
    literal = literal.strip()
    if hexadecimal := _HEX.fullmatch(literal):
        return as_extra(_bytes(hexadecimal))
    if quoted := _QUOTED.fullmatch(literal):
        return as_extra(_unescape(quoted[1]).encode(errors="surrogateescape"))
    return read_text_literal(literal)
