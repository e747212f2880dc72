"""The grid as a page shows it. Its rows are drawn here, since a template is ten times slower."""

from collections.abc import Mapping
from functools import cached_property
from html import escape

from django.utils.safestring import mark_safe

from reldens_admin.engine.combat.levels import Step, curve
from reldens_admin.engine.content.classes import Level as EngineLevel
from reldens_admin.engine.content.classes import LevelSet
from reldens_admin.panel.links import row_url
from skills.grid.charts import Chart, charts, number_text
from skills.grid.editing import Editor
from skills.grid.edits import EXPERIENCE, GAIN, KEPT, SKILLS, TITLE, Edits
from skills.grid.lines import Line
from skills.grid.sheet import MAX_LEVEL, Sheet
from skills.models import Level, Skill, Stat

_CHIP = '<button type="button" data-skill="{0}" aria-label="Remove {1}">{1}</button>'


class Grid:
    def __init__(self, stored: Sheet, edits: Edits) -> None:
        self.stored, self.edits = stored, edits
        editor = Editor(stored, edits)
        self.sheet, self._mistakes = editor.sheet, editor.mistakes

    @cached_property
    def stats(self) -> dict[str, Stat]:
        return {stat.key: stat for stat in Stat.objects.order_by("pk")}

    @cached_property
    def shown_stats(self) -> list[Stat]:
        lines = [*self.stored.lines.values(), *self.sheet.lines.values()]
        keys = {*self.edits.stats, *(key for line in lines for key in line.modifiers)}
        typed = {column for cells in self.edits.cells.values() for column in cells}
        return [s for key, s in self.stats.items() if key in keys or GAIN + key in typed]

    @property
    def other_stats(self) -> list[Stat]:
        return [stat for stat in self.stats.values() if stat not in self.shown_stats]

    @cached_property
    def columns(self) -> dict[str, str]:
        """Those that hold numbers, with their headings."""
        return {EXPERIENCE: "Experience"} | {GAIN + s.key: str(s) for s in self.shown_stats}

    @cached_property
    def skills(self) -> dict[int, str]:
        found = Skill.objects.values_list("pk", "label", "key")
        return {pk: label or key for pk, label, key in found}

    @cached_property
    def _level_set(self) -> LevelSet:
        return self.sheet.for_engine()

    @property
    def charts(self) -> list[Chart]:
        return charts(self._level_set, self.stats)

    @property
    def mistakes(self) -> list[str]:
        return [f"{self.place(*cell)}: {text}" for cell, text in self._mistakes.items()]

    def place(self, number: int, column: str) -> str:
        return f"Level {number}" + f", {self.columns.get(column, column)}" * (column != KEPT)

    @property
    def body(self) -> str:
        sheet = self.sheet
        steps = {step.level: step for step in curve(self._level_set.levels, sheet.fills_gaps)}
        used = (n for n, line in sheet.lines.items() if line.level or line.titles or line.unlocks)
        numbers = sorted({*range(1, min(sheet.top, MAX_LEVEL) + 1), *used})
        return mark_safe("".join(self._row(sheet.line(n), steps.get(n)) for n in numbers))

    def _inherited(self, step: Step[EngineLevel] | None) -> Mapping[str, str | None]:
        if not (step and step.is_filled):
            return {}
        gains = {column: self.sheet.line(step.row.key).text(column) for column in self.columns}
        return gains | {EXPERIENCE: number_text(step.experience).replace(",", "")}

    def _row(self, line: Line, step: Step[EngineLevel] | None) -> str:
        number, inherited = line.number, self._inherited(step)
        saved = self.stored.line(number).level if line.level else None
        url = row_url(Level.table, saved["id"]) if saved else ""
        more = "…" * any(key not in self.stats for key in line.modifiers)
        cells = [self._cell(line, c, inherited.get(c), url) for c in (*self.columns, TITLE)]
        kind = "own" if line.level else "filled" if step else "missing"
        name = f'<a href="{url}">{number}{more}</a>' if url else number
        return (
            f'<tr data-level="{number}" class="{kind}"><th scope="row">{name}</th>{"".join(cells)}'
            f'<td class="unlocks">{self._skills(line)}</td><td><button type="button" data-remove '
            f'aria-label="Remove level {number}">×</button></td></tr>'
        )

    def _input(self, line: Line, column: str, text: str, attributes: str) -> str:
        """In a line that has been edited, it also says what is stored."""
        if cells := self.edits.cells.get(line.number):
            seen = self.stored.line(line.number).text(column) or ""
            text = cells[column].text if column in cells else text
            attributes += f' data-seen="{escape(seen)}"'
        if (line.number, column) in self._mistakes:
            attributes += ' aria-invalid="true"'
        return f'<input data-column="{escape(column)}" value="{escape(text)}" {attributes}>'

    def _cell(self, line: Line, column: str, inherited: str | None, url: str) -> str:
        if (text := line.text(column)) is None:
            return f'<td><a href="{url}">mixed</a></td>' if url else "<td>mixed</td>"
        attributes = f'aria-label="{escape(self.place(line.number, column))}"'
        attributes += f' placeholder="{escape(inherited)}"' if inherited else ""
        return f"<td>{self._input(line, column, text, attributes)}</td>"

    def _skills(self, line: Line) -> str:
        names = ((pk, escape(self.skills.get(pk, f"{pk} (unknown)"))) for pk in line.skill_ids)
        return (
            self._input(line, SKILLS, line.text(SKILLS) or "", 'type="hidden"')
            + "".join(_CHIP.format(*each) for each in names)
            + f'<button type="button" data-unlock aria-label="Unlock a skill at level '
            f'{line.number}">+</button>'
        )
