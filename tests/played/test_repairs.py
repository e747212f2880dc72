"""Each mistake is made in the game's own database, played, repaired in the panel, and played."""

import base64
import json
import struct
import zlib

import pytest
from django.urls import reverse

from reldens_admin.workbench.repairs import ADDRESS
from tests.support.editor import problems_in


def repair_all(glade):
    """Returns the rules whose repairs were made."""
    rules = []
    while problem := next((p for p in problems_in(glade.room) if p.repair), None):
        address = {name: getattr(problem, name) for name in (*ADDRESS, "room_id")}
        glade.client.post(reverse("workbench:repair", query=address))
        rules.append(problem.rule)
        assert len(rules) < 30, rules
    return set(rules)


@pytest.fixture
def spoil(reldens, game_database):
    """Publish, and then change objects behind the panel's back."""

    def run(*statements):
        reldens.publish()
        for statement in statements:
            game_database.query(statement)
        reldens.restart()
        reldens.pull()

    return run


def setting(title, **columns):
    values = ", ".join(f"{column} = {value}" for column, value in columns.items())
    joined = "objects o JOIN objects_assets a ON a.object_id = o.id"
    return f"UPDATE {joined} SET {values} WHERE title = '{title}'"


def test_repairs_make_objects_appear_and_answer(reldens, glade, spoil):
    glade.place("npc", 53, "Mute")
    glade.place("trader", 57, "Trader")
    glade.place("npc", 35, "Misplaced")
    glade.place("npc", 33, "Unseen", "people-c-x2.png")
    glade.place("npc", 37, "Misspelt")
    glade.place("npc", 75, "Pushed")
    spoil(
        setting("Mute", client_params="JSON_SET(client_params, '$.asset_key', client_key)"),
        setting("Trader", client_params="JSON_REMOVE(client_params, '$.options')"),
        setting("Misplaced", layer_name="UPPER(layer_name)"),
        setting("Unseen", asset_file="UPPER(asset_file)"),
        setting("Misspelt", client_params="REPLACE(client_params, 'content', 'contnt')"),
        setting("Pushed", private_params="JSON_REMOVE(private_params, '$.collisionType')"),
    )

    def observe():
        player = reldens.join("glade")
        seen = {name: player.talk(name) == "Hello!" for name in ("Mute", "Misplaced", "Misspelt")}
        seen["Unseen"] = "Unseen" in player.objects
        seen["Trader"] = "Buy" in player.talk("Trader")
        player.walk("down", 1500)
        return seen | {"Pushed": player.position[1] < 7 * 32}

    assert [name for name, works in observe().items() if works] == []
    assert repair_all(glade) >= {
        "click-ignored",
        "trader-options",
        "object-layer",
        "sprite-file",
        "key-misspelt",
        "pushable-npc",
    }
    reldens.publish()
    assert [name for name, works in observe().items() if not works] == []


def test_repairs_make_enemies_spawn(reldens, glade, spoil):
    glade.place("enemies", 22, "Unflagged", "monster-treant.png", instances=2)
    glade.place("enemies", 22, "Astray", "monster-treant.png", instances=1)
    spoil(
        setting("Unflagged", private_params="JSON_REMOVE(private_params, '$.shouldRespawn')"),
        "UPDATE respawn SET layer = 'respawn-area-2' ORDER BY id DESC LIMIT 1",
    )
    assert reldens.join("glade").objects == []
    assert repair_all(glade) >= {"respawn-flag-missing", "respawn-layer-mismatch"}
    reldens.publish()
    assert sorted(reldens.join("glade").objects) == ["Astray", "Unflagged", "Unflagged"]


def test_repairs_let_a_guest_through_a_door_that_opens(reldens, glade, make_glade, spoil):
    hut = make_glade("hut", guests="")
    glade.place("door", 15, "Door", "door-a-x2.png", room=hut.room.pk, tile_there=55, both_ways="")
    spoil(setting("Door", client_params="JSON_SET(client_params, '$.asset_key', client_key)"))

    def observe():
        player = reldens.join("glade")
        player.evaluate_on_objects("!!object.sceneSprite.on('animationstart', () => opened = true)")
        return player.leave("up"), player.page.evaluate("window.opened === true")

    assert observe() == ("glade", False)
    assert repair_all(glade) | repair_all(hut) == {"door-frozen", "exit-bars-guests"}
    reldens.publish()
    assert observe() == ("hut", True)


def test_converting_a_compressed_map_makes_the_client_draw_it(reldens, glade):
    reldens.publish()
    for path in reldens.folder.glob("**/assets/maps/glade.json"):
        tiled = json.loads(path.read_text())
        packed = zlib.compress(struct.pack("<100I", *tiled["layers"][0]["data"]))
        stored = {"encoding": "base64", "compression": "zlib"}
        tiled["layers"][0] |= stored | {"data": base64.b64encode(packed).decode()}
        path.write_text(json.dumps(tiled))
    reldens.restart()
    reldens.pull()
    assert "ground" not in reldens.join("glade").layers
    assert repair_all(glade) == {"map-encoded"}
    reldens.publish()
    assert reldens.join("glade").layers["ground"] == 100
