"""Which rooms a set of changes can affect."""

from collections.abc import Sequence
from typing import Any

from reldens_admin.engine.config import PLAYER_BODY, SEND_ALL, WORLD, ConfigRow
from reldens_admin.engine.files import MAPS
from reldens_admin.engine.game import Game
from reldens_admin.engine.rows import Room
from reldens_admin.engine.world import MASKS, WALL_OPTIONS
from reldens_admin.workspace.changes import Change
from reldens_admin.workspace.loader import FILES, OBJECTS
from reldens_admin.workspace.tables import all_tables, parent_of
from reldens_admin.workspace.usage import file_users, rooms_using

#: The settings that rules about a room read.
_JUDGED = (PLAYER_BODY, *(f"{WORLD}/{key}" for key in (MASKS, *WALL_OPTIONS)))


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


def _neighbours(room_ids: set[int], game: Game) -> set[int]:
    return {
        room.id
        for room in (game.rooms.values() if room_ids else ())
        if any(point.next_room_id in room_ids for point in room.change_points)
        or any(point.from_room_id in room_ids for point in room.return_points)
    }


def _rooms_using(files: Sequence[Change], game: Game) -> set[int]:
    """A new file can break no room that does not name it, which saves reading every map."""
    users = file_users(game) if files else {}
    named = {pk for c in files for row in c.rows for pk in users.get(row["path"].lower(), ())}
    old = [change.before["path"] for change in files if change.before]
    return named | {room.id for room in rooms_using(old, game)}


def rooms_touched(changes: Sequence[Change], game: Game) -> set[int]:
    """The rooms that own or name the changed rows. See also `reaches_every_room`."""
    room_ids: set[int] = set()
    object_ids: set[int] = set()
    renamed, files = set(), []
    for change in changes:
        if change.table == Room.table:
            room_ids.add(change.row_id)
            if "name" in change.columns:
                renamed.add(change.row_id)
        elif change.table == FILES:
            files.append(change)
        elif parent := parent_of(change.table):
            owners = object_ids if parent.related_model is all_tables()[OBJECTS] else room_ids
            owners.update(row[str(parent.column)] for row in change.rows)
    if object_ids:
        objects: Any = all_tables()[OBJECTS]._base_manager.filter(pk__in=object_ids)
        room_ids.update(objects.values_list("room_id", flat=True))
    room_ids |= _neighbours(renamed, game) | _rooms_using(files, game)
    return {pk for pk in room_ids if pk is not None}
