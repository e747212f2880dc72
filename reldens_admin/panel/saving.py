"""How an admin form's rows meet the workspace's verdict on them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from django.forms import BaseFormSet

from reldens_admin.engine.problems import Problem
from reldens_admin.panel.forms import Refusals, RowForm


@dataclass
class SavedForms:
    """A page's main form and its inline forms, just after they were saved."""

    main: RowForm
    formsets: Iterable[BaseFormSet[Any]]

    def __post_init__(self) -> None:
        forms = [self.main, *(form for formset in self.formsets for form in formset)]
        self._by_row = {(form.instance._meta.db_table, form.instance.pk): form for form in forms}

    def form_of(self, problem: Problem) -> RowForm | None:
        return self._by_row.get((problem.table, problem.row_id))

    def input_name(self, problem: Problem, column: str) -> str | None:
        form = self.form_of(problem)
        field = form and form.field_for(column)
        return form.add_prefix(field) if form and field else None

    def refusals(self, problems: Sequence[Problem]) -> Refusals:
        """Each problem beside its field, or at the top if its row is not on this page."""
        placed: dict[str | None, list[tuple[str | None, str]]] = defaultdict(list)
        for problem in problems:
            form = self.form_of(problem)
            field = form.field_for(problem.column) if form else None
            placed[form.prefix if form else None].append(
                (field, f"{problem.message} {problem.fix}")
            )
        # The main form must fail too: Django ignores the errors of a row marked for deletion.
        placed[None].append((None, "Nothing was saved."))
        return placed
