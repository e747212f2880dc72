from django.urls import reverse
from playwright.sync_api import expect

from objects.models import GameObject
from reldens_admin.workspace.models import GameFile
from tests.support.games import EDGE, read_game
from tests.sync.helpers import retitle


def test_a_game_is_uploaded_with_its_assets_folder(page):
    page.goto(reverse("sync:pull"))
    page.get_by_label("SQL files").set_input_files(EDGE / "content.sql")
    page.locator("#id_folder").set_input_files(EDGE / "assets")
    page.get_by_role("button", name="Upload and pull").click()
    expect(page.get_by_text("Pulled 26 rooms")).to_be_visible()
    expected = read_game(EDGE / "content.sql", assets=EDGE / "assets").files
    assert set(GameFile.objects.values_list("path", "digest")) == {
        (row["path"], row["digest"]) for row in expected
    }


def test_each_conflict_gets_its_own_choice(page, game):
    for pk in (5, 8):
        retitle(pk, "Ours")
    game.query("UPDATE objects SET title = 'Theirs' WHERE id IN (5, 8)")
    page.goto(reverse("sync:pull"))
    page.get_by_role("button", name="Pull again").click()
    page.get_by_role("group", name="npc_1").get_by_label("workspace's side").check()
    page.get_by_role("group", name="npc_2").get_by_label("game's side").check()
    page.get_by_role("button", name="Pull with these choices").click()
    expect(page.get_by_text("Pulled 9 rooms")).to_be_visible()
    assert [GameObject.objects.get(pk=pk).title for pk in (5, 8)] == ["Ours", "Theirs"]
