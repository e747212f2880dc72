from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.utils.html import format_html

from audio.forms import MarkerForm, SoundForm
from audio.models import AudioCategory, Marker, Sound
from reldens_admin.engine.files import AUDIO
from reldens_admin.panel import slots
from reldens_admin.panel.admin import ContentAdmin
from reldens_admin.panel.files import url_of_path
from reldens_admin.panel.filters import ProblemFilter, RoomFilter
from rooms.models import Room

slots.add_tab(Room, "Music", "audio:room_music", order=2)


def _url(request: HttpRequest, sound: Sound) -> str:
    """Of the first of its files that the workspace has."""
    urls = (url_of_path(request, AUDIO + name) for name in sound.files_name.split(","))
    return next(filter(None, urls), "")


@admin.register(Sound)
class SoundAdmin(ContentAdmin):
    form = SoundForm
    change_form_template = "audio/sound.html"
    list_display = ["audio_key", "listen", "room", "category", "enabled", "problems"]
    list_filter = [RoomFilter, "category", ProblemFilter]
    search_fields = ["audio_key", "files_name", "room__name"]
    empty_hint = "Upload one here, or open a room and set its music."
    fieldsets = [
        (
            None,
            {"fields": [("upload", "files_name"), ("audio_key", "room"), ("category", "enabled")]},
        ),
        ("Playback", {"fields": ["config"], "classes": ["collapse"]}),
    ]
    part_options = {Marker: {"form": MarkerForm}}

    def prepare_rows(self, request: HttpRequest, rows: list[Any]) -> None:
        super().prepare_rows(request, rows)
        for sound in rows:
            sound.url = _url(request, sound)

    @admin.display
    def listen(self, sound: Any) -> str:
        player = '<audio controls preload="none" src="{}" aria-label="{}"></audio>'
        return sound.url and format_html(player, sound.url, sound)

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        """A sound with no category throws in the player's browser."""
        category = AudioCategory.objects.order_by("single_audio", "pk").first()
        return {"category": category and category.pk} | super().get_changeform_initial_data(request)

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> Any:
        if sound := kwargs.get("obj"):
            context["sound_url"] = _url(request, sound)
        return super().render_change_form(request, context, *args, **kwargs)
