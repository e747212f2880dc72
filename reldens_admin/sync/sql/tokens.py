"""The words of a statement, for the few that are not rows: definitions and the like."""

import re
from collections.abc import Iterable

from reldens_admin.sync.sql.statements import STRING

_TOKEN = re.compile(rf"{STRING}|`[^`]*+`|[\w$]++|\S", re.DOTALL)


def tokenize(text: str) -> list[str]:
    return _TOKEN.findall(text)


def bare(name: str) -> str:
    """A name without its quotes, in lower case."""
    return name.strip('`"').lower()


def clauses(tokens: Iterable[str]) -> tuple[list[list[str]], list[str]]:
    """The items of a list, up to the parenthesis that closes it, and the tokens after that."""
    items: list[list[str]] = [[]]
    depth, rest = 0, iter(tokens)
    for token in rest:
        depth += (token == "(") - (token == ")")
        if depth < 0:
            break
        if token == "," and not depth:
            items.append([])
        else:
            items[-1].append(token)
    return [item for item in items if item], list(rest)


def after(keyword: str, tokens: list[str]) -> list[str]:
    """The tokens that follow a keyword, if it is there."""
    words = [token.upper() for token in tokens]
    return tokens[words.index(keyword) + 1 :] if keyword in words else []
