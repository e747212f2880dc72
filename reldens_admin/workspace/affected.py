"""Which rooms and tables a set of changes can affect."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from reldens_admin.engine.config import PLAYER_BODY, SEND_ALL, WORLD, ConfigRow
from reldens_admin.engine.files import MAPS
from reldens_admin.engine.game import Game
from reldens_admin.engine.rows import Item, Room, Stat
from reldens_admin.engine.world import MASKS, WALL_OPTIONS
from reldens_admin.workspace.changes import Change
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


def _sets_any(change: Change, *paths: str) -> bool:
    """Whether the change is to a setting at, above or below one of these paths."""
    rows = change.rows if change.table == ConfigRow.table else ()
    names = [f"{row['scope']}/{row['path']}/" for row in rows]
    return any(n.startswith(f"{p}/") or f"{p}/".startswith(n) for n in names for p in paths)


def can_break_any_room(change: Change) -> bool:
    return _sets_any(change, *_JUDGED)


def can_resize_any_room(change: Change) -> bool:
    return _sets_any(change, SEND_ALL) or reaches_every_room(change)


def reaches_every_room(change: Change) -> bool:
    """True for the settings that rooms read, and for files that any map might use or miss."""
    if change.table == ConfigRow.table:
        return _sets_any(change, WORLD, *_JUDGED)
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
    files = [change for change in changes if change.table == FILES]
    owning = {pk for table, pk in keys if table == Room.table}
    return owning | _rooms_using(files, game)


def tables_touched(changes: Sequence[Change]) -> set[str]:
    """The content tables for which `check_table` may now give another answer."""
    columns = defaultdict(set)
    for change in changes:
        columns[change.table].update(change.columns)
    return {
        table
        for table in content_tables()
        if (table in columns and json_fields(table))
        or any(
            link.column in columns.get(table, ())
            or link.target_column in columns.get(link.target.table, ())
            for link in checked_links(table)
        )
    }
