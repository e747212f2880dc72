"""Classes, their levels, and the skills that those unlock."""

from collections.abc import Iterator
from dataclasses import KW_ONLY, dataclass
from typing import ClassVar

from reldens_admin.engine.content.modifiers import BoundedModifier, Modifier
from reldens_admin.engine.content.relations import Record, parts, target
from reldens_admin.engine.content.skills import Skill, SkillUnlock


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
    _: KW_ONLY
    levels: list[Level] = parts("level_set_id")


@dataclass
class Unlock(SkillUnlock):
    class_path_id: int
    level_id: int
    level: LevelNumber | None = target("level_id")
    skill: Skill | None = target("skill_id")


@dataclass
class ClassName(Record):
    table: ClassVar[str] = "skills_class_path"

    key: str
    levels_set_id: int | None
    enabled: int | None

    def __str__(self) -> str:
        return self.key


@dataclass
class PlayerClass(ClassName):
    level_set: LevelSet | None = target("levels_set_id")
    unlocks: list[Unlock] = parts("class_path_id")


@dataclass
class WholeLevelSet(LevelSet):
    key: str | None
    classes: list[ClassName] = parts("levels_set_id")

    def __str__(self) -> str:
        """A set seldom has a name of its own, so it goes by that of its class."""
        return self.classes[0].key if self.classes else f"the level set {self.key or self.id}"

    def owned_modifiers(self) -> Iterator[tuple[str, Modifier]]:
        for level in self.levels:
            owner = f"Level {level.key} of {self}"
            yield from ((owner, row) for row in level.modifiers)


@dataclass
class LevelUpAnimation(Record):
    table: ClassVar[str] = "skills_class_level_up_animations"

    level_id: int | None
    animationData: str
