"""What players hold, as the last pull counted it. The game would refuse to delete any of it."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from reldens_admin.engine.content.players import LACKING
from reldens_admin.engine.problems import Problem, Severity
from reldens_admin.workspace.changes import Change, Row
from reldens_admin.workspace.declarations import HeldIn
from reldens_admin.workspace.models import Content, Holding
from reldens_admin.workspace.tables import batched, content_tables

#: The number of holders, by `str()` of the declaration, the held value and the detail.
Counts = Mapping[tuple[str, int, int | None], int]


class Holders(NamedTuple):
    row: Content
    held_in: HeldIn
    number: int

    def __str__(self) -> str:
        who = f"{self.held_in.noun} has" if self.number == 1 else f"{self.held_in.noun}s have"
        return f"{self.number:,} {who} the {self.row._meta.verbose_name} “{self.row}”"


@cache
def declarations() -> list[HeldIn]:
    return [held_in for model in content_tables().values() for held_in in model.held_in]


def as_rows(counts: Counts) -> list[tuple[Any, ...]]:
    """The values of `Holding` rows, as a pull brings them."""
    return [(pk, *key, counts[key]) for pk, key in enumerate(sorted(counts, key=repr), 1)]


def lacking(
    counts: Counts, sources: Container[str], tables: Mapping[str, Sequence[tuple[Any, ...]]]
) -> Counts:
    """How many holders lack a row that they need, in those sources that a pull could count."""
    held: Counter[tuple[str, int]] = Counter()
    for (source, value, _), number in counts.items():
        held[source, value] += number
    found: dict[tuple[str, int, int | None], int] = {}
    for table, model in content_tables().items():
        for held_in in (each for each in model.held_in if str(each) in sources):
            source, place = str(held_in), list(model.columns()).index(held_in.by)
            have = {row[place]: held[source, row[place]] for row in tables.get(table, ())}
            if held_in.given:
                everybody = len(tables.get(held_in.given.to, ()))
                found |= {(source + LACKING, v, None): everybody - n for v, n in have.items()}
            if held_in.one_for_each and have:
                everybody = len(tables.get(held_in.one_for_each, ()))
                found[source + LACKING, 0, None] = everybody - sum(have.values())
    return {key: number for key, number in found.items() if number > 0}


def counted(held_in: HeldIn, values: Iterable[int]) -> Counter[int]:
    found: Counter[int] = Counter()
    for some in batched(list(values)):
        stored = Holding.objects.filter(source=str(held_in), value__in=some)
        for value, holders in stored.values_list("value", "holders"):
            found[value] += holders
    return found


def _holders(model: type[Content], held_in: HeldIn, rows: Sequence[Row]) -> Iterator[Holders]:
    numbers = counted(held_in, (row[held_in.by] for row in rows))
    for row in rows:
        if number := numbers[row[held_in.by]]:
            yield Holders(model.from_row(row), held_in, number)


def holders_of(model: type[Content], rows: Sequence[Row]) -> list[Holders]:
    return [each for held_in in model.held_in for each in _holders(model, held_in, rows)]


def taken_away(changes: Sequence[Change]) -> Iterator[Holders]:
    """The held rows that these changes delete, or whose holders could no longer find them."""
    for table, model in content_tables().items():
        for held_in in model.held_in:
            own = (c for c in changes if c.table == table and held_in.by in c.columns)
            yield from _holders(model, held_in, [c.before for c in own if c.before])


def objections(changes: Sequence[Change]) -> Iterator[Problem]:
    for holders in taken_away(changes):
        yield Problem(
            rule="held",
            severity=Severity.ERROR,
            room_id=None,
            object_id=None,
            table=holders.row.table,
            row_id=holders.row.pk,
            column=holders.held_in.by,
            key="",
            message=f"{holders}.",
            fix="Keep it, or take it from them in the game and pull again.",
        )
