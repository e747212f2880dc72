from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.utils.html import format_html

from reldens_admin.panel.admin import ContentAdmin
from reldens_admin.panel.files import url_of_path


class PicturedAdmin(ContentAdmin):
    """For a row whose one image is named after its key. Its form is an `ImageForm`."""

    change_form_template = "skills/pictured_form.html"

    def _image_url(self, request: HttpRequest, row: Any) -> str:
        return url_of_path(request, row.mentions[0].path_of(row.key))

    def prepare_rows(self, request: HttpRequest, rows: list[Any]) -> None:
        super().prepare_rows(request, rows)
        for row in rows:
            row.image_url = self._image_url(request, row)

    @admin.display(description="key", ordering="key")
    def name(self, row: Any) -> str:
        if not row.image_url:
            return format_html('<span class="thumb"></span>{}', row.key)
        return format_html('<img class="thumb" src="{}" alt="">{}', row.image_url, row.key)

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if row := kwargs.get("obj"):
            context["image_url"] = self._image_url(request, row)
        return super().render_change_form(request, context, *args, **kwargs)
