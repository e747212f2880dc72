"""Which rooms and tables a set of changes can affect."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from reldens_admin.engine.config import COMPACT, PLAYER_BODY, SEND_ALL, WORLD, ConfigRow
from reldens_admin.engine.files import MAPS, SPRITES
from reldens_admin.engine.game import Game
from reldens_admin.engine.rows import Item, Room, Stat
from reldens_admin.engine.world import MASKS, WALL_OPTIONS
from reldens_admin.workspace.changes import Change
from reldens_admin.workspace.dangling import lost_values
from reldens_admin.workspace.graph import links_to, row_links
from reldens_admin.workspace.loader import FILES
from reldens_admin.workspace.ownership import Owners, parent_of
from reldens_admin.workspace.table_checks import checked_links, json_fields
from reldens_admin.workspace.tables import content_tables
from reldens_admin.workspace.usage import rooms_by_file, rooms_using

#: The settings that rules about a room read.
_JUDGED = (PLAYER_BODY, *(f"{WORLD}/{key}" for key in (MASKS, *WALL_OPTIONS)))


#: A room's problems speak of other rooms, of items and of stats by these columns.
_NAMES_IN_SCENES = {Room.table: "name", Item.table: "key", Stat.table: "key"}


def sets_any(change: Change, *paths: str) -> bool:
    """Whether the change is to a setting at, above or below one of these paths."""
    rows = change.rows if change.table == ConfigRow.table else ()
    names = [f"{row['scope']}/{row['path']}/" for row in rows]
    return any(n.startswith(f"{p}/") or f"{p}/".startswith(n) for n in names for p in paths)


def is_other_file(change: Change) -> bool:
    """True for a file that no room looks for, such as an icon or a sound."""
    paths = (row["path"].lower() for row in change.rows)
    return change.table == FILES and not any(path.startswith((MAPS, SPRITES)) for path in paths)


def can_break_any_room(change: Change) -> bool:
    return sets_any(change, *_JUDGED)


def can_resize_any_room(change: Change) -> bool:
    return sets_any(change, SEND_ALL) or reaches_every_room(change)


def reaches_every_room(change: Change) -> bool:
    """True for the settings that rooms read, and for files that any map might use or miss."""
    if change.table == ConfigRow.table:
        return sets_any(change, WORLD, COMPACT, *_JUDGED)
    if change.table == FILES:
        paths = [row["path"] for row in change.rows if row["path"].startswith(MAPS)]
        replaces_a_map = "path" not in change.columns and all(p.endswith(".json") for p in paths)
        return bool(paths) and not replaces_a_map
    return False


def _rows_naming_renamed(changes: Sequence[Change]) -> Iterator[Change]:
    """The rows of scenes that hold the id of a row whose name has come, gone or changed."""
    for table, column in _NAMES_IN_SCENES.items():
        ids = [c.row_id for c in changes if c.table == table and column in c.columns]
        for link in row_links(links_to(table)) if ids else ():
            source = link.source.table
            if link.is_by_id and parent_of(source) not in (None, link.field):
                yield from (
                    Change(source, pk, row, row) for pk, row in link.rows_naming(ids).items()
                )


def _rooms_using(files: Sequence[Change], game: Game) -> set[int]:
    """A new file can break no room that does not name it, which saves reading every map."""
    users = rooms_by_file(game) if files else {}
    named = {pk for c in files for row in c.rows for pk in users.get(row["path"].lower(), ())}
    old = [change.before["path"] for change in files if change.before]
    return named | {room.id for room in rooms_using(old, game)}


def rooms_touched(changes: Sequence[Change], game: Game) -> set[int]:
    """The rooms that own or name the changed rows. See also `reaches_every_room`."""
    changes = [*_rows_naming_renamed(changes), *changes]
    owners = Owners(changes)
    keys = {change.key for change in changes}
    keys.update(key for c in changes for row in c.rows for key in owners.above(c.table, row))
    files = [change for change in changes if change.table == FILES and not is_other_file(change)]
    owning = {pk for table, pk in keys if table == Room.table}
    return owning | _rooms_using(files, game)


@dataclass
class TableReach:
    """The rows of a content table for which `check_table` may now give another answer."""

    ids: set[int] = field(default_factory=set)
    #: Rows have come that its links can name, so any row that had a problem may be cured.
    has_new_targets: bool = False
    #: A table that it links to has its first rows or has lost its last, so every row is in doubt.
    is_whole: bool = False


def tables_touched(changes: Sequence[Change]) -> dict[str, TableReach]:
    by_table = defaultdict(list)
    for change in changes:
        by_table[change.table].append(change)
    found: dict[str, TableReach] = defaultdict(TableReach)
    for table in content_tables():
        own = by_table[table]
        if own and json_fields(table):
            found[table].ids.update(change.row_id for change in own)
        for link in checked_links(table):
            # A link inside text may depend on the row's other columns.
            if ids := [
                c.row_id for c in own if link.column in c.columns or not link.is_foreign_key
            ]:
                found[table].ids.update(ids)
            if theirs := [
                c for c in by_table[link.target.table] if link.target_column in c.columns
            ]:
                reach = found[table]
                reach.ids.update(link.ids_naming(lost_values(link, theirs)))
                reach.has_new_targets |= any(change.after for change in theirs)
                reach.is_whole |= not link.targets()[len(theirs) :].exists()
    return found
