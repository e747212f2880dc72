"""Using the room editor: as its script does, and as a person does in Chromium."""

from dataclasses import dataclass

from django.test import Client
from django.urls import reverse
from playwright.sync_api import Page, expect

from benchmarks.client import form_data
from items.models import Item
from reldens_admin.workspace import loader
from reldens_admin.workspace.lint import all_problems
from rooms.models import Room
from tests.support.people import client_with
from tests.support.scenes import tiled

_BORDER = {tile for tile in range(100) if {tile % 10, tile // 10} & {0, 9}}
AS_JSON = {"Accept": "application/json"}
#: 10 by 10 tiles: walled, with a doorway two tiles wide at the bottom and 24 tiles to spawn on.
GLADE = tiled(
    {
        "ground": range(100),
        "collisions": _BORDER - {94, 95},
        "change-points": {94, 95},
        "respawn-area": set(range(10, 40)) - _BORDER,
    },
    tilesets=[{"firstgid": 1, "name": "tiles", "image": "lantern-bay.png"}],
)


def drawable(tiled_map, image):
    """A map of 10 by 10 tiles with all that the game's client needs, for an image of 96 by 128."""
    tileset = {"firstgid": 1, "name": "grass", "image": image, "columns": 3}
    tileset |= {"tilewidth": 32, "tileheight": 32, "imagewidth": 96, "imageheight": 128}
    layers = [
        {"type": "tilelayer", "width": 10, "height": 10, "opacity": 1, "visible": True}
        | {"x": 0, "y": 0}
        | layer
        for layer in tiled_map["layers"]
    ]
    return tiled_map | {"tilesets": [tileset], "layers": layers}


def map_url(room):
    return reverse("editor:room", args=[room.pk])


def map_reader(*codenames):
    """Logged in as somebody who may see the map, and has these permissions besides."""
    return client_with("view_room", "view_gameobject", "view_gamefile", *codenames)


def problems_in(room):
    return [p for p in all_problems(loader.load_game()) if p.room_id == room.pk]


@dataclass
class Editor:
    client: Client
    room: Room

    def get(self, path):
        return self.client.get(f"{map_url(self.room)}{path}/", headers=AS_JSON)

    def panel(self, path):
        return self.get(path).json()["html"]

    def post(self, path, **values):
        return self.client.post(f"{map_url(self.room)}{path}/", values, headers=AS_JSON)

    def do(self, path, **values):
        return self.post(path, **values).json()

    def things(self):
        return {thing["id"]: thing for thing in self.get("source").json()["drawing"]["things"]}

    def submit(self, preset, tile, **values):
        """Send a preset's form with these values, and its own for the rest."""
        shown = form_data(self.panel(f"tile-{tile}/{preset}"))
        return self.do(f"tile-{tile}/{preset}/add", **shown | values)

    def add(self, preset, tile=55, **values):
        """As `submit`, with values from the demo game for what the form leaves empty."""
        item = Item.objects.get(key="amber").pk
        answers = {
            "title": "Old Oak",
            "sprite": "peddler.png",
            "frame_width": 32,
            "frame_height": 48,
            "room": Room.objects.get(name="whisper-wood").pk,
            "tile_there": 570,
            "both_ways": "on",
            "item": item,
            "wares-0-item": "amber",
            "wares-0-price": 10,
            "currency": Item.objects.get(key="coins").pk,
        }
        return self.submit(preset, tile, **answers | values)


@dataclass
class MapPage:
    page: Page

    def open(self, room, selected=""):
        self.page.goto(f"{map_url(room)}{selected and '#'}{selected}")
        self.wait_for_map()

    @property
    def map(self):
        """The dialog's, if one is open."""
        return self.page.locator(".map").last

    def wait_for_map(self):
        expect(self.map.locator("canvas")).to_have_attribute("aria-busy", "false")

    def point(self, column, row, size=(10, 10)):
        """Where a cell is on the screen, while the whole of a map of this size is in sight."""
        self.wait_for_map()
        box = self.map.locator("canvas").bounding_box()
        side = min((box["width"] - 32) / size[0], (box["height"] - 32) / size[1], 3 * 32)
        return (
            box["x"] + box["width"] / 2 + (column + 0.5 - size[0] / 2) * side,
            box["y"] + box["height"] / 2 + (row + 0.5 - size[1] / 2) * side,
        )

    def click(self, *cell, **options):
        self.page.mouse.click(*self.point(*cell, **options))

    def drag(self, start, end, **options):
        self.page.mouse.move(*self.point(*start, **options))
        self.page.mouse.down()
        self.page.mouse.move(*self.point(*end, **options), steps=4)
        self.page.mouse.up()

    def choose(self, preset, name=None, sprite=None):
        self.page.get_by_role("button", name=preset).click()
        if name:
            self.page.get_by_role("textbox", name="Name").fill(name)
            self.page.get_by_role("radio", name=sprite, exact=True).check()

    def submit(self, message):
        self.page.get_by_role("button", name="Add", exact=True).click()
        self.expect_toast(message)

    def expect_toast(self, text):
        expect(self.page.locator("#toast")).to_contain_text(text)
        expect(self.page.locator(".editor")).to_have_attribute("aria-busy", "false")
