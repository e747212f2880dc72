"""Making a folder's differences pending changes, as one action."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from reldens_admin.engine.problems import Problem
from reldens_admin.sync.folder.differences import Differences
from reldens_admin.sync.folder.entries import Entry
from reldens_admin.sync.folder.names import comparable
from reldens_admin.sync.folder.reading import Folder
from reldens_admin.sync.rows import is_number
from reldens_admin.workspace import actions, holdings
from reldens_admin.workspace.changes import Change
from reldens_admin.workspace.errors import Refused, UserError
from reldens_admin.workspace.keys import KeyIndex, key_columns
from reldens_admin.workspace.tables import content_tables

MOST_LISTED = 20

#: Says whether to make the deletions that it is shown. It may raise, and then nothing is imported.
Decide = Callable[[Sequence[Change]], bool]


class Renamed(NamedTuple):
    """Somebody's word that a row of the folder is one that the workspace has under another key."""

    table: str
    old: str
    new: str


def as_lines(lines: Sequence[object]) -> str:
    more = [f"and {len(lines) - MOST_LISTED:,} more"] if lines[MOST_LISTED:] else []
    return "\n".join(map(str, [*lines[:MOST_LISTED], *more]))


def _rename(folder: Folder, table: str, old: str, new: str) -> None:
    """As the panel does, so that the row keeps its id and whatever names it follows."""
    if (model := content_tables().get(table)) is None:
        raise UserError(f"--renamed: There is no table {table}.")
    column, *others = key_columns(table)
    field, noun, index = model.columns()[column], model._meta.verbose_name, KeyIndex()
    if others or is_number(field):
        raise UserError(f"--renamed: A {noun} has no name of its own.")
    ids, entries = index.ids(table, {column: old}), folder.tables[table]
    if len(ids) != 1 or index.ids(table, {column: new}):
        raise UserError(f"--renamed: The workspace must have one {noun} {old}, and no {new}.")
    if comparable(new) not in entries or comparable(old) in entries:
        raise UserError(f"--renamed: The folder must have the {noun} {new}, and no {old}.")
    row = model._base_manager.get(pk=ids[0])
    setattr(row, field.attname, new)
    row.save()


def _located(problems: Iterable[Problem], ids: dict[Entry, int]) -> list[str]:
    entries = {(entry.table, pk): entry for entry, pk in ids.items()}

    def place(problem: Problem) -> str:
        entry = entries.get((problem.table, problem.row_id))
        return f"{entry.path}:{entry.line(problem.column)}: " if entry else ""

    return [f"{place(problem)}{problem.message} {problem.fix}" for problem in problems]


def import_folder(
    folder: Folder,
    decide: Decide,
    *,
    author: object,
    renamed: Iterable[Renamed] = (),
    allow_errors: bool = False,
) -> list[Change]:
    """Returns what it changed. `decide` is called under the writers' lock, so it must not wait.

    The folder can be passed again only if `decide` raised.
    """
    with actions.action(f"Import {folder.label}", author=author, guarded=not allow_errors) as draft:
        for each in renamed:
            _rename(folder, *each)
        found = Differences(folder)
        if found.misfits and not allow_errors:
            raise UserError(as_lines(found.misfits))
        # A rename copies the files that are named after the key, which the folder may lack.
        copies = {change.key for change in draft.changes if not change.before}
        deletions = list(found.deletions())
        asked = [change for change in deletions if change.key not in copies]
        rest = found.kept() if asked and not decide(asked) else deletions
        folder.forget_rows()  # The check of a large import needs the memory.
        actions.apply([*found.changes, *found.files(), *rest])
        try:
            draft.refuse_if_broken()
            problems = list(holdings.objections(draft.changes))
        except Refused as refusal:
            problems = list(refusal.problems)
        if problems:
            raise UserError(as_lines(_located(problems, found.ids)))
    return draft.changes
