"""The base of every form for a game's row."""

import json
import operator
from contextlib import suppress
from functools import cached_property
from itertools import takewhile
from typing import Any

from django import forms
from django.utils.text import Truncator, normalize_newlines

from reldens_admin.engine import js
from reldens_admin.panel.params.field import ParamsWidget, rebase
from reldens_admin.panel.widgets import KeepingAutocomplete
from reldens_admin.workspace.changes import Row
from reldens_admin.workspace.models import Content, Edit, Tracked

SEEN = "seen"


def _as_submitted(field: forms.Field, text: object) -> str:
    """Stored text as it comes back from a browser in which nobody has touched it."""
    lines = normalize_newlines("" if text is None else str(text)).replace("\0", "\ufffd")
    return lines if isinstance(field.widget, forms.Textarea) else lines.replace("\n", "")


def _excerpts(*values: object) -> list[str]:
    """Short enough for a message, starting near where they first differ."""
    old, new = ("" if value is None else str(value) for value in values)
    same = sum(takewhile(bool, map(operator.eq, old, new)))
    start = max(same - 40, 0)
    return ["…" * bool(start) + Truncator(text[start:]).chars(400) for text in (old, new)]


def last_blank(row: Tracked, column: str, text: str | None) -> str | None:
    """For a JSON column that is being emptied: the NULL, '' or '{}' that it last held."""
    if row.pk is None or js.is_blank(row.to_row()[column]):
        return text
    edits = Edit.objects.filter(table=row.table, row_id=row.pk)
    earlier = (edit.before[column] for edit in edits.reverse() if edit.before)
    return next(filter(js.is_blank, earlier), text)


class RowForm(forms.ModelForm[Any]):
    """Validates and writes only the fields that were touched, and never over another's work.

    The row travels with the form as it was seen, so "touched" means changed by this person.
    """

    seen = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._stored: Row | None = None if self.instance._state.adding else self.instance.to_row()
        self._seen = self._stored
        self._columns = {
            field.name: column
            for column, field in self.instance.columns().items()
            if field.name in self.fields
        }
        if self._stored:
            self.initial[SEEN] = json.dumps(self._stored)
        for name in self._columns:
            widget = self.fields[name].widget
            if (
                isinstance(widget, KeepingAutocomplete)
                and name in self.instance._state.fields_cache
            ):
                target = getattr(self.instance, name)
                widget.current = target and (self.initial.get(name), str(target))
        with suppress(KeyError, TypeError, ValueError):
            seen = json.loads(self.data[self.add_prefix(SEEN)])
            self._seen = {column: seen[column] for column in self.instance.columns()}

    @property
    def is_stale(self) -> bool:
        """Whether somebody else has changed the row since this person saw it."""
        return self._stored is not None and self._stored != self._seen

    def _is_touched(self, name: str, seen: Row) -> bool:
        bound, value = self[name], seen[self._columns[name]]
        if bound.field.widget.value_omitted_from_data(self.data, self.files, bound.html_name):
            return False
        if isinstance(bound.field, forms.CharField):
            return _as_submitted(bound.field, bound.data) != _as_submitted(bound.field, value)
        return bound.field.has_changed(value, bound.data)

    @cached_property
    def changed_data(self) -> list[str]:
        changed = [name for name in super().changed_data if name != SEEN]
        if self._seen is None:
            return changed
        own = {*self._columns, self.instance._meta.pk.name}
        touched = [name for name in self._columns if self._is_touched(name, self._seen)]
        return touched + [name for name in changed if name not in own]

    def full_clean(self) -> None:
        if not self.is_bound or self._seen is None:
            super().full_clean()
        else:
            self._clean_touched()
            self._catch_up(self._seen)

    def _clean_touched(self) -> None:
        every_field = self.fields
        untouched = self._columns.keys() - set(self.changed_data)
        self.empty_permitted = True
        self.fields = {name: f for name, f in every_field.items() if name not in untouched}
        try:
            super().full_clean()
        finally:
            self.fields = every_field

    def clean(self) -> dict[str, Any]:
        super().clean()
        for name, value in self.cleaned_data.items():
            if name in self._columns and isinstance(self.fields[name].widget, forms.Textarea):
                self.cleaned_data[name] = self._in_stored_style(name, value)
        return self.cleaned_data

    def _in_stored_style(self, name: str, text: str | None) -> str | None:
        column = self._columns[name]
        if isinstance(self.fields[name].widget, ParamsWidget) and js.is_blank(text):
            return last_blank(self.instance, column, text)
        ending = "\r\n" if "\r\n" in ((self._stored or {}).get(column) or "") else "\n"
        return text and normalize_newlines(text).replace("\n", ending)

    def _catch_up(self, seen: Row) -> None:
        """Show what others have saved since, and keep what this person has typed."""
        if self._stored is None:
            if self.has_changed():
                self.add_error(None, "Somebody deleted this row while you were editing it.")
            return
        if not self.is_stale:
            return
        data = {key: self.data[key] for key in self.data}
        data[self.add_prefix(SEEN)] = self.initial[SEEN]
        for name, column in self._columns.items():
            old, new, bound = seen[column], self._stored[column], self[name]
            if old == new:
                continue
            if name not in self.changed_data:
                data[bound.html_name] = new
            elif isinstance(bound.field.widget, ParamsWidget):
                data[bound.html_name] = rebase(old, bound.data, new)
            data.pop(f"{bound.html_name}-form", None)
            if self.has_changed():
                old, new = _excerpts(old, new)
                self.add_error(
                    name,
                    f"Somebody changed this from “{old}” to “{new}” while you were editing. "
                    "Your own changes are still here: check them, and save again.",
                )
        self.data = data

    def make_optional(self, name: str, placeholder: str) -> None:
        """For a column that the form fills in when it is left empty."""
        if field := self.fields.get(name):  # Somebody who may only look has no fields.
            field.required = False
            field.widget.attrs["placeholder"] = placeholder

    def value_of(self, name: str) -> Any:
        """While cleaning: what a column will hold, whether or not it was touched."""
        return self.cleaned_data.get(name, getattr(self.instance, name))

    def also_shown(self) -> list[Content]:
        """Other rows that its page edits with all their parts, and whose problems are its own."""
        return []

    def field_for(self, column: str) -> str | None:
        return next((name for name, own in self._columns.items() if own == column), None)


class RowFormSet(forms.BaseInlineFormSet[Any, Any, Any]):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.extra = len(kwargs.get("initial") or ())

    def clean(self) -> None:
        super().clean()
        # Django ignores the errors of a row that is marked for deletion.
        if any(form.is_stale and form.errors for form in self.initial_forms):
            raise forms.ValidationError("Somebody has changed one of these rows.")
