"""Checking a grid's edits against what is stored now, and writing them. It needs an open action."""

from collections.abc import Iterator

from reldens_admin.workspace import copies
from reldens_admin.workspace.actions import apply, current_draft
from reldens_admin.workspace.changes import Change
from reldens_admin.workspace.names import Keys
from reldens_admin.workspace.tables import content_tables, ids_by_table
from skills.grid.drawing import Grid
from skills.grid.editing import Editor
from skills.grid.edits import KEPT, SKILLS, Edits, Typed
from skills.grid.sheet import Sheet
from skills.models import ClassPath, Level, LevelSet


def catch_up(grid: Grid) -> Iterator[str]:
    """Say which typed cells somebody else has changed, and mark their new values as seen."""
    for number, cells in grid.edits.cells.items():
        for column, (seen, text) in cells.items():
            now = grid.stored.line(number).text(column)
            if now is not None and now not in (seen, text):
                cells[column] = Typed(now, text)
                how = f" from “{seen}” to “{now}”" * (column not in (KEPT, SKILLS))
                yield (
                    f"{grid.place(number, column)}: somebody changed this{how} while you were "
                    "editing. Your own changes are still here: check them, and save again."
                )


def save(player_class: ClassPath, edits: Edits) -> list[Change]:
    stored = Sheet.load(player_class.pk, player_class.levels_set_id)
    changes = Editor(stored, edits, current_draft().next_id).sheet.changes_from(stored)
    # One by one, so that their conditions and other classes' titles go along.
    for table, ids in ids_by_table(change.key for change in changes if change.after is None):
        content_tables()[table].objects.filter(pk__in=ids).delete()
    apply(change for change in changes if change.after)
    return changes


def free_set_key(player_class: ClassPath) -> str:
    taken = LevelSet.objects.exclude(key=None).values_list("key", flat=True)
    return Keys(map(str, taken)).claim(player_class.key)


def follow_set(player_class: ClassPath) -> None:
    """Move its titles and skills to the levels of its present set that have the same numbers."""
    ids = dict(Level.objects.filter(level_set=player_class.levels_set_id).values_list("key", "pk"))
    for rows in (player_class.titles, player_class.unlocks):
        for row in rows.select_related("level"):
            if row.level and row.level.key in ids:
                row.level_id = ids[row.level.key]
                row.save()


def duplicate(original: ClassPath) -> ClassPath:
    """A copy with levels of its own, so that tuning it leaves the original alone."""
    copy = ClassPath.objects.get(pk=copies.duplicate(original).pk)
    if original.levels_set:
        key = free_set_key(copy)
        levels = LevelSet.objects.get(pk=copies.duplicate(original.levels_set).pk)
        levels.key, levels.label = key, None
        levels.save()
        copy.levels_set = levels
        copy.save()
        follow_set(copy)
    return copy
