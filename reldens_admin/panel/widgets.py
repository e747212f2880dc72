from typing import Any

from django import forms
from django.contrib.admin.widgets import AutocompleteSelect


class KeepingSelect(forms.Select):
    """Also offers a stored value that is no longer a choice, so that saving does not drop it."""

    def optgroups(self, name: str, value: Any, attrs: Any = None) -> list[Any]:
        groups = super().optgroups(name, value, attrs)
        offered = {str(option["value"]) for _, options, _ in groups for option in options}
        for stray in set(value) - offered - {""}:
            option = self.create_option(name, stray, f"{stray} (unknown)", True, len(groups))
            groups.append((None, [option], len(groups)))
        return groups


class KeepingAutocomplete(KeepingSelect, AutocompleteSelect):
    pass
