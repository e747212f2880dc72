"""Lantern Bay, the game that an empty workspace starts with."""

from reldens_admin.demo import basics, cast, classes, goods, skills
from reldens_admin.demo.rows import Rows
from reldens_admin.demo.world import World
from reldens_admin.engine.versions import V39_9
from reldens_admin.sync.pull import pull
from reldens_admin.sync.sources import GameCopy
from reldens_admin.workspace import storage


def build_demo() -> GameCopy:
    rows = Rows()
    world = World(rows)
    basics.add_lookups(rows)
    basics.add_config(rows, world)
    basics.add_players(rows, world)
    skills.add_stats(rows)
    classes.add_classes(rows)
    goods.add_items(rows)
    goods.add_music(rows, world.town.room)
    cast.add_objects(rows, world)
    files = [storage.store(path, content) for path, content in sorted(rows.files.items())]
    return GameCopy("Lantern Bay, the demo game", dict(rows.tables), V39_9, files)


def install_demo() -> None:
    """Fill an empty workspace with the demo game."""
    pull(build_demo(), version=V39_9, is_demo=True)
