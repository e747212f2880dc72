"""Objects, as far as they fight."""

from dataclasses import dataclass
from typing import ClassVar

from reldens_admin.engine import js
from reldens_admin.engine.content.items import Reward
from reldens_admin.engine.content.relations import Record, parts, target
from reldens_admin.engine.content.skills import Skill
from reldens_admin.engine.rows import acting_class
from reldens_admin.engine.versions import ClassType, Version

#: The classes of the objects that may be enemies.
MAY_FIGHT = (ClassType.ENEMY, ClassType.MULTIPLE)


@dataclass
class EnemyStat(Record):
    table: ClassVar[str] = "objects_stats"

    object_id: int
    stat_id: int | None
    value: int


@dataclass
class EnemySkill(Record):
    table: ClassVar[str] = "objects_skills"

    object_id: int
    skill_id: int | None
    skill: Skill | None = target("skill_id")


@dataclass
class ObjectOutline(Record):
    table: ClassVar[str] = "objects"

    room_id: int | None
    object_class_key: str
    class_type: int | None
    private_params: str | None

    def __str__(self) -> str:
        return self.object_class_key

    @property
    def object_id(self) -> int:
        return self.id

    def is_enemy(self, version: Version) -> bool:
        private = js.read_params(self.private_params)
        return acting_class(self.class_type, private, version) is ClassType.ENEMY


@dataclass
class Enemy(ObjectOutline):
    enabled: int | None
    stats: list[EnemyStat] = parts("object_id")
    skills: list[EnemySkill] = parts("object_id")
    rewards: list[Reward] = parts("object_id")

    @property
    def is_switched_off(self) -> bool:
        """The engine reads the switch only of a respawn parent."""
        return self.class_type == ClassType.MULTIPLE and not self.enabled
