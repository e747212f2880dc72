"""One level of one class: its rows, and the text of each of its cells."""

from dataclasses import dataclass, field, replace

from reldens_admin.engine.stat_paths import stat_key
from reldens_admin.workspace.changes import Key, Row
from skills.grid.edits import EXPERIENCE, GAIN, KEPT, SKILLS, TITLE, YES
from skills.grid.gains import Gain
from skills.models import ClassSkill, ClassTitle, Level, LevelModifier


@dataclass
class Line:
    number: int
    #: None in a gap.
    level: Row | None = None
    #: By the key of their stat. Those of any other property are under None.
    modifiers: dict[str | None, list[Row]] = field(default_factory=dict)
    titles: list[Row] = field(default_factory=list)
    unlocks: list[Row] = field(default_factory=list)

    def add_modifier(self, row: Row) -> None:
        self.modifiers.setdefault(stat_key(row["property_key"]), []).append(row)

    def copy(self) -> "Line":
        """Rows are replaced and never changed, so the two may share them."""
        return replace(self, modifiers=dict(self.modifiers))

    @property
    def experience(self) -> int:
        return (self.level or {}).get("required_experience") or 0

    @property
    def all_modifiers(self) -> list[Row]:
        """In the order in which the engine applies them."""
        return sorted((r for rows in self.modifiers.values() for r in rows), key=lambda r: r["id"])

    @property
    def skill_ids(self) -> list[int]:
        return [row["skill_id"] for row in self.unlocks if row["skill_id"] is not None]

    def rows(self) -> dict[Key, Row]:
        tables = {
            Level.table: [self.level] if self.level else [],
            LevelModifier.table: self.all_modifiers,
            ClassTitle.table: self.titles,
            ClassSkill.table: self.unlocks,
        }
        return {(table, row["id"]): row for table, rows in tables.items() for row in rows}

    def gain(self, stat: str) -> str | None:
        """None where one cell cannot say it, as when the stat and its maximum gain differently."""
        rows = self.modifiers.get(stat, [])
        gains = {(row["operation"], row["value"]) for row in rows}
        if len(gains) > 1 or len({row["property_key"] for row in rows}) < len(rows):
            return None
        return Gain(*gains.pop()).text if gains else ""

    def text(self, column: str) -> str | None:
        """None for a cell that cannot be typed into."""
        if column == KEPT:
            return YES if self.level else ""
        if column == EXPERIENCE:
            experience = self.level and self.level["required_experience"]
            return "" if experience is None else str(experience)
        if column == TITLE:
            return "".join(row["label"] for row in self.titles[-1:])
        if column == SKILLS:
            return ",".join(map(str, self.skill_ids))
        return self.gain(column.removeprefix(GAIN)) if column.startswith(GAIN) else None
