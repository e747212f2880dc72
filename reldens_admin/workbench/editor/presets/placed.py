"""Objects that stand on one tile."""

from typing import Any

from django import forms
from django.http import QueryDict

from objects.models import GameObject
from objects.wares import WareForm, save_ware, wares_formset
from reldens_admin.engine.js import JsonObject
from reldens_admin.engine.rules.bodies import KINEMATIC, STATIC
from reldens_admin.engine.versions import ClassType, Version
from reldens_admin.engine.vocabulary.client import TRADE_OPTIONS
from reldens_admin.workbench.editor.placing import Place
from reldens_admin.workbench.editor.presets.base import (
    DAY_SECONDS,
    ObjectPreset,
    amount,
    item_choice,
)

_TALKS = {"runOnAction": True, "playerVisible": True}
_Wares = wares_formset(WareForm, extra=0, min_num=1, validate_min=True)


def _speech(label: str, **options: Any) -> forms.CharField:
    widget = forms.Textarea({"rows": 2})
    return forms.CharField(label=label, max_length=5000, widget=widget, **options)


class StandingNpc(ObjectPreset):
    name, heading, summary = "npc", "Standing NPC", "Stays put and talks"
    class_type = ClassType.NPC

    content = _speech("Says", initial="Hello!")

    def params(self, key: str) -> tuple[JsonObject, JsonObject]:
        return _TALKS | {"collisionType": STATIC}, {"content": self.cleaned_data["content"]}


class WanderingNpc(StandingNpc):
    name, heading, summary = "wanderer", "Wandering NPC", "Strolls around its tile"

    range = amount("Wanders up to (tiles)", 3, high=1000)

    @classmethod
    def runs_on(cls, version: Version) -> bool:
        return version.has_random_movement

    def params(self, key: str) -> tuple[JsonObject, JsonObject]:
        private, client = super().params(key)
        private |= {
            "collisionType": KINEMATIC,
            "hasState": True,
            "randomMovement": {"maxTiles": self.cleaned_data["range"]},
        }
        # Animation rows are sent only for spawned objects.
        if walks := {f"{key}_{way}": frames for way, frames in self.sheet.walks().items()}:
            client |= {"autoStart": True, "animations": walks}
        return private, client


class Trader(StandingNpc):
    name, heading, summary = "trader", "Trader", "Sells and buys items"
    class_type = ClassType.TRADER

    content = _speech("Says", initial="Have a look at my wares.")
    currency = item_choice("Is paid in")

    def __init__(self, place: Place, data: QueryDict | None = None) -> None:
        super().__init__(place, data)
        self.wares = _Wares(data, prefix="wares")

    def clean(self) -> None:
        super().clean()
        if not self.wares.is_valid():
            self.add_error(None, "Correct its wares below.")

    def params(self, key: str) -> tuple[JsonObject, JsonObject]:
        private, client = super().params(key)
        return private, client | {"options": TRADE_OPTIONS}

    def save(self) -> GameObject:
        obj = super().save()
        for line in filter(None, self.wares.cleaned_data):
            save_ware(obj, line | {"currency": self.cleaned_data["currency"]}, line)
        return obj


class Obstacle(ObjectPreset):
    name, heading, summary = "obstacle", "Obstacle or chest", "Blocks the way"
    class_type = ClassType.ANIMATION

    content = _speech("Says when clicked", required=False, help_text="For a chest or a sign.")

    def params(self, key: str) -> tuple[JsonObject, JsonObject]:
        if content := self.cleaned_data["content"]:
            return _TALKS | {"collisionType": STATIC}, {"content": content}
        return {"collisionType": STATIC}, {}

    def columns(self) -> dict[str, Any]:
        talks = {"class_type_id": ClassType.NPC.value} if self.cleaned_data["content"] else {}
        return super().columns() | talks


class Resource(ObjectPreset):
    """Placed, and not spawned: the children of a stock class never answer a click."""

    name, heading, summary = "resource", "Resource", "Ore or herbs to gather"
    class_type = ClassType.TIMING

    item = item_choice("Gives")
    duration = amount("Takes (s)", 3, high=DAY_SECONDS)

    @classmethod
    def runs_on(cls, version: Version) -> bool:
        return cls.class_type in version.class_types

    def params(self, key: str) -> tuple[JsonObject, JsonObject]:
        private = {
            "runOnAction": True,
            "collisionType": STATIC,
            "cancelOnMove": True,
            "rewards": [{"key": self.cleaned_data["item"].key, "rate": 100}],
        }
        return private, {"timingDuration": self.cleaned_data["duration"] * 1000, "ui": False}
