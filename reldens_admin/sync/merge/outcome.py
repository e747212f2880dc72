"""A patch's changes merged with the game's rows, field by field, in the game's ids."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any

from django.utils.text import Truncator

from reldens_admin.sync import rows
from reldens_admin.sync.merge.conflicts import Conflict, Side
from reldens_admin.sync.merge.pairing import Pairing
from reldens_admin.sync.merge.target import Target
from reldens_admin.sync.patches import Patch
from reldens_admin.workspace.changes import Change, Key, Row
from reldens_admin.workspace.links import Link
from reldens_admin.workspace.loader import FILES
from reldens_admin.workspace.portable import id_links
from reldens_admin.workspace.tables import tracked_tables


def _fields(table: str) -> list[list[str]]:
    """The groups of columns that merge as one. A file's size only describes its content."""
    own = rows.own_columns(table)
    if table == FILES:
        return [["path"], [column for column in own if column != "path"]]
    return [[column] for column in own]


class Outcome:
    """`later` has the forms that later patches give each row, by the patches' own ids."""

    def __init__(
        self, patch: Patch, pairing: Pairing, target: Target, later: Mapping[Key, Sequence[Row]]
    ) -> None:
        self.target, numbering = target, pairing.numbering
        self.ours = pairing.ours
        changes = {
            c.key: numbering.change(c) for c in patch.changes if c.key not in pairing.missing
        }
        self.wanted = rows.by_key(changes.values())
        #: The game's rows that the merge has looked at.
        self.theirs = target.index.rows(pairing.claimed)
        #: The rows that are to differ, with None for one that goes.
        self.result: dict[Key, Row | None] = {}
        for key, change in changes.items():
            self.result[change.key] = self._merged(change, later.get(key, ()))

    @property
    def changes(self) -> list[Change]:
        found = (Change(*key, self.theirs.get(key), row) for key, row in self.result.items())
        return [change for change in found if change.before != change.after]

    def row(self, key: Key) -> Row | None:
        return self.result[key] if key in self.result else self.theirs[key]

    def any_form(self, key: Key) -> Row:
        return self.theirs.get(key) or self.ours[key]

    def name(self, key: Key) -> str:
        return self.target.describe(key[0], self.any_form(key), self.ours)

    def look_at(self, keys: Iterable[Key]) -> None:
        self.theirs |= self.target.index.rows(key for key in keys if key not in self.theirs)

    def rows_naming(self, link: Link, values: Collection[Any]) -> Iterator[tuple[Key, Row, Any]]:
        """The rows that, as the merge stands, name one of these ids or keys, and which."""
        table, wanted = link.source.table, set(map(link.comparable, values))
        stored = {(table, pk): row for pk, row in link.rows_naming(values).items()}
        self.theirs |= stored
        for key in {**stored, **{key: None for key in self.result if key[0] == table}}:
            row = self.row(key) or {}
            for value in link.values(row) if row else ():
                if link.comparable(value) in wanted:
                    yield key, row, value

    def still_names(self, key: Key, link: Link, value: Any) -> bool:
        """Whether the patch itself leaves this row naming that."""
        named = link.values(self.ours[key]) if key in self.ours else ()
        return link.comparable(value) in map(link.comparable, named)

    def _merged(self, change: Change, later: Sequence[Row]) -> Row | None:
        theirs, ours, base = self.theirs.get(change.key), change.after, change.before
        if theirs is None or ours is None:
            return ours
        merged = dict(theirs)
        # A fixed id pairs two rows even if the game has made something else of it.
        model = tracked_tables()[change.table]
        key = getattr(model, "natural_key", ()) if getattr(model, "has_fixed_ids", False) else ()
        is_same = all(theirs[c] in (row[c] for row in change.rows) for c in key)
        # Later patches' ids are not the game's, so only their other values can be compared.
        with_ids = {link.column for link in id_links(change.table)}
        for columns in _fields(change.table):
            mine, yours = ({c: row[c] for c in columns} for row in (ours, theirs))
            if mine == yours or (base and mine.items() <= base.items()):
                continue
            if not (base and is_same and yours.items() <= base.items()):
                if with_ids.isdisjoint(columns) and any(yours.items() <= r.items() for r in later):
                    continue
                if self.target.ask(self._conflict(change.key, columns[0])) is not Side.OURS:
                    continue
            merged |= mine
        return merged

    def _conflict(self, key: Key, column: str) -> Conflict:
        forms = {Side.OURS: self.ours[key], Side.THEIRS: self.theirs[key]}
        if key[0] == FILES and column != "path":
            sizes = {
                s: f"{r['size']:,} bytes, SHA-256 {r['digest'][:12]}" for s, r in forms.items()
            }
            name = self.name(key)
            return Conflict(
                f"{name} was changed on both sides.", f"{name} has changed.", values=sizes
            )
        values, shown = dict.fromkeys(Side, "NULL"), dict.fromkeys(Side, "NULL")
        for side, row in forms.items():
            if row[column] is not None:
                values[side] = self.target.in_words(key[0], row, [column], self.ours)
                shown[side] = f"“{Truncator(values[side]).chars(80)}”"
        ours, theirs = shown.values()
        summary = f"{self.name(key)}: {column} is {ours} in the workspace and {theirs} in the game."
        return Conflict(summary, f"{self.name(key)}: {column} is now {theirs}.", values=values)
