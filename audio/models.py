from django.db import models

from audio.mentions import cues
from reldens_admin.engine.files import AUDIO
from reldens_admin.engine.vocabulary.audio import SOUND_CONFIG
from reldens_admin.workspace.declarations import HeldIn, Menu
from reldens_admin.workspace.fields import Flag, JsonText, Reference, Unsigned, Varchar
from reldens_admin.workspace.links import NeedsFile
from reldens_admin.workspace.models import Content
from rooms.models import Room


class AudioCategory(Content):
    """A switch in each player's settings, such as Music."""

    natural_key = ("category_key",)
    unique_keys = (natural_key, ("category_label",))
    held_in = (HeldIn("audio_player_config", "category_id", "player_id"),)
    is_short_list = True
    list_columns = ("category_key", "category_label", "enabled", "single_audio")

    category_key = Varchar("key")
    category_label = Varchar("label")
    enabled = Flag(null=True, blank=True, default=1)
    single_audio = Flag("one at a time, and whole", null=True, blank=True, default=0)

    class Meta:
        db_table = "audio_categories"
        verbose_name_plural = "audio categories"
        ordering = ["category_key"]

    def __str__(self) -> str:
        return self.category_label or self.category_key


class Sound(Content):
    """It goes with its room: the game's database would make it play everywhere instead."""

    natural_key = ("audio_key",)
    unique_keys = (natural_key,)
    parent_field = "room"
    mentions = (NeedsFile("files_name", AUDIO, is_list=True), *cues("audio_key"))
    menu = Menu("Features", "Audio")
    list_columns = ("audio_key", "room", "category", "files_name", "enabled")

    audio_key = Varchar("key", help_text="A room's name makes it that room's music.")
    files_name = Varchar(
        "files", help_text="In assets/audio. With commas, the same sound in several formats."
    )
    config = JsonText("playback", null=True, blank=True, max_length=255, vocabulary=SOUND_CONFIG)
    room = Reference(
        Room,
        models.CASCADE,
        null=True,
        blank=True,
        related_name="sounds",
        help_text="Leave it empty to load it in every room.",
    )
    category = Reference(
        AudioCategory, models.CASCADE, null=True, blank=True, related_name="sounds"
    )
    enabled = Flag(null=True, blank=True, default=1)

    class Meta:
        db_table = "audio"
        ordering = ["audio_key"]


class Marker(Content):
    """A stretch of a sound, named after what plays it."""

    natural_key = ("audio_id", "marker_key")
    unique_keys = (natural_key,)
    parent_field = "audio"
    mentions = cues("marker_key")
    list_columns = ("marker_key", "start", "duration")

    audio = Reference(
        Sound, models.CASCADE, null=True, related_name="markers", verbose_name="sound"
    )
    marker_key = Varchar("plays on")
    start = Unsigned("from (s)", default=0)
    duration = Unsigned("lasts (s)", default=1)
    config = JsonText("playback", null=True, blank=True)

    class Meta:
        db_table = "audio_markers"
