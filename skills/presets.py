"""The kinds of skill that makers add most, filled in with the stats that their game has."""

from collections.abc import Collection
from typing import Any, NamedTuple

from reldens_admin.engine.combat.enemies import CombatSettings
from reldens_admin.engine.content.modifiers import Operation
from reldens_admin.engine.content.skills import SkillType
from reldens_admin.engine.game import Game
from reldens_admin.engine.stat_paths import CURRENT, MAXIMUM, stat_key
from skills.models import Attack, OwnerEffect, Projectile, Stat, TargetEffect

PRESETS = {"melee": "Melee attack", "projectile": "Projectile", "heal": "Heal"}
#: The names that Reldens' installer gives the stats that fights use.
_TOTALS = {
    "attackProperties": "atk",
    "defenseProperties": "def",
    "aimProperties": "aim",
    "dodgeProperties": "dodge",
}
_MANA = "mp"


class Preset(NamedTuple):
    #: The values of the skill's form, and those of its parts' forms.
    skill: dict[str, Any]
    parts: dict[Any, list[dict[str, Any]]]


def _path(key: str | None, stats: Collection[str], group: str = CURRENT) -> str | None:
    return f"{group}/{key}" if key in stats else None


def _effect(path: str | None, operation: Operation, amount: int, **more: Any) -> list[Any]:
    effect = {"property_key": path, "operation": operation.value, "value": str(amount)}
    return [effect | more] if path else []


def preset_named(name: str, game: Game) -> Preset | None:
    if name not in PRESETS:
        return None
    stats = set(Stat.objects.values_list("key", flat=True))
    life = stat_key(CombatSettings.read(game.config).life)
    if name == "heal":
        healing = _effect(
            _path(life, stats), Operation.ADD, 20, maxProperty=_path(life, stats, MAXIMUM)
        )
        cost = _effect(_path(_MANA, stats), Operation.SUBTRACT, 5)
        skill = {"range": 100, "skillDelay": 5000, "castTime": 1000, "allowSelfTarget": 1}
        parts = {TargetEffect: healing, OwnerEffect: cost}
        return Preset(skill | {"type": SkillType.EFFECT.value}, parts)
    attack = {column: _path(key, stats) for column, key in _TOTALS.items()}
    attacks = [attack | {"affectedProperty": _path(life, stats), "hitDamage": 5}]
    if name == "melee":
        skill = {"type": SkillType.ATTACK.value, "range": 50, "skillDelay": 600}
        return Preset(skill, {Attack: attacks})
    skill = {"type": SkillType.PROJECTILE_ATTACK.value, "range": 250, "skillDelay": 1000}
    flight = {"magnitude": 350, "objectWidth": 5, "objectHeight": 5}
    return Preset(skill, {Attack: attacks, Projectile: [flight]})
