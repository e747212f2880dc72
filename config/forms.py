"""A setting's form, whose value input fits the setting's type."""

from typing import Any

from django import forms

from reldens_admin.engine.config import ValueType, misreading, read_value
from reldens_admin.engine.js import show
from reldens_admin.panel.forms import RowForm

_SHORT = 80


def is_one_line(text: str) -> bool:
    return len(text) <= _SHORT and text.isprintable()


def value_widget(text: str, value_type: int | None) -> forms.Widget:
    """Always an input that can hold this text, however wrong, so that saving loses nothing."""
    if value_type == ValueType.JSON or not is_one_line(text):
        return forms.Textarea({"rows": 8, "spellcheck": "false"})
    if value_type == ValueType.BOOLEAN:
        choices = {"1": "Yes (1)", "0": "No (0)"}
        choices.setdefault(text, f"“{text}”" if text else "Choose")
        return forms.Select(choices=choices.items())
    # Not type=number, which blanks what it cannot parse and follows the browser's locale.
    return forms.TextInput({"inputmode": "decimal"} if value_type == ValueType.FLOAT else None)


def reading(text: str, value_type: int | None) -> str:
    if value_type is None:
        return "Choose a type to see what the engine will read."
    read = show(read_value(text, value_type))
    return f"The engine reads {read:.2000}{'…' * (len(read) > 2000)}. " + (
        misreading(text, value_type) or ""
    )


def as_type(choice: object) -> int | None:
    return next((member for member in ValueType if str(member.value) == str(choice)), None)


class ConfigForm(RowForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if "value" not in self.fields:  # The page is read-only.
            return
        text, value_type = self["value"].value() or "", as_type(self["type"].value())
        # Stored line breaks need a textarea, or the form would not see that they were removed.
        held = text if is_one_line(self.instance.value) else self.instance.value
        self.fields["value"].widget = value_widget(held, value_type)
        self["value"].help_text = reading(text, value_type)
