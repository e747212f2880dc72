"""The rooms of Lantern Bay, and the ways between them."""

from dataclasses import dataclass

from reldens_admin.demo import maps, pixels
from reldens_admin.demo.canvas import Canvas, centre, export
from reldens_admin.demo.rows import Rows
from reldens_admin.demo.terrain import Cell
from reldens_admin.engine import js
from reldens_admin.engine.files import MAPS, map_path
from reldens_admin.engine.maps import Role
from rooms.models import ChangePoint, ReturnPoint, Room

START = (18, 15)


@dataclass(frozen=True)
class Place:
    room: Room
    canvas: Canvas


class World:
    def __init__(self, rows: Rows) -> None:
        self._rows = rows
        self.town = self._place(maps.town(), "Lantern Bay")
        self.inn = self._place(maps.inn(), "The Crooked Lantern")
        self.wood = self._place(maps.wood(), "Whisper Wood")
        self.hollow = self._place(maps.hollow(), "Gloomcap Hollow")
        self._link(self.town, maps.DOORS, self.inn, (8, 9), "up", is_default=True)
        self._link(self.inn, [(8, 11)], self.town, (18, 8), "down", is_default=True)
        self._link(self.town, [(35, 7), (35, 8)], self.wood, (2, 13), "right", is_default=True)
        self._link(self.wood, [(0, 13), (0, 14)], self.town, (33, 8), "left")
        self._link(self.wood, [(39, 17), (39, 18)], self.hollow, (2, 19), "right", is_default=True)
        self._link(self.hollow, [(0, 19), (0, 20)], self.wood, (37, 17), "left")
        for place in (self.town, self.inn, self.wood, self.hollow):
            tiled, tileset = export(place.canvas)
            rows.files[map_path(place.room.map_filename)] = js.stringify(tiled).encode()
            rows.files[MAPS + place.room.scene_images] = pixels.png(tileset)

    def _place(self, canvas: Canvas, title: str) -> Place:
        room = self._rows.add(
            Room,
            name=canvas.name,
            title=title,
            map_filename=f"{canvas.name}.json",
            scene_images=f"{canvas.name}.png",
            customData={"allowGuest": True},
        )
        return Place(room, canvas)

    def _link(
        self,
        origin: Place,
        exits: list[Cell],
        target: Place,
        arrival: Cell,
        facing: str,
        *,
        is_default: bool = False,
    ) -> None:
        origin.canvas.marks.setdefault(Role.CHANGE_POINTS.value, set()).update(exits)
        for tile in map(origin.canvas.index, exits):
            self._rows.add(ChangePoint, room=origin.room, tile_index=tile, next_room=target.room)
        self._rows.add(
            ReturnPoint,
            room=target.room,
            from_room=origin.room,
            direction=facing,
            is_default=int(is_default),
            **centre(arrival),
        )
