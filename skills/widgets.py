"""Picking stats, so that nobody types a path."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, Self

from django import forms
from django.apps import apps

from reldens_admin.engine.stat_paths import CURRENT, MAXIMUM
from reldens_admin.panel.widgets import KeepingSelect

Choices = list[tuple[str, str]]


def path_choices() -> Choices:
    """Each stat, and then each stat's maximum."""
    stats = list(apps.get_model("skills.Stat").objects.order_by("pk"))
    return [
        *((f"{CURRENT}/{stat.key}", str(stat)) for stat in stats),
        *((f"{MAXIMUM}/{stat.key}", f"Maximum {stat}") for stat in stats),
    ]


class StatSelect(KeepingSelect):
    @classmethod
    def of_the_game(cls) -> Self:
        """One query for all the rows of an inline, and none unless the page is drawn."""
        choices: Any = cache(lambda: [("", "---------"), *path_choices()])
        return cls(choices=choices)


class StatsSelect(forms.Widget):
    """A box to tick for each stat. The value is the ticked paths, with commas between them.

    The stored paths come first, as they are and in their order, so that an untouched list comes
    back byte for byte, with its repeats and its mistakes.
    """

    template_name = "skills/stats_select.html"
    use_fieldset = True

    def __init__(self, choices: Callable[[], Choices]) -> None:
        super().__init__()
        self._choices = choices

    @classmethod
    def of_the_game(cls) -> Self:
        return cls(cache(path_choices))

    def get_context(self, name: str, value: Any, attrs: Any) -> dict[str, Any]:
        labels, chosen = dict(self._choices()), value.split(",") if value else []
        others = [(path, label) for path, label in labels.items() if path not in chosen]
        return super().get_context(name, value, attrs) | {
            "chosen": [(path, labels.get(path)) for path in chosen],
            "current": [each for each in others if not each[0].startswith(MAXIMUM)],
            "maximums": [each for each in others if each[0].startswith(MAXIMUM)],
        }

    def value_from_datadict(self, data: Mapping[str, Any], files: Any, name: str) -> Any:
        getlist = getattr(data, "getlist", None)
        return ",".join(getlist(name)) if getlist else data.get(name)

    def value_omitted_from_data(self, data: Mapping[str, Any], files: Any, name: str) -> bool:
        """A browser sends nothing for boxes that are not ticked, so the widget adds a mark."""
        return name not in data and f"{name}-shown" not in data
