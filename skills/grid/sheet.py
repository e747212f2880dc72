"""A class's levels in memory, and what the engine makes of them."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from operator import itemgetter
from typing import Any, TypeVar

from reldens_admin.engine.content import classes
from reldens_admin.engine.content.relations import Record, columns_of
from reldens_admin.workspace.changes import Change, Key, Row
from skills.grid.lines import Line
from skills.models import ClassSkill, ClassTitle, Level, LevelModifier, LevelSet

#: The grid adds no level above this, and shows no gap above it.
MAX_LEVEL = 1000

_Record = TypeVar("_Record", bound=Record)


@cache
def _picker(cls: type[Record]) -> Callable[[Row], Any]:
    return itemgetter(*columns_of(cls))


def as_record(cls: type[_Record], row: Row, **relations: Any) -> _Record:
    return cls(*_picker(cls)(row), **relations)


@dataclass
class Sheet:
    #: None for a class that is being added.
    class_id: int | None
    level_set: Row
    lines: dict[int, Line]

    @classmethod
    def load(cls, class_id: int | None, set_id: int | None) -> "Sheet":
        """With no such set, it has the one that a new class gets."""
        blank = LevelSet(autoFillRanges=1).to_row()
        sheet = cls(class_id, next(iter(LevelSet.rows(pk=set_id).values()), blank), {})
        if set_id := sheet.level_set["id"]:
            by_id = {pk: Line(r["key"], r) for pk, r in Level.rows(level_set=set_id).items()}
            for row in LevelModifier.rows(level__level_set=set_id).values():
                by_id[row["level_id"]].add_modifier(row)
            sheet.lines = {line.number: line for line in by_id.values()}
        if class_id is not None:
            sheet._load_own(ClassTitle, "titles")
            sheet._load_own(ClassSkill, "unlocks")
        return sheet

    def _load_own(self, model: type[ClassTitle | ClassSkill], name: str) -> None:
        """The engine goes by a level's number, even if that level is another set's."""
        own = model.objects.filter(class_path=self.class_id)
        numbers = dict(own.values_list("pk", "level__key"))
        for pk, row in model.rows(class_path=self.class_id).items():
            if (number := numbers.get(pk)) is not None:
                getattr(self.lines.setdefault(number, Line(number)), name).append(row)

    def copy(self) -> "Sheet":
        return replace(self, lines={number: line.copy() for number, line in self.lines.items()})

    def line(self, number: int) -> Line:
        return self.lines.get(number) or Line(number)

    @property
    def fills_gaps(self) -> bool:
        return bool(self.level_set["autoFillRanges"])

    @property
    def top(self) -> int:
        return max((number for number, line in self.lines.items() if line.level), default=0)

    def for_engine(self) -> classes.LevelSet:
        levels = [
            as_record(
                classes.Level,
                line.level,
                modifiers=[as_record(classes.LevelModifier, row) for row in line.all_modifiers],
            )
            for line in self.lines.values()
            if line.level
        ]
        return as_record(classes.LevelSet, self.level_set, levels=levels)

    def _rows(self) -> dict[Key, Row]:
        rows = {key: row for line in self.lines.values() for key, row in line.rows().items()}
        return rows | {(LevelSet.table, self.level_set["id"]): self.level_set}

    def changes_from(self, stored: "Sheet") -> list[Change]:
        old, new = stored._rows(), self._rows()
        changed = (key for key in old | new if old.get(key) != new.get(key))
        return [Change(*key, old.get(key), new.get(key)) for key in changed]
