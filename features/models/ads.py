from django.db import models

from features.mentions import AdItem
from reldens_admin.engine.vocabulary.items import BANNER_DATA, VIDEO_DATA
from reldens_admin.workspace.declarations import HeldIn, Menu
from reldens_admin.workspace.fields import Flag, JsonText, Reference, Unsigned, Varchar
from reldens_admin.workspace.links import NameInText
from reldens_admin.workspace.models import Content


class AdProvider(Content):
    natural_key = ("key",)
    unique_keys = (natural_key,)
    is_short_list = True
    list_columns = ("key", "enabled")

    key = Varchar(help_text="Reldens knows crazyGames, gameMonetize and googleAdSense.")
    enabled = Flag(default=1)

    class Meta:
        db_table = "ads_providers"
        ordering = ["key"]


class AdType(Content):
    natural_key = ("key",)
    unique_keys = (natural_key,)
    is_short_list = True
    list_columns = ("key",)

    key = Varchar(help_text="Reldens knows banner and eventVideo.")

    class Meta:
        db_table = "ads_types"
        ordering = ["key"]


class Ad(Content):
    natural_key = ("key",)
    unique_keys = (natural_key,)
    held_in = (HeldIn("ads_played", "ads_id", "player_id"),)
    menu = Menu("Features", is_minor=True)
    list_columns = ("key", "provider", "type", "enabled")

    key = Varchar()
    provider = Reference(AdProvider, models.DO_NOTHING, null=True, related_name="+")
    type = Reference(AdType, models.DO_NOTHING, null=True, related_name="+")
    width = Unsigned("width (px)", null=True, blank=True)
    height = Unsigned("height (px)", null=True, blank=True)
    position = Varchar(max_length=50, null=True, blank=True)
    top = Unsigned("from the top (px)", null=True, blank=True)
    bottom = Unsigned("from the bottom (px)", null=True, blank=True)
    left = Unsigned("from the left (px)", null=True, blank=True)
    right = Unsigned("from the right (px)", null=True, blank=True)
    replay = Flag("plays more than once", null=True, blank=True)
    enabled = Flag(default=0, help_text="Its provider must be enabled too.")

    class Meta:
        db_table = "ads"
        ordering = ["key"]


class AdPart(Content):
    """An ad has at most one of each kind."""

    natural_key = ("ads_id",)
    unique_keys = (natural_key,)
    parent_field = "ads"

    ads = Reference(Ad, models.CASCADE, null=True, related_name="%(class)ss", verbose_name="ad")

    class Meta:
        abstract = True


class Banner(AdPart):
    banner_data = JsonText("when it shows", default="{}", vocabulary=BANNER_DATA)

    class Meta:
        db_table = "ads_banner"


class EventVideo(AdPart):
    mentions = (
        NameInText("event_key", r"(?:reldens\.)?activatedRoom_(?P<name>.+)", "rooms.Room", "name"),
        AdItem(),
    )
    list_columns = ("event_key",)

    event_key = Varchar("plays on", help_text="Such as reldens.activatedRoom_ and a room's name.")
    event_data = JsonText("reward", default="{}", vocabulary=VIDEO_DATA)

    class Meta:
        db_table = "ads_event_video"
        verbose_name = "video"
