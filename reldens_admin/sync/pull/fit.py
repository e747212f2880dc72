"""Whether a copy of a game can be merged with what the workspace holds."""

from collections.abc import Sequence

from players.models import PlayerMove
from reldens_admin.panel.templatetags.panel import counted
from reldens_admin.sync import baseline, rows
from reldens_admin.sync.models import Release
from reldens_admin.sync.pull.clashes import WouldDiscard
from reldens_admin.sync.rows import PLAYERS, ROOMS, STATES
from reldens_admin.sync.sources import GameCopy
from reldens_admin.workspace import tables
from reldens_admin.workspace.changes import Change
from reldens_admin.workspace.errors import UserError
from reldens_admin.workspace.models import Workspace
from reldens_admin.workspace.snapshot import FILES, OBJECTS


def is_same_game(copy: GameCopy, edits: Sequence[Change]) -> bool:
    """True if most rooms and objects have the names that their ids had."""
    shared = ours = theirs = 0
    for table in (ROOMS, OBJECTS):
        model, (column,) = tables.content_tables()[table], rows.natural_key(table)
        names = dict(model._base_manager.values_list("pk", column))
        names |= {c.row_id: c.before and c.before[column] for c in edits if c.table == table}
        pk, name = rows.id_place(table), rows.columns_of(table).index(column)
        found = copy.tables.get(table, ())
        shared += sum(names.get(values[pk]) == values[name] for values in found)
        ours, theirs = ours + sum(map(bool, names.values())), theirs + len(found)
    return 2 * shared >= min(ours, theirs)


def refuse_to_lose_work(workspace: Workspace, copy: GameCopy, edits: Sequence[Change]) -> None:
    if count := len(edits) + PlayerMove.objects.count():
        changes = counted(count, "change")
        raise WouldDiscard(
            f"This pull replaces the demo game, which has {changes} of yours."
            if workspace.is_demo
            else f"{copy.label} is a different game from {workspace.source}: its rooms and objects "
            f"have other names or ids. The workspace has {changes} that cannot be merged into it."
        )


def left_out(copy: GameCopy) -> list[str]:
    """The tables that had rows in the game, and that the files do not even mention."""
    known = {**tables.mirror_tables(), **baseline.twins()}
    omitted = sorted(known.keys() - copy.tables.keys() - {FILES})
    return [table for table in omitted if known[table]._base_manager.exists()]


def refuse_to_guess(copy: GameCopy, omitted: Sequence[str], edits: Sequence[Change]) -> None:
    """A merge would take the rows that the files leave out for rows that the game has deleted."""
    edited = {change.table for change in edits}
    edited.update((PLAYERS, STATES) if PlayerMove.objects.exists() else ())
    if needed := [table for table in omitted if table in edited]:
        raise WouldDiscard(
            f"{copy.label} is only a part of the game: it leaves out {', '.join(needed)}, "
            "so the workspace's changes cannot be merged into it."
        )


def refuse_stale(copy: GameCopy) -> None:
    since = Release.objects.exclude(published_by="")
    if copy.read_at and since.filter(applied_at__gt=copy.read_at).exists():
        raise UserError("Somebody has published since the game was read. Pull again.")
