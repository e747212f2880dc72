import pytest
from django.urls import reverse

from items.models import Item
from rooms.models import Room
from tests.support.editor import GLADE, Editor, drawable
from tests.support.uploads import png, upload

#: The middle of a glade, where its players start.
START = 55


class Glade(Editor):
    """A small room in the sample game."""

    def place(self, preset, tile, title="Oak", sprite="people-b-x2.png", **values):
        sizes = {"door-a-x2.png": (32, 58), "monster-treant.png": (47, 50), "axe.png": (32, 32)}
        width, height = sizes.get(sprite, (52, 71))
        values |= {"frame_width": width, "frame_height": height}
        values |= {"wares-0-item": "axe", "wares-0-price": 10, "wares-0-refund": 5}
        values["currency"] = Item.objects.get(key="coins").pk
        answer = self.submit(preset, tile, title=title, sprite=sprite, **values)
        assert "error" not in answer, answer
        assert "form" not in answer, answer


@pytest.fixture
def make_glade(reldens, admin_client):
    def make(name, tiled_map=GLADE, guests="on"):
        files = {
            "map": upload(f"{name}.json", drawable(tiled_map, f"{name}.png")),
            "images": [upload(f"{name}.png", png("green"))],
        }
        admin_client.post(reverse("library:new_room"), files | {"guests": guests})
        glade = Glade(admin_client, Room.objects.get(name=name))
        glade.place("arrival", START)
        return glade

    return make


@pytest.fixture
def glade(make_glade):
    return make_glade("glade")
