import json
from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.utils.html import format_html

from features.forms import EventForm
from features.models import Locale, RewardEvent, Snippet
from reldens_admin.panel.admin import ContentAdmin
from reldens_admin.panel.filters import ProblemFilter


@admin.register(Snippet)
class SnippetAdmin(ContentAdmin):
    change_list_template = "features/snippets.html"
    list_display = ["key", "text", "locale", "problems"]
    list_filter = ["locale", ProblemFilter]
    search_fields = ["key", "value"]
    empty_hint = "Add one to replace a text of the game's, or to name a stat or a chat tab."

    def prepare_rows(self, request: HttpRequest, rows: list[Any]) -> None:
        super().prepare_rows(request, rows)
        can_change = self.has_change_permission(request)
        for snippet in rows:
            snippet.can_change = can_change

    @admin.display(ordering="value")
    def text(self, snippet: Any) -> str:
        """A browser drops the first line break in a text box, so one is put there for it."""
        if not snippet.can_change:
            return str(snippet.value)
        box = '<textarea rows="1" aria-label="{}" data-id="{}" data-seen="{}">\n{}</textarea>'
        return format_html(
            box, snippet.key, snippet.pk, json.dumps(snippet.to_row()), snippet.value
        )

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        locale = Locale.objects.filter(locale="en_US").first()
        return {"locale": locale and locale.pk} | super().get_changeform_initial_data(request)


@admin.register(RewardEvent)
class RewardEventAdmin(ContentAdmin):
    form = EventForm
    empty_hint = "Add one to give players something for logging in."
    fieldsets = [
        (None, {"fields": [("label", "description"), ("enabled", "active_from", "active_to")]}),
        ("Reward", {"fields": ["event_data", "image"]}),
        (
            "Handler and order",
            {"fields": [("handler_key", "event_key", "position")], "classes": ["collapse"]},
        ),
    ]
