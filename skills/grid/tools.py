"""The grid's buttons. Each only adds to the edits, so nothing is written before Save."""

from typing import Any

from django import forms

from reldens_admin.engine.combat.levels import curve
from reldens_admin.engine.combat.numbers import to_number
from skills.grid.editing import Editor
from skills.grid.edits import EXPERIENCE, GAIN, KEPT, YES, Edits, Typed
from skills.grid.formula import Formula, FormulaError
from skills.grid.sheet import MAX_LEVEL, Sheet
from skills.models.levels import MAX_EXPERIENCE


def _type(edits: Edits, stored: Sheet, number: int, column: str, text: str) -> None:
    cells = edits.cells.setdefault(number, {})
    cells.pop(KEPT, None)
    seen = cells[column].seen if column in cells else stored.line(number).text(column)
    cells[column] = Typed(seen or "", text)


def add_level(edits: Edits, stored: Sheet) -> None:
    _type(edits, stored, Editor(stored, edits).sheet.top + 1, KEPT, YES)


def remove_level(edits: Edits, stored: Sheet, number: int) -> None:
    edits.cells.pop(number, None)
    if stored.line(number).level:
        _type(edits, stored, number, KEPT, "")


class FillForm(forms.Form):
    column = forms.RegexField(rf"\A(?:{EXPERIENCE}|{GAIN}.+)\Z", strip=False)
    first = forms.IntegerField(label="From level", min_value=1, max_value=MAX_LEVEL)
    last = forms.IntegerField(label="To level", min_value=1, max_value=MAX_LEVEL)
    formula = forms.CharField()

    def clean_formula(self) -> Formula:
        try:
            return Formula(self.cleaned_data["formula"])
        except FormulaError as error:
            raise forms.ValidationError(str(error)) from None

    def clean(self) -> dict[str, Any]:
        if self.cleaned_data.get("first", 0) > self.cleaned_data.get("last", MAX_LEVEL):
            self.add_error("last", "It cannot be below the first.")
        return self.cleaned_data

    def fill(self, edits: Edits, stored: Sheet) -> None:
        """Raises FormulaError. Levels that are missing are added."""
        column, first, last, formula = map(self.cleaned_data.__getitem__, self.fields)
        sheet = Editor(stored, edits).sheet
        value = _below(sheet, column, first)
        for number in range(first, last + 1):
            value = formula.at(number, value)
            if column == EXPERIENCE and not 0 <= value <= MAX_EXPERIENCE:
                raise FormulaError(
                    f"The formula gives {value:,.6g} at level {number}. Experience goes from 0 "
                    f"to {MAX_EXPERIENCE:,}."
                )
            text = str(value) if column == EXPERIENCE else f"{value:+d}" if value else ""
            _type(edits, stored, number, column, text)
            if not stored.line(number).level:  # Even if its cell stays empty.
                _type(edits, stored, number, KEPT, YES)


def _below(sheet: Sheet, column: str, number: int) -> float:
    """The column's value in the level below this one, or 0."""
    steps = [s for s in curve(sheet.for_engine().levels, sheet.fills_gaps) if s.level < number]
    if not steps:
        return 0
    if column == EXPERIENCE:
        return steps[-1].experience
    return to_number(sheet.line(steps[-1].row.key).text(column) or "")
