"""Changes as the game's database has to see them: by id, or for settings by scope and path."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from reldens_admin.sync import extras, rows
from reldens_admin.sync.export.text import find
from reldens_admin.sync.renumbering import renumbered
from reldens_admin.workspace.changes import Change, Row
from reldens_admin.workspace.tables import content_tables


@dataclass
class Step:
    change: Change
    #: The columns that find the row.
    found_by: tuple[str, ...]
    #: The row that this one replaces, or is replaced by, under the same scope and path.
    counterparts: list[Row] = field(default_factory=list)
    #: For a row that goes or comes back: what it holds in columns that the panel does not model.
    extras: Row = field(default_factory=dict)

    @property
    def table(self) -> str:
        return self.change.table

    @property
    def is_matched(self) -> bool:
        """True for a row whose id means nothing to the game."""
        return rows.id_column(self.table) not in self.found_by

    @property
    def name(self) -> str:
        return rows.describe(self.table, self.change.rows[0])

    @property
    def where(self) -> str:
        """Finds the row before the migration, and after it."""
        places = list(dict.fromkeys(find(row, self.found_by) for row in self.change.rows))
        return f"({' OR '.join(places)})" if places[1:] else places[0]


def _matched(table: str, changes: Sequence[Change], columns: tuple[str, ...]) -> Iterator[Step]:
    keys = {c.row_id: {rows.matching_key(table, row) for row in c.rows} for c in changes}
    uses = Counter(key for both in keys.values() for key in both)
    leaving, arriving = {}, {}
    for change in changes:
        if all(uses[key] == 1 for key in keys[change.row_id]):
            yield Step(change, columns)
            continue
        # A path passes from one row to another, so the first goes and the second is added.
        if change.before:
            leaving[rows.matching_key(table, change.before)] = change.before
        if change.after:
            arriving[rows.matching_key(table, change.after)] = change.after
    for key in leaving | arriving:
        old, new = leaving.get(key), arriving.get(key)
        if old and new and rows.content(table, old) == rows.content(table, new):
            continue
        both = [row for row in (old, new) if row]
        if old:
            yield Step(Change(table, old[rows.id_column(table)], old, None), columns, both)
        if new:
            yield Step(Change(table, new[rows.id_column(table)], None, new), columns, both)


def plan(changes: Sequence[Change]) -> list[Step]:
    """Referenced tables first, and in each by id, since the engine reads settings in that order."""
    steps = []
    for table, model in content_tables().items():
        own = [change for change in changes if change.table == table]
        if model.matched_by:
            found = list(_matched(table, own, model.matched_by))
        else:
            found = [Step(change, (rows.id_column(table),)) for change in own]
        steps += sorted(found, key=lambda step: step.change.row_id)
    _add_extras([step for step in steps if len(step.change.rows) == 1])
    return steps


def _add_extras(steps: Sequence[Step]) -> None:
    changes = [step.change for step in steps]
    found = extras.fetch(change.key for change in changes)
    for old, new in renumbered(changes) if found else ():
        if values := found.get(old.key):
            found[new.key] = values
    for step in steps:
        step.extras = found.get(step.change.key, {})
