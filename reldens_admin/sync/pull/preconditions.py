"""Whether a copy of a game can be merged with what the workspace holds."""

from collections.abc import Iterable

from django.utils.text import get_text_list

from reldens_admin.engine.files import MAPS, SPRITES
from reldens_admin.panel.wording import counted
from reldens_admin.sync import baseline, pending, rows
from reldens_admin.sync.models import Release
from reldens_admin.sync.rows import ROOMS
from reldens_admin.sync.sources import GameCopy
from reldens_admin.workspace.errors import UserError
from reldens_admin.workspace.keys import key_columns
from reldens_admin.workspace.loader import FILES, OBJECTS
from reldens_admin.workspace.models import Action, GameFile, Workspace


class WouldDiscard(UserError):
    """The pull would replace the game, or most of it."""

    def __init__(self, reason: str) -> None:
        self.reason = reason
        super().__init__(f"{reason} If that is meant, make a backup, then pull with --discard.")


def _names(copy: GameCopy, table: str) -> tuple[set[str], set[str]]:
    """The keys that a table's rows have in the baseline, and in the copy."""
    (column,) = key_columns(table)
    place = rows.columns_of(table).index(column)
    seen = baseline.twins()[table]._base_manager.values_list(column, flat=True)
    return set(seen), {values[place] for values in copy.tables.get(table, ())}


def is_same_game(copy: GameCopy) -> bool:
    """False only leads to a question, so it may go by whether most rooms and objects are shared."""
    if Release.objects.recorded().filter(uid__in=list(copy.records or ())).exists():
        return True
    pairs = [_names(copy, table) for table in (ROOMS, OBJECTS)]
    ours, theirs = (sum(len(pair[side]) for pair in pairs) for side in (0, 1))
    return 2 * sum(len(seen & found) for seen, found in pairs) >= min(ours, theirs)


def _losses(*, history: bool) -> str:
    counts = {
        "unpublished change": len(pending.unpublished()),
        "waiting release": Release.objects.waiting().count(),
        "action": Action.objects.count() if history else 0,
    }
    lost = [
        counted(count, noun) + " of the history" * (noun == "action")
        for noun, count in counts.items()
        if count
    ]
    return f" The workspace would lose {get_text_list([*lost], 'and')}." if lost else ""


def refuse_another_game(workspace: Workspace, copy: GameCopy) -> None:
    """Only an empty workspace, or a demo that nobody has touched, is replaced with no question."""
    if workspace.is_empty:
        return
    losses = _losses(history=True)
    if not workspace.is_demo:
        raise WouldDiscard(
            f"{copy.label} is a different game from {workspace.source}: its rooms and objects "
            f"have other names, so it would replace that one whole.{losses}"
        )
    if losses:
        raise WouldDiscard(f"This pull replaces the demo game.{losses}")


def refuse_large_removals(copy: GameCopy, lacking: Iterable[Release]) -> None:
    """A copy that lacks most rooms, maps or sprites is more likely a part than the whole."""
    paths = {row["path"] for row in baseline.rows_of(FILES)}
    paths.intersection_update(GameFile.objects.values_list("path", flat=True))
    copied = {row["path"] for row in copy.files or ()}
    groups = {"rooms": _names(copy, ROOMS)} if ROOMS in copy.tables else {}
    for noun, folder in {"maps and tilesets": MAPS, "sprites": SPRITES}.items():
        if folder not in copy.omitted_folders:
            groups[noun] = {path for path in paths if path.startswith(folder)}, copied
    # What the copy's missing releases add stays.
    added = [c.after for r in lacking for c in r.changes if c.after and c.table in (ROOMS, FILES)]
    staying = {row.get("path") or row["name"] for row in added}
    for noun, (seen, found) in groups.items():
        if 2 * (gone := len(seen - found - staying)) > len(seen):
            raise WouldDiscard(
                f"This pull would remove {gone:,} of the game's {len(seen):,} {noun}, which "
                f"{copy.label} lacks.{_losses(history=False)}"
            )


def refuse_stale(copy: GameCopy) -> None:
    since = Release.objects.exclude(published_by="")
    if copy.read_at and since.filter(applied_at__gt=copy.read_at).exists():
        raise UserError("Somebody has published since the game was read. Pull again.")
