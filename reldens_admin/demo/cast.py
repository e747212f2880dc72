"""The demo game's objects: doors, townsfolk, monsters and rocks."""

from collections.abc import Sequence
from typing import Any

from objects import models
from objects.models import GameObject
from reldens_admin.demo import maps, pixels, sprites
from reldens_admin.demo.goods import ITEMS
from reldens_admin.demo.pixels import BLUE, GOLD, PLUM, RED, STONE, TEAL, WOOD, Picture
from reldens_admin.demo.rows import Rows
from reldens_admin.demo.skills import STATS
from reldens_admin.demo.sprites import DARK, FAIR, blob, person, toadstool
from reldens_admin.demo.terrain import Cell
from reldens_admin.demo.world import Place, World
from reldens_admin.engine import animation_keys
from reldens_admin.engine.files import SPRITES
from reldens_admin.engine.js import JsonObject
from reldens_admin.engine.versions import ClassType

_WALKS = {
    way: {"start": 3 * n, "end": 3 * n + 2} for n, way in enumerate(animation_keys.DIRECTIONS)
}
_TALKS = {"runOnAction": True, "playerVisible": True}
_DEW, _EMBER = ("#3b8fc4", "#63c5ea", "#b5f0f8"), ("#c25436", "#f08a3e", "#fcd06e")


def _item_id(key: str) -> int:
    return list(ITEMS).index(key) + 1


class Cast:
    def __init__(self, rows: Rows) -> None:
        self.rows = rows

    def _object(self, place: Place, kind: ClassType, key: str, **values: Any) -> GameObject:
        keys = {"object_class_key": key, "client_key": key}
        return self.rows.add(
            GameObject, room=place.room, class_type_id=kind.value, **keys, **values
        )

    def _placed(
        self, place: Place, cell: Cell, kind: ClassType, key: str, **values: Any
    ) -> GameObject:
        tile = place.canvas.index(cell)
        return self._object(place, kind, key, layer_name="ground", tile_index=tile, **values)

    def _dress(self, obj: GameObject, key: str, frames: Sequence[Picture], file: str = "") -> None:
        width, height = pixels.zoomed(frames[0]).size
        image = pixels.sheet(frames, columns=len(frames) if len(frames) % 3 else 3)
        name = f"{(file or key).replace('_', '-')}.png"
        self.rows.files[SPRITES + name] = pixels.png(pixels.zoomed(image))
        size = {"frameWidth": width, "frameHeight": height}
        self.rows.add(models.Asset, object=obj, asset_key=key, asset_file=name, extra_params=size)

    def doors(self, place: Place, cells: Sequence[Cell]) -> None:
        """They share one sprite, so the scene data holds their common values once."""
        private = {"runOnHit": True, "roomVisible": True, "collisionResponse": False}
        client = {"asset_key": "door", "frameEnd": 3, "restartTime": 1500, "positionFix": {"y": -8}}
        params = {"private_params": private, "client_params": client}
        doors = [
            self._placed(place, cell, ClassType.ANIMATION, f"door_{number}", **params)
            for number, cell in enumerate(cells, start=1)
        ]
        self._dress(doors[0], "door", sprites.door())

    def rocks(self, place: Place, cells: Sequence[Cell]) -> None:
        """Placed, since the spawned children of a stock class never answer a click."""
        private = {
            "collisionType": 2,
            "runOnAction": True,
            "cancelOnMove": True,
            "rewards": [{"key": "amber", "rate": 75}],
        }
        params = {"private_params": private, "client_params": {"timingDuration": 3000, "ui": False}}
        for number, cell in enumerate(cells, start=1):
            key = f"amber_rock_{number}"
            rock = self._placed(place, cell, ClassType.TIMING, key, title="Amber Rock", **params)
            self._dress(rock, key, sprites.ore(), file="amber_rock")

    def npc(
        self,
        place: Place,
        cell: Cell,
        key: str,
        frames: Sequence[Picture],
        says: str,
        *,
        wanders: int = 0,
        options: Sequence[str] = (),
        kind: ClassType = ClassType.NPC,
    ) -> GameObject:
        private: JsonObject = _TALKS | {"collisionType": 2}
        client: JsonObject = {"content": says}
        if wanders:
            private |= {"collisionType": 4, "hasState": True}
            private["randomMovement"] = {"maxTiles": wanders}
            client["animations"] = {f"{key}_{way}": walk for way, walk in _WALKS.items()}
        if options:
            client["options"] = {name: {"label": name.title(), "value": name} for name in options}
        params = {"private_params": private, "client_params": client}
        npc = self._placed(place, cell, kind, key, title=key.replace("_", " ").title(), **params)
        self._dress(npc, key, frames)
        return npc

    def stock(self, trader: GameObject, sells: dict[str, int], buys: dict[str, int]) -> None:
        for item, coins in sells.items():
            self.rows.add(models.StockItem, owner=trader, item_id=_item_id(item), qty=-1)
            price = {"required_item_id": "coins", "required_quantity": coins}
            self.rows.add(
                models.Price, object=trader, item_id=item, auto_remove_requirement=1, **price
            )
        for item, coins in buys.items():
            pay = {"reward_item_id": "coins", "reward_quantity": coins}
            self.rows.add(models.SaleReward, object=trader, item_id=item, **pay)

    def spawner(
        self,
        place: Place,
        layer: str,
        key: str,
        frames: Sequence[Picture],
        count: int,
        private: JsonObject,
        client: JsonObject,
    ) -> GameObject:
        parent = self._object(
            place,
            ClassType.MULTIPLE,
            key,
            layer_name=layer,
            title=key.replace("_", " ").title(),
            private_params={"shouldRespawn": True} | private,
            client_params=client,
        )
        self._dress(parent, key, frames)
        self.rows.add(
            models.Respawn, object=parent, layer=layer, instances_limit=count, respawn_time=15_000
        )
        return parent

    def monsters(
        self, place: Place, key: str, frames: Sequence[Picture], count: int, level: int, drops: str
    ) -> None:
        """Those of an even level attack on sight."""
        private = {
            "childObjectType": ClassType.ENEMY.value,
            "isAggressive": level % 2 == 0,
            "interactionRadio": 128,
            "randomMovement": {"maxTiles": 4},
        }
        client = {"autoStart": True, "frameEnd": 2, "repeat": -1}
        parent = self.spawner(place, maps.MONSTERS, key, frames, count, private, client)
        for way, walk in _WALKS.items():
            name = animation_keys.build(maps.MONSTERS, parent.pk, way)
            self.rows.add(models.Animation, object=parent, animationKey=name, animationData=walk)
        for stat_id in range(1, len(STATS) + 1):
            value = 20 * level
            self.rows.add(
                models.ObjectStat, object=parent, stat_id=stat_id, base_value=value, value=value
            )
        self.rows.add(models.ObjectSkill, object=parent, skill_id=1, target_id=2)
        loot = {"item_id": _item_id(drops), "drop_rate": 60, "drop_quantity": 1, "has_drop_body": 1}
        self.rows.add(models.Reward, object=parent, experience=5 * level, **loot)


