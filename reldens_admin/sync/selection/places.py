"""What no link declares: a tile or a position means something only on its room's map."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from reldens_admin.engine.config import INITIAL_STATE, ConfigRow
from reldens_admin.engine.files import map_path
from reldens_admin.engine.game import Game
from reldens_admin.engine.maps import TiledMap
from reldens_admin.sync import rows
from reldens_admin.sync.dependencies import Need, Why, files_used
from reldens_admin.workspace import loader
from reldens_admin.workspace.changes import Change
from reldens_admin.workspace.graph import links_from, row_links
from reldens_admin.workspace.loader import FILES
from rooms.models import Room

_PLACE_COLUMNS = {"layer_name", "tile_index", "x", "y"}


def _is_start(change: Change) -> bool:
    found = change.rows if change.table == ConfigRow.table else ()
    return any(f"{row['scope']}/{row['path']}/".startswith(f"{INITIAL_STATE}/") for row in found)


def _placed(changes: Sequence[Change], game: Game) -> dict[int, list[Change]]:
    """By a room's id, the changes that put something at a place in it."""
    placed = defaultdict(list)
    ids = {room.name: room.id for room in game.rooms.values()}
    for change in changes:
        row, columns = change.after or {}, set(change.columns)
        if "room_id" in row and _PLACE_COLUMNS & (set(row) if "room_id" in columns else columns):
            placed[row["room_id"]].append(change)
        if game.starting_room and _is_start(change):
            placed[game.starting_room.id].append(change)
        # A teleport's text names rooms, each with the position to arrive at.
        for link in row_links(links_from(change.table)) if "room_id" in row else ():
            if link.target is Room and not link.is_by_id and link.column in columns:
                for name in filter(ids.__contains__, link.values(row)):
                    placed[ids[name]].append(change)
    return placed


def _grid(game: Game, room_id: int) -> tuple[int, ...] | None:
    tiled = game.files.map(game.rooms[room_id].map_filename)
    if not isinstance(tiled, TiledMap):
        return None
    return tiled.width, tiled.height, tiled.tile_width, tiled.tile_height


def _on_maps(changes: Sequence[Change], old: Game, new: Game) -> Iterator[Need]:
    known, placed = rows.by_key(changes), _placed(changes, new)
    files = {c.after["path"].lower(): c for c in changes if c.table == FILES and c.after}
    for pk in (room.id for room in new.rooms.values() if room.id in old.rooms):
        room, own = new.rooms[pk], known.get((Room.table, pk))
        file = files.get(map_path(room.map_filename).lower())
        new_map = own if room.map_filename != old.rooms[pk].map_filename else file
        if new_map is None:
            continue
        names = {"map_filename": room.map_filename, "scene_images": room.scene_images}
        for path in sorted(files.keys() & files_used(Room.table, names)):
            yield Need(new_map, files[path], Why.IS_USED)
        if own and "scene_images" in own.columns:
            yield from (Need(new_map, own, Why.IS_USED), Need(own, new_map, Why.IS_USED))
        is_resized = bool(placed[pk]) and _grid(old, pk) != _grid(new, pk)
        for change in placed[pk]:
            yield Need(change, new_map, Why.IS_STOOD_ON)
            if is_resized and change.before:
                yield Need(new_map, change, Why.KEEPS_PLACE)


def needs(changes: Sequence[Change]) -> Iterator[Need]:
    old, new = loader.load_game(rows.undone(changes)), loader.load_game()
    yield from _on_maps(changes, old, new)
    if len({game.starting_room and game.starting_room.id for game in (old, new)}) > 1:
        start = list(filter(_is_start, changes))
        yield from (Need(one, other, Why.IS_SAME_START) for one in start for other in start)
