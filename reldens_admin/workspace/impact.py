"""Which rooms a set of changes can affect."""

from collections.abc import Sequence
from typing import Any

from reldens_admin.engine.config import WORLD, ConfigRow
from reldens_admin.engine.files import MAPS
from reldens_admin.engine.game import Game
from reldens_admin.engine.rows import Room
from reldens_admin.workspace.changes import Change
from reldens_admin.workspace.snapshot import FILES, OBJECTS
from reldens_admin.workspace.tables import all_tables, parent_of
from reldens_admin.workspace.usage import file_users


def reaches_every_room(change: Change) -> bool:
    """True for the world options, and for files that any map might use or miss."""
    if change.table == ConfigRow.table:
        return any(f"{row['scope']}/{row['path']}/".startswith(f"{WORLD}/") for row in change.rows)
    if change.table == FILES:
        paths = [row["path"] for row in change.rows if row["path"].startswith(MAPS)]
        replaces_a_map = "path" not in change.columns and all(p.endswith(".json") for p in paths)
        return bool(paths) and not replaces_a_map
    return False


def _neighbours(room_ids: set[int], game: Game) -> set[int]:
    return {
        room.id
        for room in (game.rooms.values() if room_ids else ())
        if any(point.next_room_id in room_ids for point in room.change_points)
        or any(point.from_room_id in room_ids for point in room.return_points)
    }


def _rooms_using(paths: set[str], game: Game) -> set[int]:
    users = file_users(game) if paths else {}
    return {pk for path in paths for pk in users.get(path.lower(), ())}


def rooms_touched(changes: Sequence[Change], game: Game) -> set[int]:
    """The rooms that own or name the changed rows. See also `reaches_every_room`."""
    room_ids: set[int] = set()
    object_ids: set[int] = set()
    renamed, paths = set(), set()
    for change in changes:
        if change.table == Room.table:
            room_ids.add(change.row_id)
            if "name" in change.columns:
                renamed.add(change.row_id)
        elif change.table == FILES:
            paths |= {row["path"] for row in change.rows}
        elif parent := parent_of(change.table):
            owners = object_ids if parent.related_model is all_tables()[OBJECTS] else room_ids
            owners.update(row[str(parent.column)] for row in change.rows)
    if object_ids:
        objects: Any = all_tables()[OBJECTS]._base_manager.filter(pk__in=object_ids)
        room_ids.update(objects.values_list("room_id", flat=True))
    room_ids |= _neighbours(renamed, game) | _rooms_using(paths, game)
    return {pk for pk in room_ids if pk is not None}
