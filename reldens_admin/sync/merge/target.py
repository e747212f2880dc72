"""The game that patches are merged into. Its rows are in the workspace's tables."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import count

from reldens_admin.sync import rows
from reldens_admin.sync.merge.conflicts import Answer, Choices, Conflict, Side
from reldens_admin.sync.merge.known import Known
from reldens_admin.workspace.changes import Key, Row
from reldens_admin.workspace.errors import UserError
from reldens_admin.workspace.keys import KeyIndex, key_columns
from reldens_admin.workspace.models import Workspace
from reldens_admin.workspace.portable import Orphan, Portable, in_words
from reldens_admin.workspace.tables import tracked_tables


class Target:
    def __init__(self, workspace: Workspace, known: Known, choices: Choices) -> None:
        self.workspace, self.known, self._choices = workspace, known, choices
        self.index = KeyIndex()
        #: The id here of each row of the patches so far.
        self.ids: dict[Key, int] = {}
        #: Those of them that somebody has said the game renamed.
        self.renamed: dict[Key, int] = {}
        #: The rows that the patches have deleted. No other row takes their ids.
        self.deleted: set[Key] = set()
        #: The patches' ids were this very game's, as a rollback's are, so they stay if they can.
        self.has_own_ids = False
        self.undecided: list[Conflict] = []
        self.decided: list[tuple[Conflict, Answer]] = []

    def ask(self, conflict: Conflict) -> Answer:
        """With no answer yet the game wins, so that the merge can go on to the other conflicts."""
        answer = self._choices.answer(conflict)
        if answer is None:
            self.undecided.append(conflict)
            return Side.THEIRS
        self.decided.append((conflict, answer))
        return answer

    def new_name(self, table: str, row: Row, new: Mapping[Key, Row]) -> str | None:
        """The key that somebody has said the game has for this row."""
        return self._choices.renamed.get(self.key_in_words(table, row, new))

    def rename(self, key: Key, pk: int) -> None:
        """Take the game's row with this id for that row of the patches."""
        if (key[0], pk) in {(table, other) for (table, _), other in self.renamed.items()}:
            raise UserError("Two rows cannot have been renamed to the same one. Choose again.")
        self.renamed[key] = pk

    def unused_ids(self, table: str) -> Iterator[int]:
        return count(self.workspace.last_ids.get(table, 0) + 1)

    def in_words(self, table: str, row: Row, columns: Sequence[str], new: Mapping[Key, Row]) -> str:
        """These columns, with keys for ids. `new` has the rows that the game is yet to get."""
        portable = Portable(self.index).row(table, row)
        for link in rows.foreign_keys(table):
            key = link.target.table, row[link.column]
            if link.column in columns and isinstance(portable[link.column], Orphan) and key in new:
                portable[link.column] = self.key_in_words(key[0], new[key], new)
        return in_words(tuple(portable[column] for column in columns))

    def key_in_words(self, table: str, row: Row, new: Mapping[Key, Row]) -> str:
        columns = getattr(tracked_tables()[table], "natural_key", ()) or key_columns(table)
        return self.in_words(table, row, columns, new)[:100] or "with no key"

    def describe(self, table: str, row: Row, new: Mapping[Key, Row]) -> str:
        """With its id only if the game has the row, and could look it up by that."""
        name, pk = self.key_in_words(table, row, new), row[rows.id_column(table)]
        if tracked_tables()[table].matched_by or not self.index.key(table, pk):
            return f"{table} {name}"
        return f"{table} {pk} ({name})"
