"""`collisionsGroupsByType` as a grid of checkboxes."""

from collections.abc import Mapping
from typing import Any

from django import forms

from reldens_admin.engine import js
from reldens_admin.engine.js import Json, JsonObject
from reldens_admin.engine.vocabulary import COLLISION_GROUPS

_EVERY_GROUP = sum(COLLISION_GROUPS)


def _mask(table: Json, group: int) -> int:
    """A group that the table leaves out collides with nothing."""
    mask = js.spread(table).get(str(group))
    return mask if isinstance(mask, int) else 0


def grid_text(table: Json) -> str:
    """All that the grid shows of a table."""
    return js.stringify({str(g): _mask(table, g) & _EVERY_GROUP for g in COLLISION_GROUPS})


def merge_grid(table: Json, text: str) -> JsonObject:
    """The table with the grid's ticks. Groups that only a plugin knows stay as they are."""
    ticks = js.parse(text)
    return (table if isinstance(table, dict) else {}) | {
        str(group): _mask(table, group) & ~_EVERY_GROUP | ticks[str(group)]
        for group in COLLISION_GROUPS
    }


class CollisionGrid(forms.Widget):
    """Its value is a `grid_text`, or nothing for going back to the inherited table."""

    template_name = "config/collision_grid.html"

    def __init__(self, inherited: Json, *, can_reset: bool) -> None:
        super().__init__()
        self.inherited, self.can_reset = inherited, can_reset

    def value_from_datadict(self, data: Mapping[str, Any], files: Any, name: str) -> str:
        if f"{name}-reset" in data:
            return ""
        return grid_text(
            {
                str(group): sum(bit for bit in COLLISION_GROUPS if f"{name}-{group}-{bit}" in data)
                for group in COLLISION_GROUPS
            }
        )

    def get_context(self, name: str, value: Any, attrs: Any) -> dict[str, Any]:
        table = js.parse(value) if value else self.inherited
        rows = [
            {
                "label": label,
                "cells": [
                    {
                        "name": f"{name}-{group}-{other}",
                        "label": other_label,
                        "ticked": _mask(table, group) & other,
                        "returned": _mask(table, other) & group,
                    }
                    for other, other_label in COLLISION_GROUPS.items()
                ],
            }
            for group, label in COLLISION_GROUPS.items()
        ]
        return super().get_context(name, value, attrs) | {"rows": rows, "can_reset": self.can_reset}
