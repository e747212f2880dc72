import pytest
from django.urls import reverse

from rooms.models import Room
from tests.support.editor import Editor
from tests.support.uploads import errors_of, tiled_example


@pytest.mark.parametrize(
    ("name", "start", "drawn"),
    [("desert", 20 * 40 + 20, 40 * 40), ("orthogonal-outside", 15 * 45 + 22, 45 * 31)],
)
def test_an_example_of_tiled_becomes_a_room_to_walk_in(reldens, admin_client, name, start, drawn):
    admin_client.post(reverse("library:new_room"), tiled_example(name) | {"guests": "on"})
    editor = Editor(admin_client, Room.objects.get(name=name))
    editor.submit("arrival", start)
    editor.submit("link", start + 12, room=4, tile_there=780, both_ways="on")
    assert errors_of(editor.room) == []
    reldens.publish()
    player = reldens.join(name)
    assert player.layers["Ground"] == drawn
    # The exit is twelve tiles away.
    assert player.leave("right") == "reldens-town"
