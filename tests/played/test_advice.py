import json

from django.urls import reverse

from reldens_admin.engine.checks import check_room
from reldens_admin.engine.insight.advice import advise
from reldens_admin.workspace import loader
from tests.support.games import edit
from tests.support.history import titled


def take_all_advice(client, room):
    """Returns the kinds that were taken."""
    taken = set()
    while offered := [
        advice.idea.id
        for advice in advise(check_room(loader.load_scene(room.pk)), loader.load_game())
        if not advice.catch
    ]:
        client.post(reverse("workbench:advice", args=[room.pk]), {"idea": offered[0]})
        assert offered[0] not in taken
        taken.add(offered[0])
    return {idea.partition(":")[0] for idea in taken}


def test_after_all_advice_npcs_still_answer_and_the_bytes_are_as_said(reldens, glade):
    for tile, name in ((53, "Oak"), (57, "Elm"), (35, "Ash")):
        glade.place("npc", tile, name, content=f"I am {name}.")
    for tile in (71, 72, 73):
        glade.place("obstacle", tile, f"Stump {tile}", "axe.png")
    shared = {"asset_key": titled("Stump 71").client_key}
    for tile, rate in ((71, 5), (72, 5), (73, 9)):
        edit(titled(f"Stump {tile}"), client_params=json.dumps(shared | {"frameRate": rate}))
    # Sharing a sprite key has a catch on 39.8, and is not offered.
    assert take_all_advice(glade.client, glade.room) == {"align", "dialogs"}
    reldens.publish()
    player = reldens.join("glade")
    assert len(player.objects) == 6
    assert [player.talk(name) for name in ("Oak", "Elm", "Ash")] == [
        "I am Oak.",
        "I am Elm.",
        "I am Ash.",
    ]
    predicted = check_room(loader.load_scene(glade.room.pk)).payload
    assert player.scene_data == predicted.text(send_all=False)


def test_after_all_advice_fewer_enemies_spawn_and_stand_on_their_area(reldens, glade):
    glade.place("enemies", 22, "Treant", "monster-treant.png", instances=6)
    assert take_all_advice(glade.client, glade.room) == {"halve", "resends"}
    reldens.publish()
    player = reldens.join("glade")
    assert player.objects == ["Treant"] * 3
    assert all(32 <= y <= 128 for y in player.evaluate_on_objects("object.sceneSprite.y"))
