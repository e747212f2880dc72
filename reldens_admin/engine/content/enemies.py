"""Objects, as far as they fight."""

from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

from reldens_admin.engine import js
from reldens_admin.engine.content.items import Reward
from reldens_admin.engine.content.relations import Record, parts, target
from reldens_admin.engine.content.skills import Skill, SkillOutline
from reldens_admin.engine.rows import acting_class
from reldens_admin.engine.versions import LATEST, ClassType


@dataclass
class HeldStat(Record):
    table: ClassVar[str] = "objects_stats"

    object_id: int
    stat_id: int | None


@dataclass
class EnemyStat(HeldStat):
    value: int


@dataclass
class HeldSkill(Record):
    table: ClassVar[str] = "objects_skills"

    object_id: int
    skill_id: int | None
    skill: SkillOutline | None = target("skill_id")


@dataclass
class EnemySkill(Record):
    table: ClassVar[str] = HeldSkill.table

    object_id: int
    skill_id: int | None
    skill: Skill | None = target("skill_id")


@dataclass
class ObjectName(Record):
    table: ClassVar[str] = "objects"

    room_id: int | None
    object_class_key: str

    def __str__(self) -> str:
        return self.object_class_key

    @property
    def object_id(self) -> int:
        return self.id


@dataclass
class MayFight(ObjectName):
    """An enemy, or a respawn parent of any class."""

    only = {"class_type": (ClassType.ENEMY.value, ClassType.MULTIPLE.value)}

    class_type: int | None
    private_params: str | None
    enabled: int | None

    @cached_property
    def is_enemy(self) -> bool:
        private = js.read_params(self.private_params)
        return acting_class(self.class_type, private, LATEST) is ClassType.ENEMY

    @property
    def is_switched_off(self) -> bool:
        """The engine reads the switch only of a respawn parent."""
        return self.class_type == ClassType.MULTIPLE and not self.enabled


@dataclass
class EnemyOutline(MayFight):
    """Which stats and skills it has, whatever their numbers."""

    stats: list[HeldStat] = parts("object_id")
    skills: list[HeldSkill] = parts("object_id")


@dataclass
class Enemy(MayFight):
    stats: list[EnemyStat] = parts("object_id")
    skills: list[EnemySkill] = parts("object_id")
    rewards: list[Reward] = parts("object_id")


@dataclass
class OwnedReward(Reward):
    owner: ObjectName | None = target("object_id")

    def __str__(self) -> str:
        return f"A reward of {self.owner or self.object_id}"

    @property
    def room_id(self) -> int | None:
        return self.owner.room_id if self.owner else None
