from collections.abc import Iterable
from contextlib import suppress
from html import escape
from typing import Any

from django import forms
from django.contrib.admin.widgets import AutocompleteSelect
from django.utils.safestring import mark_safe


class KeepingSelect(forms.Select):
    """Also offers a stored value that is no longer a choice, so that saving does not drop it."""

    def optgroups(self, name: str, value: Any, attrs: Any = None) -> list[Any]:
        groups = super().optgroups(name, value, attrs)
        offered = {str(option["value"]) for _, options, _ in groups for option in options}
        for stray in set(value) - offered:
            label = f"{stray} (unknown)" if stray else "(empty)"
            option = self.create_option(name, stray, label, True, len(groups))
            groups.append((None, [option], len(groups)))
        return groups


class KeepingAutocomplete(KeepingSelect, AutocompleteSelect):
    #: The stored row's own choice, where the form has it at hand.
    current: tuple[object, str] | None = None

    def build_attrs(self, *args: Any, **kwargs: Any) -> dict[str, Any]:
        """Tells a page's scripts which table it offers, and which column its values are from."""
        field: Any = self.field
        target = {"data-table": field.related_model.table, "data-by": field.target_field.column}
        return super().build_attrs(*args, **kwargs) | target

    def optgroups(self, name: str, value: Any, attrs: Any = None) -> list[Any]:
        """Django would look the label up again, once for each row of an inline."""
        options = [] if self.is_required else [self.create_option(name, "", "", False, 0)]
        if self.current and value == [str(self.current[0])]:
            options.append(self.create_option(name, value[0], self.current[1], True, len(options)))
        elif any(value):
            with suppress(ValueError, OverflowError):  # What was submitted cannot be an id.
                return super().optgroups(name, value, attrs)
        return [(None, options, 0)]


def select_options(choices: Iterable[tuple[object, object]], chosen: object) -> str:
    # format_html_join is four times slower, which shows with 500 rooms.
    return mark_safe(
        "".join(
            f'<option value="{escape(str(value))}"{" selected" * (str(value) == chosen)}>'
            f"{escape(str(label))}</option>"
            for value, label in choices
        )
    )
