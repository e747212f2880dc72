"""Respawn parents, whose copies appear on the painted tiles of a layer."""

from typing import Any

from django import forms
from django.http import QueryDict

from objects.models import Animation, GameObject, ObjectStat, Respawn, Reward
from reldens_admin.engine import animation_keys, js
from reldens_admin.engine.js import JsonObject
from reldens_admin.engine.maps import Layer, Role
from reldens_admin.engine.versions import ClassType
from reldens_admin.workbench.editor.placing import Place
from reldens_admin.workbench.editor.presets.base import (
    DAY_SECONDS,
    ObjectPreset,
    amount,
    item_choice,
)
from reldens_admin.workbench.editor.zones import instances_on, painted_areas
from skills.models import Stat

_SIGHT_TILES = 4


def _areas(place: Place) -> list[Layer]:
    """Those under the tile come first."""
    return sorted(painted_areas(place.map), key=lambda layer: place.tile not in layer.painted)


class Enemies(ObjectPreset):
    name, heading, summary = "enemies", "Enemy spawn area", "Fight, fall and come back"
    class_type = ClassType.MULTIPLE

    layer = forms.ChoiceField(label="Area")
    instances = amount("How many", 5)
    seconds = amount("Respawn after (s)", 20, high=DAY_SECONDS)
    health = amount("Health", 50)
    strength = amount("Other stats", 50, low=0)
    experience = amount("Experience", 10, low=0)
    drop = item_choice("Drops", "Nothing", required=False)
    aggressive = forms.BooleanField(label="Attacks on sight", required=False)

    def __init__(self, place: Place, data: QueryDict | None = None) -> None:
        super().__init__(place, data)
        self.fields["layer"].choices = [  # type: ignore[attr-defined]
            (layer.name, f"{self._free_tiles(layer):,} free tiles on {layer.name}")
            for layer in _areas(place)
        ]

    def _free_tiles(self, layer: Layer) -> int:
        return max(len(layer.painted) - instances_on(layer, self.scene), 0)

    @classmethod
    def hindrance(cls, place: Place) -> str:
        return "" if _areas(place) else f"First paint a layer named {Role.RESPAWN} in Tiled."

    def columns(self) -> dict[str, Any]:
        return {"layer_name": self.cleaned_data["layer"]}

    def params(self, key: str) -> tuple[JsonObject, JsonObject]:
        private: JsonObject = {"shouldRespawn": True, "childObjectType": ClassType.ENEMY.value}
        if self.cleaned_data["aggressive"]:
            sight = _SIGHT_TILES * self.place.map.tile_width
            private |= {"isAggressive": True, "interactionRadio": sight}
        if self.scene.version.has_random_movement:
            private["randomMovement"] = {"maxTiles": _SIGHT_TILES}
        return private, {"autoStart": True}

    def save(self) -> GameObject:
        obj, data = super().save(), self.cleaned_data
        Respawn.objects.create(
            object=obj,
            layer=obj.layer_name,
            instances_limit=data["instances"],
            respawn_time=data["seconds"] * 1000,
        )
        for direction, frames in self.sheet.walks().items():
            key = animation_keys.build(obj.layer_name, obj.pk, direction)
            Animation.objects.create(
                object=obj, animationKey=key, animationData=js.stringify(frames)
            )
        for stat in Stat.objects.order_by("pk"):
            value = data["health" if stat.key == "hp" else "strength"]
            ObjectStat.objects.create(object=obj, stat=stat, base_value=value, value=value)
        if data["experience"] or data["drop"]:
            Reward.objects.create(
                object=obj,
                item=data["drop"],
                experience=data["experience"],
                drop_rate=100,
                drop_quantity=1,
                is_unique=0,
                has_drop_body=int(bool(data["drop"] and data["drop"].drops.exists())),
            )
        return obj
