"""Two copies of the sample game whose ids differ, and what they hold as plain facts."""

import io
from dataclasses import dataclass
from pathlib import Path

from django.core.management import call_command
from django.db import connection

from items.models import Item
from objects.models import Animation, Asset, GameObject, Reward
from reldens_admin.workspace.models import GameFile
from tests.support.mysql import GameDatabase
from tests.sync.helpers import editing

LAYER = "house-collisions-over-player"
SPRITE = "people-b-x2.png"
FRAMES = '{"frameWidth":52,"frameHeight":71}'
START = "players/initialState/room_id"

_REFERRERS = """
    SELECT TABLE_NAME, COLUMN_NAME FROM information_schema.KEY_COLUMN_USAGE
    WHERE TABLE_SCHEMA = DATABASE() AND REFERENCED_TABLE_NAME = %s AND REFERENCED_COLUMN_NAME = 'id'
"""
_NPCS = """
    SELECT o.id, o.object_class_key, r.name, o.title, o.tile_index, i.{key}, d.drop_quantity,
        a.{animation}, s.asset_file
    FROM objects o JOIN rooms r ON r.id = o.room_id
    LEFT JOIN rewards d ON d.object_id = o.id LEFT JOIN items_item i ON i.id = d.item_id
    LEFT JOIN objects_animations a ON a.object_id = o.id
    LEFT JOIN objects_assets s ON s.object_id = o.id
    WHERE o.title IS NULL OR o.object_class_key LIKE 'twin%%'
"""


def run(*arguments):
    """A command. Returns what it wrote to standard output, or else what it said."""
    out, said = io.StringIO(), io.StringIO()
    call_command(*arguments, stdout=out, stderr=said)
    return out.getvalue() or said.getvalue()


def publish_to(name, *options):
    return run("publish", "--yes", "--to", name, *options)


def renumber(database, table, new_ids):
    """Give rows other ids, as a second install of the same content has."""
    cases = " ".join(f"WHEN {old} THEN {new}" for old, new in new_ids.items())
    database.query("SET foreign_key_checks = 0, unique_checks = 0")
    for name, column in [(table, "id"), *database.query(_REFERRERS, table)]:
        database.query(
            f"UPDATE {name} SET {column} = CASE {column} {cases} END + 5000 "
            f"WHERE {column} IN ({', '.join(map(str, new_ids))})"
        )
        database.query(f"UPDATE {name} SET {column} = {column} - 5000 WHERE {column} > 5000")
    database.query("SET foreign_key_checks = 1, unique_checks = 1")
    database.query(f"ALTER TABLE {table} AUTO_INCREMENT = 1")
    if table == "rooms":
        database.query(
            f"UPDATE config SET value = CASE value {cases} ELSE value END WHERE path = %s", START
        )


def add_npc(key, tile, item="coins", room=4):
    """They all look alike: only the key and the tile differ."""
    with editing():
        npc = GameObject.objects.create(
            room_id=room, layer_name=LAYER, tile_index=tile, class_type_id=3,
            object_class_key=key, client_key=key, title="Twin",
        )  # fmt: skip
        Asset.objects.create(object=npc, asset_key=key, asset_file=SPRITE, extra_params=FRAMES)
        Animation.objects.create(
            object=npc, animationKey=f"{LAYER}_{npc.pk}_up", animationData="{}"
        )
        Reward.objects.create(
            object=npc, item=Item.objects.get(key=item), drop_rate=100, drop_quantity=1
        )
    return npc


def _facts(query, quote, files):
    """By kind and id: the thing's key, and its fields."""
    found = {("file", pk): (path, {"content": content}) for pk, path, content in files}
    npcs = _NPCS.format(key=f"{quote}key{quote}", animation=f"{quote}animationKey{quote}")
    for pk, key, room, title, tile, drop, quantity, animation, sprite in query(npcs):
        if key.startswith("twin"):
            fields = {"room": room, "title": title, "tile": tile, "drop": drop, "sprite": sprite}
            walks = animation == f"{LAYER}_{pk}_up"
            assert ("npc", pk) not in found, f"{key} has a part twice"
            found["npc", pk] = key, fields | {"quantity": quantity, "walks": walks}
    rooms = {
        pk: (name, {"title": title})
        for pk, name, title in query("SELECT id, name, title FROM rooms")
    }
    found |= {("room", pk): room for pk, room in rooms.items()}
    settings = f"SELECT id, path, value FROM config WHERE path LIKE 'test/%%' OR path = '{START}'"
    for pk, path, value in query(settings):
        found["setting", pk] = path, {"value": rooms[int(value)][0] if path == START else value}
    return found


def by_key(facts):
    return {(kind, key): fields for (kind, _), (key, fields) in facts.items()}


def workspace_facts():
    def query(sql):
        with connection.cursor() as cursor:
            cursor.execute(sql, ())
            return cursor.fetchall()

    files = GameFile.objects.filter(path__contains="/test-")
    return _facts(query, '"', [(file.pk, file.path, file.blob.read_bytes()) for file in files])


@dataclass
class Game:
    name: str
    database: GameDatabase
    folder: Path

    @property
    def assets(self):
        return self.folder / "theme/mine/assets"

    def facts(self):
        paths = enumerate(self.assets.glob("*/*/test-*"))
        files = [
            (n, path.relative_to(self.assets).as_posix(), path.read_bytes()) for n, path in paths
        ]
        return by_key(_facts(lambda sql: self.database.query(sql.replace("%%", "%")), "`", files))

    def npc(self, key):
        return self.facts().get(("npc", key))

    def id_of(self, key):
        return self.database.query("SELECT id FROM objects WHERE object_class_key = %s", key)[0][0]

    def add_npc(self, key, tile):
        query = self.database.query
        query(
            "INSERT INTO objects (room_id, layer_name, tile_index, class_type, object_class_key, "
            "client_key, title, enabled) "
            "SELECT id, %s, %s, 3, %s, %s, 'Twin', 1 FROM rooms WHERE name = 'reldens-town'",
            *(LAYER, tile, key, key),
        )
        pk = self.id_of(key)
        query(
            "INSERT INTO objects_assets VALUES (NULL, %s, 'spritesheet', %s, %s, %s)",
            *(pk, key, SPRITE, FRAMES),
        )
        query(
            "INSERT INTO objects_animations (object_id, animationKey, animationData) "
            "VALUES (%s, %s, '{}')",
            *(pk, f"{LAYER}_{pk}_up"),
        )
        query(
            "INSERT INTO rewards (object_id, item_id, drop_rate, drop_quantity) "
            "SELECT %s, id, 100, 1 FROM items_item WHERE `key` = 'coins'",
            pk,
        )
        return pk

    def change_npc(self, key, **values):
        assignments = ", ".join(f"{column} = %s" for column in values)
        self.database.query(
            f"UPDATE objects SET {assignments} WHERE object_class_key = %s", *values.values(), key
        )

    def delete_npc(self, key):
        pk = self.id_of(key)
        for table in ("objects_assets", "objects_animations", "rewards"):
            self.database.query(f"DELETE FROM {table} WHERE object_id = %s", pk)
        self.database.query("DELETE FROM objects WHERE id = %s", pk)
