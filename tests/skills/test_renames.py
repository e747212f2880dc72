import pytest

from config.models import Config
from objects.models import GameObject
from reldens_admin.sync import pending
from reldens_admin.sync.export import pending_sql
from reldens_admin.workspace.actions import action
from reldens_admin.workspace.deletion import Deletion
from reldens_admin.workspace.graph import redirected
from reldens_admin.workspace.models import GameFile
from reldens_admin.workspace.tables import content_tables
from reldens_admin.workspace.usage import paths_in_use
from skills.models import Attack, ClassPath, Skill, Stat
from tests.support.games import edit
from tests.sync.helpers import assert_stops, in_game, in_workspace

pytestmark = pytest.mark.usefixtures("sample_game")


def rename(model, old, new):
    with action("Rename", author="test"):
        row = model.objects.get(key=old)
        row.key = new
        row.save()


def setting(path):
    return Config.objects.get(path=path).value


def test_no_path_is_left_with_a_stats_old_key():
    rename(Stat, "hp", "life")
    for model in content_tables().values():
        assert "/hp" not in str(model.rows()), model.table
    assert setting("actions/skills/affectedProperty") == "life"
    assert setting("enemies/initialStats/life") == "50"
    assert setting("players/barsProperties").startswith('{"life":{"enabled"')
    assert '"path":"stats/life","pathMax":"statsBase/life"' in setting("ui/teams/sharedProperties")


def test_renaming_a_stat_back_leaves_no_change():
    rename(Stat, "hp", "life")
    rename(Stat, "life", "hp")
    assert pending.changes() == []


def test_a_list_of_paths_keeps_its_other_entries():
    edit(Attack.objects.get(pk=1), attackProperties="stats/atk,statsBase/atk, stats/atk,stats/atk2")
    rename(Stat, "atk", "might")
    expected = "stats/might,statsBase/might, stats/atk,stats/atk2"
    assert Attack.objects.get(pk=1).attackProperties == expected


def test_an_enemys_own_stats_follow():
    params = '{"initialStats":{"hp":5},"defaultAffectedProperty":"stats/hp"}'
    enemy = edit(GameObject.objects.first(), private_params=params)
    rename(Stat, "hp", "life")
    enemy.refresh_from_db()
    assert enemy.private_params == params.replace("hp", "life")


def test_a_skill_takes_its_button_and_its_setting_along():
    rename(Skill, "attackShort", "jab")
    assert setting("enemies/default/skillKey") == "jab"
    assert GameFile.objects.filter(path="custom/actions/controls/jab.png").exists()


def test_a_class_takes_its_sprite_along():
    rename(ClassPath, "warlock", "witch")
    assert GameFile.objects.filter(path="custom/sprites/witch.png").exists()


def test_the_first_class_is_a_link_by_id():
    row = Config.objects.get(path="players/actions/initialClassPathId").to_row()
    assert redirected("config", row, {(ClassPath.table, "id"): {1: 7}})["value"] == "7"
    assert "config" in {use.link.source.table for use in Deletion(ClassPath, [1]).obstacles}


def test_every_image_of_a_skill_or_a_class_is_in_use():
    paths = GameFile.objects.filter(path__startswith="custom/actions/").values_list("path")
    images = {path.lower() for (path,) in paths} | {"custom/sprites/warlock.png"}
    assert len(images) == 15
    assert images <= paths_in_use()


def test_a_rename_stops_at_a_path_that_the_game_has_gained(game_database):
    rename(Stat, "atk", "might")
    game_database.query(
        "INSERT INTO items_item_modifiers (id, item_id, `key`, property_key, operation, value) "
        "VALUES (90, 1, 'theirs', 'stats/atk', 1, '1')"
    )
    assert_stops(game_database, "items_item_modifiers 90 still uses stats atk")
    game_database.query("DELETE FROM items_item_modifiers WHERE id = 90")
    game_database.load(pending_sql())
    assert in_game(game_database) == in_workspace()
