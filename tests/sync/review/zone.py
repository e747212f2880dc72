"""A small new zone beside the sample's town."""

from objects.models import Asset, GameObject
from rooms.models import ChangePoint, ReturnPoint, Room
from tests.support.games import shared
from tests.sync.helpers import add_enemy, editing, save_file

TOWN = 4


def image():
    return shared("sample/assets/custom/sprites/people-b-x2.png").read_bytes()


def add_npc(key, room_id, tile, *, title=None, sprite="people-b-x2.png"):
    with editing():
        npc = GameObject.objects.create(
            room_id=room_id,
            layer_name="ground",
            tile_index=tile,
            class_type_id=3,
            object_class_key=key,
            client_key=key,
            title=title or key.title(),
        )
        Asset.objects.create(object=npc, asset_key=key, asset_file=sprite)
    return npc


def add_zone():
    town = Room.objects.get(pk=TOWN)
    save_file("maps/moss-hollow.json", shared("sample/assets/maps/reldens-town.json").read_bytes())
    with editing():
        room = Room.objects.create(
            name="moss-hollow",
            title="Moss Hollow",
            map_filename="moss-hollow.json",
            scene_images=town.scene_images,
        )
        for here, there in ((room, town), (town, room)):
            ChangePoint.objects.create(room=here, tile_index=700, next_room=there)
            point = ReturnPoint.objects.create(room=here, x=400, y=345, from_room=there)
            point.overtake_general_points()
    for tile, key in enumerate(("smith", "herbalist", "guide"), 600):
        add_npc(key, room.pk, tile)
    add_enemy(room_id=room.pk)
    return room
