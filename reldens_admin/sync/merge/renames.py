"""Whatever names a row by its key follows the key that the merge leaves it with."""

from collections import defaultdict
from typing import Any

from reldens_admin.sync import rows
from reldens_admin.sync.merge.outcome import Outcome
from reldens_admin.workspace.changes import Key, Row
from reldens_admin.workspace.graph import links_to, redirected, row_links
from reldens_admin.workspace.tables import content_tables

NewKeys = dict[tuple[str, str], dict[Any, Any]]


def _new_keys(outcome: Outcome, forms: dict[Key, Row]) -> NewKeys:
    """The keys that the merge gives rows, by the keys that they have in these forms."""
    found: NewKeys = defaultdict(dict)
    for key, form in forms.items():
        row = outcome.result.get(key, outcome.theirs.get(key))
        for column in rows.naming_columns(key[0]):
            if row and row[column] != form[column]:
                found[key[0], column][form[column]] = row[column]
    return found


def follow(outcome: Outcome) -> None:
    ours, theirs = _new_keys(outcome, outcome.ours), _new_keys(outcome, outcome.theirs)
    # What the patch wrote, where the game's key has won.
    for key, change in outcome.wanted.items() if ours else ():
        if change.after and (row := outcome.row(key)):
            followed = redirected(key[0], row, ours)
            written = (column for column in change.columns if row[column] == change.after[column])
            outcome.result[key] = row | {column: followed[column] for column in written}
    # What the game wrote, where the patch's key has won.
    for (table, column), new in theirs.items():
        for link in row_links(links_to(table)):
            if link.target_column == column and link.source.table in content_tables():
                for key, row, value in list(outcome.rows_naming(link, new)):
                    is_theirs = row[link.column] == outcome.theirs.get(key, {}).get(link.column)
                    if is_theirs and not outcome.still_names(key, link, value):
                        outcome.result[key] = row | {link.column: link.rewritten(row, new)}