def _add_townsfolk(cast: Cast, world: World) -> None:
    town, inn = world.town, world.inn
    cast.doors(town, maps.DOORS)
    says = "No ship sails until the fog lifts. Try the wood, to the east."
    cast.npc(town, (18, 20), "harbour_master", person(BLUE, STONE, FAIR, "cap"), says, wanders=2)
    says = "Seven doors, one inn. Do not ask me how; I only sold them the hinges."
    cast.npc(town, (26, 10), "hedge_witch", person(PLUM, RED, FAIR, "pointed"), says, wanders=3)
    says = "I light them every evening, and every morning something has eaten the wicks."
    cast.npc(town, (15, 12), "lamplighter", person(RED, GOLD, FAIR), says, wanders=4)
    looks, says = person(TEAL, STONE, DARK, "straw"), "Tea, tools and lanterns. I pay for amber."
    trade: JsonObject = {"options": ("buy", "sell"), "kind": ClassType.TRADER}
    peddler = cast.npc(town, (21, 11), "peddler", looks, says, **trade)
    sells = {"kelp_tea": 3, "pickaxe": 25, "storm_lantern": 40, "cutlass": 90, "ember_tonic": 12}
    cast.stock(peddler, sells, buys={"jelly": 1, "amber": 12})
    says = "Whichever door you came in by, wipe your boots."
    cast.npc(inn, (2, 4), "innkeeper", person(GOLD, WOOD, FAIR), says)
    cast.npc(inn, (14, 3), "lost_property", sprites.chest(), "Eleven socks, and no two alike.")


def add_objects(rows: Rows, world: World) -> None:
    cast = Cast(rows)
    _add_townsfolk(cast, world)
    cast.monsters(world.wood, "redcap", toadstool(RED), count=12, level=2, drops="spores")
    cast.monsters(world.wood, "dewdrop", blob(_DEW), count=18, level=1, drops="jelly")
    cast.rocks(world.wood, [(29, 6), (31, 5), (33, 7)])
    cast.monsters(world.hollow, "gloomcap", toadstool(PLUM), count=100, level=4, drops="spores")
    cast.monsters(world.hollow, "emberdrop", blob(_EMBER), count=200, level=3, drops="jelly")
