"""One hit of a skill."""

import math
from enum import StrEnum
from typing import NamedTuple

from reldens_admin.engine.combat.modifiers import Stats, modified
from reldens_admin.engine.combat.numbers import ceil, floor
from reldens_admin.engine.content.skills import EFFECTS, Attack, Skill, paths_in

#: The most, in percent, that attack and defence can add to a hit or take from it.
MAX_SWING = 99


class Miss(StrEnum):
    DODGED = "dodged"
    NO_STAT = "a stat is missing"
    HARMLESS = "harmless"


class Hit(NamedTuple):
    #: Below 0, the hit heals.
    damage: float = 0
    #: The damage when it is a critical one.
    critical: float = 0
    #: Without criticals. None if the target never dies of it.
    hits_to_kill: int | None = None
    miss: Miss | None = None


def total(stats: Stats, paths: str | None) -> float | None:
    """The sum of a list of paths. None if one of them names nothing."""
    result = 0.0
    for path in paths_in(paths):
        if path not in stats:
            return None
        result += stats[path]
    return result


def _swing(gap: float, lesser: float) -> float:
    return min(MAX_SWING, gap * 100 / lesser) if gap < lesser else MAX_SWING


def _against_defence(attack: Attack, attacker: Stats, target: Stats) -> float:
    damage = float(attack.hitDamage)
    strength = total(attacker, attack.attackProperties) or 0
    defence = total(target, attack.defenseProperties) or 0
    if strength > defence:
        return damage + ceil(_swing(strength - defence, defence) * damage / 100)
    if strength < defence:
        return damage - floor(_swing(defence - strength, strength) * damage / 100)
    return damage


def _after_dodge(amount: float, aim: float, dodge: float) -> float:
    if not dodge > aim:
        return amount
    percent = (dodge - aim) * 100 / aim if aim else 100
    return amount - floor(amount * percent / 100)


def _critical_bonus(skill: Skill, damage: float) -> float:
    multiplier = 1 if skill.criticalMultiplier is None else skill.criticalMultiplier
    return damage * multiplier + (skill.criticalFixedValue or 0) - damage


def _hits_to_kill(life: float, damage: float) -> int | None:
    hits = life / damage if damage > 0 and life > 0 else math.inf
    return max(1, math.ceil(hits)) if math.isfinite(hits) else None


def _effect(skill: Skill, target: Stats, life: str) -> Hit:
    """An effect counts as a hit if it takes life. Each cast is taken to do what the first does."""
    damage = target[life] - modified(target, skill.target_effects)[life] if life in target else 0
    if damage > 0:
        return Hit(damage, damage, _hits_to_kill(target[life], damage))
    return Hit(miss=Miss.HARMLESS)


def hit(skill: Skill, attacker: Stats, target: Stats, life: str) -> Hit:
    """What the skill does to an unhurt target. `life` is the path of the stat that kills at 0."""
    if not (skill.deals_damage and (attack := skill.attack)):
        return _effect(skill, target, life) if skill.type in EFFECTS else Hit(miss=Miss.HARMLESS)
    aim, dodge = total(attacker, attack.aimProperties), total(target, attack.dodgeProperties)
    if aim is None or dodge is None or attack.affectedProperty not in target:
        return Hit(miss=Miss.NO_STAT)
    if attack.dodgeFullEnabled and dodge > aim * (attack.dodgeOverAimSuccess or 0):
        return Hit(miss=Miss.DODGED)
    damage = float(attack.hitDamage)
    if not attack.applyDirectDamage:
        damage = _against_defence(attack, attacker, target)
        if attack.damageAffected:
            damage = _after_dodge(damage, aim, dodge)
    bonus = _critical_bonus(skill, damage)
    if attack.criticalAffected:
        bonus = _after_dodge(bonus, aim, dodge)
    hits = _hits_to_kill(target[life], damage) if attack.affectedProperty == life else None
    return Hit(damage, damage + bonus, hits)
