"""Turning what was typed into rows. A cell that was not touched changes no byte."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import cache, cached_property
from itertools import count
from typing import Any

from django.core.exceptions import ValidationError

from reldens_admin.engine.combat.levels import curve
from reldens_admin.engine.content.classes import Threshold
from reldens_admin.engine.stat_paths import CURRENT, MAXIMUM
from reldens_admin.workspace.changes import Row
from reldens_admin.workspace.models import Content
from skills.grid.edits import EXPERIENCE, GAIN, KEPT, SKILLS, TITLE, Edits, Typed
from skills.grid.gains import Gain
from skills.grid.lines import Line
from skills.grid.sheet import MAX_LEVEL, Sheet
from skills.models import ClassSkill, ClassTitle, Level, LevelModifier, Skill, Stat
from skills.models.levels import MAX_EXPERIENCE

#: Gives the first of a table's free ids.
FirstId = Callable[[type[Content]], int]
_FIRST_STEP = 100
_MAX_SKILLS = 1000


def _unsaved_id(model: type[Content]) -> int:
    return 2**62


@cache
def _blank(model: type[Content]) -> Row:
    return model().to_row()


class Editor:
    """Makes `sheet`, which is the stored one with the edits that could be understood."""

    def __init__(self, stored: Sheet, edits: Edits, first_id: FirstId = _unsaved_id) -> None:
        self.sheet = stored.copy()
        #: By level and column.
        self.mistakes: dict[tuple[int, str], str] = {}
        self._ids: Callable[[type[Content]], Iterator[int]] = cache(lambda m: count(first_id(m)))
        if edits.fills_gaps not in (None, stored.fills_gaps):
            self.sheet.level_set = stored.level_set | {"autoFillRanges": int(not stored.fills_gaps)}
        below: list[Line] = []
        for number in sorted({*stored.lines, *edits.cells}):
            line = self._edited(self.sheet.line(number), edits.cells.get(number, {}), below, stored)
            self.sheet.lines[number] = line
            below += [line] if line.level else []

    def _edited(
        self, line: Line, cells: Mapping[str, Typed], below: list[Line], stored: Sheet
    ) -> Line:
        if KEPT in cells and not cells[KEPT].text:
            return Line(line.number)
        if not line.level and any(typed.text for typed in cells.values()):
            if not 1 <= line.number <= MAX_LEVEL:
                self.mistakes[line.number, KEPT] = f"Levels go from 1 to {MAX_LEVEL:,}."
                return line
            self._add_level(line, below, stored)
        for column, typed in cells.items() if line.level else ():
            try:
                if column != KEPT and typed.text != line.text(column):
                    self._write(line, column, typed.text.strip())
            except ValueError as error:
                self.mistakes[line.number, column] = str(error)
            except ValidationError as error:
                self.mistakes[line.number, column] = error.messages[0]
        return line

    def _new(self, model: type[Content], **values: Any) -> Row:
        return _blank(model) | values | {"id": next(self._ids(model))}

    def _add_level(self, line: Line, below: list[Line], stored: Sheet) -> None:
        """It starts as the engine would have filled it in, with the gains of the level below."""
        is_filled = self.sheet.fills_gaps and line.number < stored.top
        line.level = level = self._new(
            Level,
            key=line.number,
            label=str(line.number),
            required_experience=_first_experience(line.number, below[-2:], is_filled),
            level_set_id=self.sheet.level_set["id"],
        )
        for row in below[-1].all_modifiers if below else ():
            line.add_modifier(self._new(LevelModifier, **row | {"level_id": level["id"]}))

    def _write(self, line: Line, column: str, text: str) -> None:
        level: Any = line.level
        own = {"class_path_id": self.sheet.class_id, "level_id": level["id"]}
        if line.text(column) is None:
            raise ValueError("This cannot be changed in the grid. Open the level's own page.")
        if column == EXPERIENCE:
            line.level = level | {"required_experience": _experience(text)}
        elif column == TITLE:
            ClassTitle.columns()["label"].run_validators(text)
            if "\0" in text:
                raise ValueError("A title cannot hold a NUL character.")
            rows = (line.titles or [self._new(ClassTitle, **own)]) if text else []
            line.titles = [row | {"label": text} for row in rows]
        elif column == SKILLS:
            ids = self._skill_ids(text)
            added = [pk for pk in ids if pk not in line.skill_ids]
            line.unlocks = [row for row in line.unlocks if row["skill_id"] in ids]
            line.unlocks += [self._new(ClassSkill, skill_id=pk, **own) for pk in added]
            if not self._skills.issuperset(added):
                raise ValueError("One of these skills no longer exists.")
        else:
            self._write_gain(line, column.removeprefix(GAIN), text, level["id"])

    def _write_gain(self, line: Line, stat: str, text: str, level_id: int) -> None:
        """A new gain raises the stat and its maximum alike, or healing would take it away."""
        if not text:
            line.modifiers.pop(stat, None)
            return
        if stat not in self._stats:
            raise ValueError("This stat no longer exists.")
        gain = Gain.parse(text)
        if gain.text != line.gain(stat):
            rows = line.modifiers.get(stat) or [
                self._new(LevelModifier, level_id=level_id, key=stat, property_key=f"{of}/{stat}")
                for of in (MAXIMUM, CURRENT)
            ]
            line.modifiers[stat] = [row | gain._asdict() for row in rows]

    def _skill_ids(self, text: str) -> list[int]:
        if not re.fullmatch(rf"(?:-?[0-9]{{1,18}}(?:,|\Z)){{0,{_MAX_SKILLS}}}", text):
            raise ValueError("Pick the skills from the list.")
        return list(dict.fromkeys(map(int, filter(None, text.split(",")))))

    @cached_property
    def _stats(self) -> set[str]:
        return set(Stat.objects.values_list("key", flat=True))

    @cached_property
    def _skills(self) -> set[int]:
        return set(Skill.objects.values_list("pk", flat=True))


def _experience(text: str) -> int | None:
    if not text:
        return None
    if not re.fullmatch(r"[0-9]{1,16}|[0-9]{1,3}(?:,[0-9]{3}){1,5}", text):
        raise ValueError("Write a whole number, 0 or more.")
    if (number := int(text.replace(",", ""))) > MAX_EXPERIENCE:
        raise ValueError(f"The game counts experience up to {MAX_EXPERIENCE:,}.")
    return number


def _first_experience(number: int, below: list[Line], is_filled: bool) -> int:
    """What auto-fill gives this level. Any other goes on as steeply as the two below it."""
    if not below:
        return 0
    first, last = below[0], below[-1]
    if is_filled:
        ends = [Threshold(0, last.number, last.experience, 0), Threshold(0, number + 1, 0, 0)]
        return int(min(curve(ends, auto_fill=True)[-2].experience, MAX_EXPERIENCE))
    step = (last.experience - first.experience) // max(last.number - first.number, 1)
    reached = last.experience + (step if step > 0 else _FIRST_STEP) * (number - last.number)
    return min(reached, MAX_EXPERIENCE)
