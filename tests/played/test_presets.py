from reldens_admin.engine.versions import V39_8
from reldens_admin.workbench.editor.presets import PRESETS
from tests.support.editor import problems_in


def test_every_preset_of_this_version_is_played_here():
    offered = {name for name, preset in PRESETS.items() if preset.runs_on(V39_8)}
    assert offered == {"npc", "trader", "obstacle", "enemies", "door", "link", "arrival"}


def test_npcs_talk_traders_trade_and_obstacles_block(reldens, glade):
    glade.place("npc", 53, "Oak", content="Fine weather.")
    glade.place("trader", 57, "Elm")
    glade.place("obstacle", 35, "Chest", "axe.png", content="It is locked.")
    glade.place("obstacle", 75, "Stump", "axe.png")
    reldens.publish()
    player = reldens.join("glade")
    assert player.position == (176, 176)
    assert sorted(player.objects) == ["Chest", "Elm", "Oak", "Stump"]
    assert player.talk("Oak") == "Fine weather."
    assert player.talk("Chest") == "It is locked."
    assert player.talk("Elm").split("\n")[0] == "Have a look at my wares."
    assert player.dialog.get_by_role("button").all_inner_texts() == ["Buy", "Sell"]
    player.dialog.get_by_role("button", name="Buy").click()
    assert "Axe" in player.dialog.locator(".trade-container, .item-box").first.text_content()
    player.walk("down", 1500)
    assert 176 < player.position[1] < 7 * 32


def test_enemies_spawn_on_their_area(reldens, glade):
    glade.place("enemies", 22, "Treant", "monster-treant.png", instances=3)
    reldens.publish()
    player = reldens.join("glade")
    assert player.objects == ["Treant"] * 3
    assert all(32 <= y <= 128 for y in player.evaluate_on_objects("object.sceneSprite.y"))


def test_a_guest_takes_a_link_and_a_door_there_and_back(reldens, glade, make_glade):
    cave, hut = make_glade("cave"), make_glade("hut")
    glade.place("link", 95, room=cave.room.pk, tile_there=95, both_ways="on")
    door = {"room": hut.room.pk, "tile_there": 15, "both_ways": "on"}
    glade.place("door", 15, "Door", "door-a-x2.png", **door)
    assert [problem.rule for problem in problems_in(cave.room) if problem.is_error] == []
    reldens.publish()
    player = reldens.join("glade")
    assert [player.leave("down"), player.leave("down")] == ["cave", "glade"]
    assert player.leave("up") == "hut"
    assert player.objects == ["Door"]
    assert player.leave("up") == "glade"
