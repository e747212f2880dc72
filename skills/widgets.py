"""Picking stats, so that nobody types a path."""

from collections.abc import Callable
from functools import cache
from typing import Any, Self

from django import forms
from django.apps import apps
from django.utils.html import format_html, format_html_join

from reldens_admin.engine.stat_paths import CURRENT, MAXIMUM
from reldens_admin.panel.widgets import KeepingSelect

Choices = list[tuple[str, str]]
_BOX = '<label><input type="checkbox" value="{}"{}> {}</label>'
_UNKNOWN = '<span class="badge error">“{}” is no stat</span>'


def path_choices() -> Choices:
    """Each stat, and then each stat's maximum."""
    stats = apps.get_model("skills.Stat").objects.order_by("pk").values_list("key", "label")
    return [
        *((f"{CURRENT}/{key}", label or key) for key, label in stats),
        *((f"{MAXIMUM}/{key}", f"Maximum {label or key}") for key, label in stats),
    ]


class StatSelect(KeepingSelect):
    @classmethod
    def of_the_game(cls) -> Self:
        """One query for all the rows of an inline, and none unless the page is drawn."""
        choices: Any = cache(lambda: [("", "---------"), *path_choices()])
        return cls(choices=choices)


class StatsSelect(forms.Widget):
    """A box to tick for each stat, over a hidden input with the paths and commas between them.

    The stored paths come first and in their order, so that a tick changes nothing else.
    """

    template_name = "skills/stats_select.html"

    class Media:
        css = {"all": ["skills/stats.css"]}
        js = [forms.Script("skills/stats.js", type="module")]

    def __init__(self, choices: Callable[[], Choices]) -> None:
        super().__init__()
        self._choices = choices

    @classmethod
    def of_the_game(cls) -> Self:
        return cls(cache(path_choices))

    def get_context(self, name: str, value: Any, attrs: Any) -> dict[str, Any]:
        labels, chosen = dict(self._choices()), value.split(",") if value else []
        others = [path for path in labels if path not in chosen]
        current = [path for path in others if not path.startswith(MAXIMUM)]

        def boxes(paths: list[str], state: str = "") -> str:
            named = ((p, state, labels.get(p) or format_html(_UNKNOWN, p)) for p in paths)
            return format_html_join("", _BOX, named)

        return super().get_context(name, value, attrs) | {
            "boxes": boxes(chosen, " checked") + boxes(current),
            "maximums": boxes([path for path in others if path not in current]),
        }
