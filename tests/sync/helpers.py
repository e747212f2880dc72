"""Comparing the workspace with a real database, and editing both."""

import io
import shutil

from django.core.management import call_command

from objects.models import Animation, Asset, GameObject, Respawn
from players.models import PlayerMove, PlayerState
from reldens_admin.sync import releases, sources
from reldens_admin.sync.export import pending_sql
from reldens_admin.workspace import storage
from reldens_admin.workspace.actions import action
from reldens_admin.workspace.fields import Spelt
from reldens_admin.workspace.tables import content_tables
from rooms.models import Room
from tests.support.games import edit, quiet, shared

AWKWARD = "it's \"so\" \\ odd; -- /* \\' \r\n\t\x1a 😀 é %s "
NEW_NPC = """
    INSERT INTO objects (id, room_id, layer_name, tile_index, object_class_key, client_key)
    VALUES (90, {room}, 'forest-collisions', 7, 'hermit', 'hermit');
    INSERT INTO objects_assets VALUES (90, 90, 'spritesheet', 'hermit', 'hermit.png', NULL);
"""
THEIR_OBJECT = """
    INSERT INTO objects (room_id, layer_name, object_class_key, client_key)
    VALUES (5, 'ground', 'theirs', 'theirs')
"""


def editing():
    return action("Test", author="test", guarded=False)


def _comparable(table, found):
    """Settings lose their ids, which differ between installs, and keep their order."""
    return [row[1:] if table == "config" else row for row in found]


def in_workspace():
    return {
        table: _comparable(table, model.objects.order_by("pk").values_list())
        for table, model in content_tables().items()
    }


def in_game(database):
    result = {}
    for table, model in content_tables().items():
        columns = ", ".join(
            f"CAST(`{column}` AS CHAR)" if isinstance(field, Spelt) else f"`{column}`"
            for column, field in model.columns().items()
        )
        own = "WHERE scope != 'reldens-admin'" if table == "config" else ""
        query = f"SELECT {columns} FROM {table} {own} ORDER BY `{model._meta.pk.column}`"
        result[table] = _comparable(table, database.query(query))
    return result


def unordered(tables):
    """Settings that trade paths, or come back as they were, do not take their places along."""
    return {table: set(found) for table, found in tables.items()}


def everything(database):
    """Every table's rows, with their ids and timestamps."""
    tables = [name for (name,) in database.query("SHOW TABLES")]
    return {table: database.query(f"SELECT * FROM {table} ORDER BY 1") for table in tables}


def assert_stops(database, complaint, *options):
    before = everything(database)
    result = database.run(pending_sql(), *options)
    assert complaint in result.stderr.decode(), result.stderr.decode()[-200:]
    assert options or result.returncode == 1
    assert everything(database) == before


def read_dump(database):
    return sources.read_sql([("dump.sql", io.BytesIO(database.dump()))], quiet)


def pull_from(database, *options):
    """The pull command. Returns what it said."""
    said = io.StringIO()
    call_command("pull", database.url, *options, stderr=said)
    return said.getvalue()


def publish():
    said = io.StringIO()
    call_command("publish", "--yes", stderr=said)
    return said.getvalue()


def release(name="A release"):
    return releases.cut(name, author="test")


def retitle(pk, title):
    return edit(GameObject.objects.get(pk=pk), title=title)


def make_project(folder, database, theme="mine"):
    """A game's project folder, with the sample's assets."""
    login = database.login | {"name": database.name}
    folder.mkdir()
    lines = [f'RELDENS_DB_{name.upper()}="{value}"' for name, value in login.items()]
    (folder / ".env").write_text("\ufeff" + "\r\n".join(lines))
    (folder / "index.js").write_text(
        f"// projectThemeName: 'old',\nnew ServerManager({{projectThemeName: '{theme}'}});"
    )
    for assets in (f"theme/{theme}/assets", "dist/assets"):
        shutil.copytree(shared("sample/assets"), folder / assets, copy_function=shutil.copyfile)
    return folder


def save_file(path, content):
    with editing():
        return storage.save_file(path, content)


def delete(row):
    with editing():
        row.delete()


def add_room(name="cave"):
    with editing():
        return Room.objects.create(
            name=name, title="Cave", map_filename="reldens-town.json", scene_images="tiles.png"
        )


def add_enemy(key="wolf", room_id=5):
    with editing():
        enemy = GameObject.objects.create(
            room_id=room_id,
            layer_name="respawn-area-wolves",
            class_type_id=7,
            object_class_key=key,
            client_key=key,
        )
        Asset.objects.create(object=enemy, asset_key=key, asset_file="wolf.png")
        Respawn.objects.create(object=enemy, layer=enemy.layer_name, instances_limit=2)
        Animation.objects.create(
            object=enemy, animationKey=f"{enemy.layer_name}_{enemy.pk}_up", animationData="{}"
        )
    return enemy


def move_player(room_id=2, x=64, y=96):
    saved = PlayerState.objects.get()
    with editing():
        return PlayerMove.objects.create(
            player_id=saved.player_id,
            room_id=room_id,
            x=x,
            y=y,
            dir="up",
            from_room_id=saved.room_id,
            from_x=saved.x,
            from_y=saved.y,
        )


def swap_tiles(first, second):
    first, second = GameObject.objects.get(pk=first), GameObject.objects.get(pk=second)
    with editing():
        first.tile_index, second.tile_index = second.tile_index, first.tile_index
        first.save()
        second.save()
