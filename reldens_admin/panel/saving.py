"""How an admin form's rows meet the workspace's check of them."""

from collections.abc import Sequence
from typing import Any

from django.forms import BaseFormSet

from reldens_admin.engine.problems import Problem
from reldens_admin.panel.forms import RowForm
from reldens_admin.workspace.changes import Key
from reldens_admin.workspace.ownership import family


class PageForms:
    """A page's main form and its inline forms. Make it just before the inline rows are saved."""

    def __init__(
        self, main: RowForm, formsets: Sequence[BaseFormSet[Any]], *, is_new: bool
    ) -> None:
        self.main, self.formsets, self.is_new = main, formsets, is_new
        self._forms = [main, *(form for formset in formsets for form in formset)]
        self._ids = [form.instance.pk for form in self._forms]
        self._ids[0] = None if is_new else main.instance.pk

    @property
    def rows(self) -> set[Key]:
        """Those that the page shows, once they are saved."""
        rows = [*(form.instance for form in self._forms), *self.main.also_shown()]
        return {(row.table, row.pk) for row in rows if row.pk is not None}

    def _form_of(self, problem: Problem) -> RowForm | None:
        key = problem.table, problem.row_id
        return next((f for f in self._forms if (f.instance.table, f.instance.pk) == key), None)

    def shows(self, problem: Problem) -> bool:
        others = (part.table for row in self.main.also_shown() for part in family(type(row)))
        return self._form_of(problem) is not None or problem.table in others

    def input_name(self, problem: Problem, column: str) -> str | None:
        form = self._form_of(problem)
        field = form and form.field_for(column)
        return form.add_prefix(field) if form and field else None

    def reject(self, problems: Sequence[Problem]) -> None:
        """After a rollback: put each problem beside its field, or else at the top."""
        for problem in problems:
            form = self._form_of(problem)
            field = form.field_for(problem.column) if form else None
            (form or self.main).add_error(field, f"{problem.message} {problem.fix}")
        self.main.add_error(None, "Nothing was saved.")
        for form, pk in zip(self._forms, self._ids, strict=True):
            form.instance.pk, form.instance._state.adding = pk, pk is None
