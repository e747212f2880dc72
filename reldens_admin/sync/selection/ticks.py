"""How ticks travel in a form or an address, as values of `only`.

| Value | Ticks |
| `objects:5` | One thing, by its id |
| `objects:5.8.9` | Several of one table |
| `player_moves` | Every thing of a table |
| `all` | Everything |
| `-objects:5.8` | Takes these out of a table or of `all`, unless they are also ticked by id |

The short forms keep an address within what servers accept, however many things are pending.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence

from django.http import QueryDict

ALL = "all"
#: Up to this many things, each has a value of its own.
_FEW = 50


def is_choosing(data: QueryDict) -> bool:
    return "only" in data or "choosing" in data


def _unpacked(value: str) -> list[str]:
    table, _, numbers = value.partition(":")
    return [f"{table}:{number}" for number in numbers.split(".")] if numbers else [table]


def _packed(ids: Iterable[str], prefix: str = "") -> list[str]:
    numbers = defaultdict(list)
    for table, _, number in (id_.partition(":") for id_ in ids):
        numbers[table].append(number)
    return [f"{prefix}{table}:{'.'.join(each)}" for table, each in numbers.items()]


def ticked_ids(data: QueryDict, ids: Iterable[str]) -> set[str]:
    """Those of these things that a request ticks."""
    given = data.getlist("only") if is_choosing(data) else [ALL]
    values = {each for value in given for each in _unpacked(value)}
    return {
        id_
        for id_ in ids
        if id_ in values or (values & {ALL, id_.partition(":")[0]} and f"-{id_}" not in values)
    }


def only_values(
    ids: Sequence[str], ticked: Collection[str], *, boxes: Collection[str] = ()
) -> list[str]:
    """The values that tick these things, apart from those that have tick boxes to say so."""
    on = [id_ for id_ in ids if id_ in ticked and id_ not in boxes]
    off = [id_ for id_ in ids if id_ not in ticked or id_ in boxes]
    if len(on) <= _FEW:
        return on
    return _packed(on) if len(on) <= len(off) else [ALL, *_packed(off, "-")]
