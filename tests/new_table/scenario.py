"""What `recipes/models.py` must bring with it. `test_new_table.py` runs this."""

import pytest
from django.contrib.auth.models import Group, User
from django.core.management import CommandError, call_command
from django.urls import reverse

from items.models import Item
from reldens_admin.panel.links import list_url, row_url
from reldens_admin.sync import pending
from reldens_admin.sync.export import pending_sql, seed_sql
from reldens_admin.workspace.errors import UserError
from reldens_admin.workspace.models import Action, GameFile
from reldens_admin.workspace.undo import undo
from tests.new_table.recipes.models import Ingredient, Recipe
from tests.support.games import edit
from tests.support.history import delete
from tests.support.pages import submit, text_of
from tests.support.uploads import png, said
from tests.sync.helpers import everything, in_game, in_workspace, make_project, publish

SCHEMA = """
CREATE TABLE recipes (
  id int unsigned AUTO_INCREMENT PRIMARY KEY, `key` varchar(255) NOT NULL UNIQUE,
  chance decimal(5, 2) NOT NULL);
CREATE TABLE recipe_ingredients (
  id int unsigned AUTO_INCREMENT PRIMARY KEY, recipe_id int unsigned NOT NULL,
  item_key varchar(255) NOT NULL,
  FOREIGN KEY (recipe_id) REFERENCES recipes (id),
  FOREIGN KEY (item_key) REFERENCES items_item (`key`));
INSERT INTO recipes VALUES (1, 'torch', 0.5);
INSERT INTO recipe_ingredients VALUES (1, 1, 'branch');
"""


@pytest.fixture
def project(db, game_database, tmp_path):
    game_database.load(SCHEMA)
    folder = make_project(tmp_path / "game", game_database)
    (icons := folder / "theme/mine/assets/custom/recipes").mkdir()
    (icons / "torch.png").write_bytes(png())
    call_command("pull", folder)
    return folder


@pytest.fixture
def editor(project, client):
    user = User.objects.create_user("editor", is_staff=True)
    user.groups.add(Group.objects.get(name="editor"))
    client.force_login(user)
    return client


def add_raft(client):
    values = {"ingredients-TOTAL_FORMS": 1, "ingredients-0-item": "axe"}
    return submit(client, f"{list_url('recipes')}add/", key="raft", chance="0.7", **values)


def ingredients():
    return set(Ingredient.objects.values_list("recipe__key", "item"))


def test_the_declaration_passes_the_system_checks():
    call_command("check")


def test_an_editor_finds_it_in_the_menu_and_edits_it_with_its_child(editor):
    assert "Crafting Recipes" in text_of(editor.get(reverse("admin:index")))
    assert "0.50" in editor.get(list_url("recipes"), {"q": "tor"}).text
    assert "custom/recipes/raft.png" in said(add_raft(editor))
    assert ingredients() == {("torch", "branch"), ("raft", "axe")}
    assert Recipe.objects.get(key="raft").chance == "0.70"
    assert "1 warning" in editor.get(list_url("recipes")).text


def test_a_viewer_cannot_edit_it(editor):
    User.objects.get(username="editor").groups.set(Group.objects.filter(name="viewer"))
    assert editor.get(row_url("recipes", 1)).status_code == 200
    assert editor.post(row_url("recipes", 1), {"key": "mine"}).status_code == 403


def test_its_history_has_its_childs_edits_and_undo_minds_its_key_reference(editor):
    removal = delete(Ingredient.objects.get())
    assert "branch" in editor.get(reverse("history:row", args=["recipes", 1])).text
    undo(removal, author="test")
    assert ingredients() == {("torch", "branch")}
    rope = edit(Item(key="rope", label="Rope", type_id=3))
    added = Action.objects.first()
    edit(Ingredient(recipe_id=1, item=rope))
    with pytest.raises(UserError, match="has come to use it"):
        undo(added, author="test")


def test_the_item_and_the_file_say_that_it_uses_them(editor):
    assert "torch: branch" in editor.get(reverse("items:used_by", args=[2])).text
    refusal = editor.get(reverse("admin:items_item_delete", args=[2]))
    assert Ingredient in [group.model for group in refusal.context["protected"]]
    icon = GameFile.objects.get(path="custom/recipes/torch.png")
    assert row_url("recipes", 1) in editor.get(reverse("library:file", args=[icon.pk])).text
    assert "torch uses it" in said(editor.post(reverse("library:delete_file", args=[icon.pk])))


def test_a_copy_has_its_own_child_and_file(editor):
    editor.post(list_url("recipes"), {"action": "duplicate_selected", "_selected_action": 1})
    assert ingredients() == {("torch", "branch"), ("torch_copy", "branch")}
    assert GameFile.objects.filter(path="custom/recipes/torch_copy.png").exists()


def test_a_migration_carries_renames_to_the_game_and_back(editor, game_database, project):
    add_raft(editor)
    edit(Recipe.objects.get(pk=1), key="flare", chance="0.25")
    edit(Item.objects.get(key="branch"), key="stick")
    before = game_database.query("SELECT * FROM recipes"), in_game(game_database)
    game_database.load(pending_sql())
    game_database.load(pending_sql(down=True))
    assert (game_database.query("SELECT * FROM recipes"), in_game(game_database)) == before
    publish()
    assert in_game(game_database) == in_workspace()
    assert ingredients() == {("flare", "stick"), ("raft", "axe")}
    icons = (project / "theme/mine/assets/custom/recipes").iterdir()
    assert sorted(path.name for path in icons) == ["flare.png", "torch.png"]


def test_a_pull_merges_both_sides_and_renumbers_ours(editor, game_database):
    add_raft(editor)
    game_database.load("""
        INSERT INTO recipes VALUES (2, 'net', 1);
        INSERT INTO recipe_ingredients VALUES (2, 2, 'coins');
        UPDATE recipes SET chance = 0.1 WHERE id = 1;
    """)
    call_command("pull")
    assert ingredients() == {("torch", "branch"), ("net", "coins"), ("raft", "axe")}
    assert Recipe.objects.get(key="torch").chance == "0.10"
    assert {change.after["id"] for change in pending.changes()} == {3}


def test_a_pull_asks_about_a_child_whose_parent_the_game_has_deleted(project, game_database):
    edit(Ingredient(recipe_id=1, item_id="axe"))
    game_database.load("DELETE FROM recipe_ingredients; DELETE FROM recipes;")
    with pytest.raises(CommandError, match="The game has no recipe torch"):
        call_command("pull")


def test_a_seed_fills_it_and_lists_its_file(project, game_database):
    before = everything(game_database)["recipe_ingredients"]
    game_database.load("DELETE FROM recipe_ingredients; DELETE FROM recipes;")
    game_database.load(sql := seed_sql())
    assert everything(game_database)["recipe_ingredients"] == before
    assert in_game(game_database) == in_workspace()
    assert "assets/custom/recipes/torch.png" in sql


def test_a_dump_reads_as_the_database_does(project, game_database, tmp_path):
    (tmp_path / "dump.sql").write_bytes(game_database.dump().replace(b"0.50", b"'.5'"))
    call_command("pull", tmp_path / "dump.sql")
    assert in_game(game_database) == in_workspace()
