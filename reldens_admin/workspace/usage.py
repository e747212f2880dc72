"""Which files the game's rows use."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import cache

from reldens_admin.engine.files import MAPS, PLAYER_SPRITE, SPRITES
from reldens_admin.engine.game import Game
from reldens_admin.engine.maps import TiledMap
from reldens_admin.engine.rows import Room
from reldens_admin.engine.tilesets import image_path
from reldens_admin.workspace.changes import Row
from reldens_admin.workspace.graph import links_from, links_to
from reldens_admin.workspace.links import Link, NamesFile, NeedsFile
from reldens_admin.workspace.models import GameFile, Workspace
from reldens_admin.workspace.ownership import family
from reldens_admin.workspace.tables import content_tables, unpulled_tables


@cache
def file_columns() -> list[NamesFile]:
    return [link for link in links_to(GameFile.table) if isinstance(link, NamesFile)]


@cache
def asset_folders() -> tuple[str, ...]:
    """The folders of the game's assets that the workspace holds."""
    return tuple(dict.fromkeys([MAPS, SPRITES, *(link.folder for link in file_columns())]))


def files_named(table: str, row: Row, columns: Collection[str]) -> list[str]:
    links = (link for link in links_from(table) if isinstance(link, NamesFile))
    return [path for link in links if link.column in columns for path in link.values(row)]


def _distinct(link: Link) -> Iterable[Row]:
    """Enough of the rows to name every file."""
    columns = [link.column, *link.also_reads]
    names = [link.source.columns()[column].attname for column in columns]
    found = link.source._base_manager.filter(link.only).order_by().values_list(*names).distinct()
    return (dict(zip(columns, values, strict=True)) for values in found)


def paths_in_use() -> set[str]:
    """Those that a row names or implies, in lower case."""
    links = links_to(GameFile.table)
    return {path.lower() for link in links for row in _distinct(link) for path in link.values(row)}


def rooms_by_file(game: Game) -> dict[str, set[int]]:
    """The ids of the rooms whose rows name each path, by the path in lower case."""
    users: defaultdict[str, set[int]] = defaultdict(set)
    for model, lookup in family(content_tables()[Room.table]).items():
        own = (link for link in file_columns() if link.source is model)
        for link in (link for link in own if not isinstance(link, NeedsFile)):
            rooms_by_value = defaultdict(set)
            for value, pk in model._base_manager.values_list(link.field.attname, lookup).distinct():
                if pk in game.rooms:
                    rooms_by_value[value].add(pk)
            for value, rooms in rooms_by_value.items():
                for path in link.values({link.column: value}):
                    users[path.lower()] |= rooms
    return dict(users)


def _tileset_paths(room: Room, game: Game) -> set[str]:
    tiled = game.files.map(room.map_filename)
    tilesets = tiled.tilesets if isinstance(tiled, TiledMap) else ()
    return {image_path(tileset.image or tileset.source or "").lower() for tileset in tilesets}


def rooms_using(paths: Collection[str], game: Game) -> list[Room]:
    """Slower than `rooms_by_file`, as it also asks each map for tilesets that its room omits."""
    lower, users = {path.lower() for path in paths}, rooms_by_file(game) if paths else {}
    named = {pk for path in lower for pk in users.get(path, ())}
    tilesets = {p for p in lower if p.startswith(MAPS) and not (p.endswith(".json") and p in users)}
    return [
        room
        for room in game.rooms.values()
        if room.id in named or (tilesets and tilesets & _tileset_paths(room, game))
    ]


def unused(paths: Iterable[str], game: Game) -> set[str]:
    """Those that no row, no map and no default of the engine names or implies.

    None is, while a table that could name one waits for a pull. Each step is dearer than the last.
    """
    if unpulled_tables(Workspace.load()) & {link.source.table for link in links_to(GameFile.table)}:
        return set()
    left = {path for path in paths if path != PLAYER_SPRITE}
    if left:
        named = paths_in_use()
        left = {path for path in left if path.lower() not in named}
    if any(path.startswith(MAPS) for path in left):
        tilesets = {path for room in game.rooms.values() for path in _tileset_paths(room, game)}
        left = {path for path in left if path.lower() not in tilesets}
    return left
