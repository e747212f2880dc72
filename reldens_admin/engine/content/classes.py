"""Classes, their levels, and the skills that those unlock."""

from dataclasses import dataclass
from typing import ClassVar

from reldens_admin.engine.content.modifiers import BoundedModifier
from reldens_admin.engine.content.relations import Record, parts, target
from reldens_admin.engine.content.skills import Skill


@dataclass
class LevelModifier(BoundedModifier):
    table: ClassVar[str] = "skills_levels_modifiers"

    level_id: int


@dataclass
class LevelNumber(Record):
    table: ClassVar[str] = "skills_levels"

    key: int


@dataclass
class Threshold(LevelNumber):
    #: A lifetime total.
    required_experience: int | None
    level_set_id: int


@dataclass
class Level(Threshold):
    modifiers: list[LevelModifier] = parts("level_id")


@dataclass
class LevelSet(Record):
    table: ClassVar[str] = "skills_levels_set"

    autoFillRanges: int | None
    levels: list[Level] = parts("level_set_id")


@dataclass
class Unlock(Record):
    table: ClassVar[str] = "skills_class_path_level_skills"

    class_path_id: int
    level_id: int
    skill_id: int
    level: LevelNumber | None = target("level_id")
    skill: Skill | None = target("skill_id")


@dataclass
class PlayerClass(Record):
    table: ClassVar[str] = "skills_class_path"

    key: str
    levels_set_id: int | None
    enabled: int | None
    level_set: LevelSet | None = target("levels_set_id")
    unlocks: list[Unlock] = parts("class_path_id")

    def __str__(self) -> str:
        return self.key
