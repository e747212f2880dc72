"""The demo game's stats and skills."""

from typing import Any

from reldens_admin.demo import effects, pixels
from reldens_admin.demo.pixels import LEAF, RED, STONE, WOOD, Picture, Ramp
from reldens_admin.demo.rows import Rows
from reldens_admin.engine.action_sprites import ACTION_SPRITES, CONTROLS, PLAYS
from reldens_admin.engine.content.modifiers import Operation
from reldens_admin.engine.content.skills import SkillType as Kind
from reldens_admin.engine.js import JsonObject
from skills import models
from skills.models import Skill

#: In the order of their ids.
STATS = {"hp": "Health", "atk": "Attack", "def": "Defence", "speed": "Speed", "mp": "Mana"}


def add_stats(rows: Rows) -> None:
    for key, label in STATS.items():
        shown = {"showBase": True} if key in ("hp", "mp") else None
        rows.add(models.Stat, key=key, label=label, base_value=100, customData=shown)


def animation(rows: Rows, name: str, frames: list[Picture], **more: Any) -> JsonObject:
    """Add its image, and return its JSON."""
    sheet = pixels.zoomed(pixels.sheet(frames, len(frames)))
    rows.files[f"{ACTION_SPRITES}{name}.png"] = pixels.png(sheet)
    size = {"frameWidth": sheet.height, "frameHeight": sheet.height}
    return {**PLAYS, "img": name, **size, "start": 0, "end": len(frames) - 1, **more}


class _Builder:
    def __init__(self, rows: Rows, label: str, kind: Kind, **values: Any) -> None:
        self.rows, self.key = rows, label.lower().replace(" ", "_")
        values |= {"key": self.key, "label": label, "rangeAutomaticValidation": 1}
        self.skill = rows.add(Skill, type_id=kind.value, **values)

    def add(self, model: Any, **values: Any) -> None:
        self.rows.add(model, skill=self.skill, **values)

    def hits(self, damage: int) -> None:
        totals = {"attackProperties": "stats/atk", "defenseProperties": "stats/def"}
        self.add(models.Attack, affectedProperty="stats/hp", hitDamage=damage, **totals)

    def flies(self, speed: int, colour: Ramp) -> None:
        self.add(models.Projectile, magnitude=speed, objectWidth=8, objectHeight=8)
        self.plays("bullet", effects.orb(colour), repeat=-1)

    def costs(self, mana: int) -> None:
        values = {"key": "mp", "property_key": "stats/mp", "value": str(mana)}
        self.add(models.OwnerEffect, operation_id=Operation.SUBTRACT.value, **values)
        self.add(models.OwnerCondition, conditional="ge", **values)

    def plays(self, moment: str, frames: list[Picture], **more: Any) -> None:
        data = animation(self.rows, f"{self.key}_{moment}", frames, **more)
        self.add(models.SkillAnimation, key=moment, animationData=data)

    def looks(self, emblem: str, colour: Ramp) -> Skill:
        self.plays("hit", effects.burst(colour), depthByPlayer="above")
        button = pixels.zoomed(effects.button(emblem, colour))
        self.rows.files[f"{CONTROLS}{self.key}.png"] = pixels.png(button)
        return self.skill


def add_skills(rows: Rows) -> dict[str, Skill]:
    """Returns those that players can learn, by key. The first is every enemy's."""
    for kind in Kind:
        rows.add(models.SkillType, key=kind.name.lower())
    for key in ("object", "player"):
        rows.add(models.Target, target_key=key, target_label=key.title())
    _Builder(rows, "Headbutt", Kind.ATTACK, range=48, skillDelay=800).hits(4)

    critical = {"criticalChance": 10, "criticalMultiplier": 2}
    swing = _Builder(rows, "Oar swing", Kind.ATTACK, range=56, skillDelay=600, **critical)
    swing.hits(6)

    harpoon = _Builder(rows, "Harpoon", Kind.PROJECTILE_ATTACK, range=220, skillDelay=2500)
    harpoon.hits(11)
    harpoon.flies(420, STONE)

    ember = _Builder(rows, "Ember", Kind.PROJECTILE_ATTACK, range=260, skillDelay=1200)
    ember.hits(9)
    ember.flies(320, RED)
    ember.costs(3)

    timing = {"skillDelay": 6000, "castTime": 1000}
    mend = _Builder(rows, "Mend", Kind.EFFECT, range=96, allowSelfTarget=1, **timing)
    healing = {"property_key": "stats/hp", "value": "25", "maxProperty": "statsBase/hp"}
    mend.add(models.TargetEffect, key="hp", operation_id=Operation.ADD.value, **healing)
    mend.costs(10)
    mend.plays("cast", effects.orb(LEAF), repeat=-1, destroyTime=timing["castTime"])

    learnt = [
        swing.looks("oar", WOOD),
        harpoon.looks("hook", STONE),
        ember.looks("flame", RED),
        mend.looks("cross", LEAF),
    ]
    return {skill.key: skill for skill in learnt}
