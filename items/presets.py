"""The kinds of item that makers add most, filled in from what their game has."""

from dataclasses import dataclass, field
from typing import Any

from items.models import ItemGroup, Kind
from reldens_admin.engine import js
from reldens_admin.engine.game import Game
from reldens_admin.engine.stat_paths import CURRENT, MAXIMUM
from skills.models import Stat

PRESETS = {"potion": "Potion", "equipment": "Equipment", "currency": "Currency"}
_ADD = 1


@dataclass(frozen=True)
class Preset:
    #: The values of the item's form, and those of each of its effects'.
    item: dict[str, Any]
    effects: list[dict[str, Any]] = field(default_factory=list)


def _stat(wanted: str) -> str | None:
    """The key of the game's stat of this name, or else of its first."""
    keys = list(Stat.objects.order_by("pk").values_list("key", flat=True))
    return wanted if wanted in keys else next(iter(keys), None)


def _gain(stat: str | None, amount: int, **more: str) -> list[dict[str, Any]]:
    effect = {"property_key": f"{CURRENT}/{stat}", "operation": _ADD, "value": str(amount)}
    return [effect | more] if stat else []


def preset_named(name: str, game: Game) -> Preset | None:
    if name == "potion":
        life = _stat(js.to_string(game.config.get("client/actions/skills/affectedProperty", "hp")))
        effects = _gain(life, 20, maxProperty=f"{MAXIMUM}/{life}")
        return Preset({"type": Kind.STACKING_USABLE.value}, effects)
    if name == "equipment":
        slot = ItemGroup.objects.filter(key="weapon").first() or ItemGroup.objects.first()
        item = {"type": Kind.EQUIPMENT.value, "group": slot and slot.pk}
        return Preset(item, _gain(_stat("atk"), 5))
    return Preset({"type": Kind.STACKING.value}) if name == "currency" else None
