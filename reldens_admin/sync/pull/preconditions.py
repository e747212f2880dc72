"""Whether a copy of a game can be merged with what the workspace holds."""

from collections.abc import Sequence

from django.utils.text import get_text_list

from players.models import PlayerMove
from reldens_admin.engine.files import MAPS, SPRITES
from reldens_admin.panel.wording import counted
from reldens_admin.sync import baseline, rows
from reldens_admin.sync.models import Release
from reldens_admin.sync.pull.conflicts import WouldDiscard
from reldens_admin.sync.pull.incoming import Incoming
from reldens_admin.sync.rows import ROOMS
from reldens_admin.sync.sources import GameCopy
from reldens_admin.workspace import tables
from reldens_admin.workspace.changes import Change
from reldens_admin.workspace.errors import UserError
from reldens_admin.workspace.loader import FILES, OBJECTS
from reldens_admin.workspace.models import Action, Workspace


def is_same_game(copy: GameCopy, edits: Sequence[Change]) -> bool:
    """True if most rooms and objects have the names that their ids had."""
    shared = ours = theirs = 0
    for table in (ROOMS, OBJECTS):
        model, (column,) = tables.content_tables()[table], rows.identifying_columns(table)
        names = dict(model._base_manager.values_list("pk", column))
        names |= {c.row_id: c.before and c.before[column] for c in edits if c.table == table}
        pk, name = rows.id_place(table), rows.columns_of(table).index(column)
        found = copy.tables.get(table, ())
        shared += sum(names.get(values[pk]) == values[name] for values in found)
        ours, theirs = ours + sum(map(bool, names.values())), theirs + len(found)
    return 2 * shared >= min(ours, theirs)


def _losses(edits: Sequence[Change], *, history: bool) -> str:
    counts = {
        "unpublished change": len(edits) + PlayerMove.objects.count(),
        "waiting release": Release.objects.waiting().count(),
        "action": Action.objects.count() if history else 0,
    }
    lost = [
        counted(count, noun) + " of the history" * (noun == "action")
        for noun, count in counts.items()
        if count
    ]
    return f" The workspace would lose {get_text_list([*lost], 'and')}." if lost else ""


def refuse_another_game(workspace: Workspace, copy: GameCopy, edits: Sequence[Change]) -> None:
    """Only an empty workspace, or a demo that nobody has touched, is replaced with no question."""
    losses = _losses(edits, history=True)
    if workspace.is_demo and losses:
        raise WouldDiscard(f"This pull replaces the demo game.{losses}")
    if not (workspace.is_demo or workspace.is_empty):
        raise WouldDiscard(
            f"{copy.label} is a different game from {workspace.source}: its rooms and objects "
            f"have other names or ids, so it would replace that one whole.{losses}"
        )


def refuse_large_removals(incoming: Incoming, edits: Sequence[Change]) -> None:
    """A copy that lacks most rooms, maps or sprites is more likely a part than the whole."""
    files = baseline.rows_of(FILES)
    groups = {
        "rooms": (ROOMS, baseline.rows_of(ROOMS)),
        "maps and tilesets": (FILES, [row for row in files if row["path"].startswith(MAPS)]),
        "sprites": (FILES, [row for row in files if row["path"].startswith(SPRITES)]),
    }
    for noun, (table, known) in groups.items():
        gone = sum(row["id"] not in incoming.values[table] for row in known)
        if 2 * gone > len(known):
            raise WouldDiscard(
                f"This pull would remove {gone:,} of the game's {len(known):,} {noun}, which "
                f"{incoming.copy.label} lacks.{_losses(edits, history=False)}"
            )


def refuse_stale(copy: GameCopy) -> None:
    since = Release.objects.exclude(published_by="")
    if copy.read_at and since.filter(applied_at__gt=copy.read_at).exists():
        raise UserError("Somebody has published since the game was read. Pull again.")
