"""The workspace as plain data for the engine: as it is, or as it would be after some changes."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import fields
from functools import cache, lru_cache
from operator import itemgetter
from typing import Any

from django.conf import settings
from django.db import connection
from django.db.models import Q
from django.utils.module_loading import import_string

from reldens_admin.engine import rows
from reldens_admin.engine.config import ConfigRow
from reldens_admin.engine.files import File, Files
from reldens_admin.engine.game import Game, Scene
from reldens_admin.engine.payload import Processor
from reldens_admin.engine.plugin import Classes, Plugin
from reldens_admin.engine.versions import ClassType, Version
from reldens_admin.workspace import storage
from reldens_admin.workspace.changes import Change, Row
from reldens_admin.workspace.errors import UserError
from reldens_admin.workspace.models import GameFile, Workspace
from reldens_admin.workspace.ownership import parent_of
from reldens_admin.workspace.source import StoredRows
from reldens_admin.workspace.tables import all_tables, batched

Tables = dict[str, dict[int, Row]]

OBJECTS = rows.GameObject.table
FILES = GameFile.table
#: The tables of a `Game`, which each process keeps in memory. Of objects, only the teleports.
OUTLINE = (
    ConfigRow.table,
    rows.Room.table,
    rows.ChangePoint.table,
    rows.ReturnPoint.table,
    FILES,
    OBJECTS,
)
#: The parts of an object that the engine reads, by their attribute.
PARTS: dict[str, Any] = {
    "assets": rows.Asset,
    "animations": rows.Animation,
    "respawns": rows.Respawn,
    "stats": rows.ObjectStat,
    "stock": rows.StockItem,
    "prices": rows.Price,
    "sale_rewards": rows.SaleReward,
    "rewards": rows.Reward,
}
#: The keys that a scene holds, by their attribute: their table, and the part that names them.
_KEYS = {
    "stat_keys": (rows.Stat.table, rows.ObjectStat.table, "stat_id"),
    "item_keys": (rows.Item.table, rows.StockItem.table, "item_id"),
}
SCENE_TABLES = {rows.Room.table, OBJECTS, *(part.table for part in PARTS.values())}
_ROOMS_AT_ONCE = 25


def in_outline(change: Change) -> bool:
    if change.table == OBJECTS:
        return any(row["class_type"] == ClassType.TELEPORT for row in change.rows)
    return change.table in OUTLINE


@cache
def _picker(cls: Any, table: str) -> Callable[[Row], tuple[Any, ...]]:
    return itemgetter(*(f.name for f in fields(cls) if f.name in all_tables()[table].columns()))


def _build(cls: Any, table: str, tables: Tables, *extra: Any) -> list[Any]:
    pick = _picker(cls, table)
    return [cls(*pick(row), *extra) for row in tables[table].values()]


def _overlay(tables: Tables, changes: Sequence[Change]) -> Tables:
    result = dict(tables)
    for table in {change.table for change in changes} & tables.keys():
        merged = tables[table] | {c.row_id: c.after for c in changes if c.table == table}
        result[table] = {pk: row for pk, row in sorted(merged.items()) if row is not None}
    return result


def _game(tables: Tables, version: Version, plugin: Plugin, classes: Classes) -> Game:
    rooms = {room.id: room for room in _build(rows.Room, rows.Room.table, tables)}
    for cls, attribute in (
        (rows.ChangePoint, "change_points"),
        (rows.ReturnPoint, "return_points"),
    ):
        for point in _build(cls, cls.table, tables):
            if point.room_id in rooms:
                getattr(rooms[point.room_id], attribute).append(point)
    objects = _build(rows.GameObject, OBJECTS, tables, version)
    return Game(
        version=version,
        config_rows=_build(ConfigRow, ConfigRow.table, tables),
        rooms=rooms,
        files=Files({file.path: file for file in _build(File, FILES, tables)}, storage.load_map),
        teleports=[obj for obj in objects if obj.class_type == ClassType.TELEPORT],
        state_buffer_kb=settings.STATE_BUFFER_KB,
        plugin=plugin,
        plugin_classes=classes,
    )


@lru_cache(maxsize=4 * len(OUTLINE))
def _outline_table(table: str, stamp: str) -> dict[int, Row]:
    only = {"class_type": ClassType.TELEPORT} if table == OBJECTS else {}
    return all_tables()[table].rows(**only)


def _outline(stamps: tuple[str, ...]) -> Tables:
    return {
        table: _outline_table(table, stamp) for table, stamp in zip(OUTLINE, stamps, strict=True)
    }


@lru_cache(maxsize=4)
def _stored_game(
    stamps: tuple[str, ...], version: Version, plugin: Plugin, classes: Classes
) -> Game:
    return _game(_outline(stamps), version, plugin, classes)


def load_game(changes: Sequence[Change] = (), workspace: Workspace | None = None) -> Game:
    """The game in outline. It is shared between requests, so never change it in place."""
    workspace = workspace or Workspace.load()
    stamps = tuple(map(workspace.stamp, OUTLINE))
    changes = [change for change in changes if in_outline(change)]
    tables = _outline(stamps) if changes else {}
    if any(tables[change.table].get(change.row_id) != change.after for change in changes):
        return _game(
            _overlay(tables, changes), workspace.version, workspace.plugin, workspace.classes
        )
    return _stored_game(stamps, workspace.version, workspace.plugin, workspace.classes)


@cache
def _parts_sql(table: str) -> str:
    """Plain SQL, since building these with the ORM takes longer than running them."""
    quote, model = connection.ops.quote_name, all_tables()[table]
    parent: Any = parent_of(table)
    columns, pk = ", ".join(map(quote, model.columns())), quote(str(model._meta.pk.column))
    owned = f"{quote(parent.column)} IN ({{owners}})"
    return f"SELECT {columns} FROM {quote(table)} WHERE {owned} ORDER BY {pk}"


def _contents(room_ids: Collection[int], changes: Sequence[Change]) -> Tables:
    objects = all_tables()[OBJECTS]
    # A change may move an object into these rooms, and its parts come with it.
    arriving = [
        change.row_id
        for change in changes
        if change.table == OBJECTS and any(row["room_id"] in room_ids for row in change.rows)
    ]
    wanted = objects._base_manager.filter(Q(room_id__in=room_ids) | Q(pk__in=arriving)).values("pk")
    owners, parameters = wanted.query.sql_with_params()
    tables = {OBJECTS: objects.rows(room_id__in=room_ids)}
    with connection.cursor() as cursor:
        for cls in PARTS.values():
            cursor.execute(_parts_sql(cls.table).format(owners=owners), parameters)
            tables[cls.table] = all_tables()[cls.table].by_id(cursor.fetchall())
    for table, part, column in _KEYS.values():
        changed = (row for change in changes if change.table == part for row in change.rows)
        ids = {row[column] for row in (*tables[part].values(), *changed)}
        tables[table] = {
            pk: {"key": key} for pk, key in StoredRows().rows(table, ["id", "key"], {"id": ids})
        }
    return tables


def _scenes(game: Game, room_ids: Collection[int], tables: Tables) -> dict[int, Scene]:
    objects = {obj.id: obj for obj in _build(rows.GameObject, OBJECTS, tables, game.version)}
    for attribute, cls in PARTS.items():
        for part in _build(cls, cls.table, tables):
            if part.object_id in objects:
                getattr(objects[part.object_id], attribute).append(part)
    by_room = defaultdict(list)
    for obj in objects.values():
        by_room[obj.room_id].append(obj)
    keys: dict[str, dict[int | None, str]] = {
        attribute: {pk: row["key"] for pk, row in tables[table].items()}
        for attribute, (table, *_) in _KEYS.items()
    }
    return {
        pk: game.scene(game.rooms[pk], by_room[pk], **keys) for pk in room_ids if pk in game.rooms
    }


def batches(room_ids: Collection[int]) -> Iterator[Sequence[int]]:
    return batched(sorted(room_ids), _ROOMS_AT_ONCE)


def load_scenes(
    game: Game, room_ids: Collection[int], changes: Sequence[Change] = ()
) -> Iterator[Scene]:
    """These rooms in full, a few at a time. Pass the changes that `game` was loaded with."""
    for batch in batches([pk for pk in room_ids if pk in game.rooms]):
        yield from _scenes(game, batch, _overlay(_contents(batch, changes), changes)).values()


def load_scene(room_id: int, changes: Sequence[Change] = ()) -> Scene | None:
    return next(load_scenes(load_game(changes), [room_id], changes), None)


def _with_own_changes(
    room_batches: list[Sequence[int]], changes: Sequence[Change]
) -> Iterator[tuple[Sequence[int], Sequence[Change]]]:
    """Each batch without the changes to other rooms' objects, which would cost time in each."""
    if len(room_batches) < 2:
        yield from ((batch, changes) for batch in room_batches)
        return
    owners: dict[str, Any] = {part.table: parent_of(part.table) for part in PARTS.values()}
    columns = {OBJECTS: "id"} | {table: field.column for table, field in owners.items()}
    by_object, by_room = defaultdict(list), defaultdict(set)
    for change in (change for change in changes if change.table in columns):
        for pk in {row[columns[change.table]] for row in change.rows}:
            by_object[pk].append(change)
        for row in change.rows if change.table == OBJECTS else ():
            by_room[row["room_id"]].add(change.row_id)
    for ids in batched(list(by_object)):
        stored: Any = all_tables()[OBJECTS]._base_manager.filter(pk__in=ids)
        for pk, room_id in stored.values_list("pk", "room_id"):
            by_room[room_id].add(pk)
    general = [change for change in changes if change.table not in columns]
    for batch in room_batches:
        own = (change for room in batch for pk in by_room[room] for change in by_object[pk])
        yield batch, [*general, *own]


def load_scene_pairs(
    before: Game, after: Game, room_ids: Collection[int], changes: Sequence[Change]
) -> Iterator[tuple[Scene | None, Scene | None]]:
    """Each room without and with the changes, whether or not they have been saved."""
    for batch, own in _with_own_changes(list(batches(room_ids)), changes):
        tables = _contents(batch, own)
        old = _scenes(before, batch, _overlay(tables, [change.reversed() for change in own]))
        new = _scenes(after, batch, _overlay(tables, own))
        yield from ((old.get(pk), new.get(pk)) for pk in batch if pk in old or pk in new)


def processor() -> Processor | None:
    """The stand-in for the game's `sceneDataProcessor`, if a setting names one."""
    if not (name := settings.SCENE_DATA_PROCESSOR):
        return None
    try:
        found = import_string(name)
    except ImportError as error:
        raise UserError(f"Cannot import the scene data processor {name}: {error}.") from None
    return found() if isinstance(found, type) else found  # type: ignore[no-any-return]
