from django.db import models

from features.mentions import EventItems
from reldens_admin.engine.vocabulary.items import EVENT_DATA
from reldens_admin.workspace.declarations import Menu
from reldens_admin.workspace.fields import DateTime, Flag, JsonText, Reference, Unsigned, Varchar
from reldens_admin.workspace.models import Content

_MOMENT_HELP = "Such as 2030-12-24 18:00. Leave it empty for no limit."


class ChatType(Content):
    natural_key = ("key",)
    has_fixed_ids = True
    menu = Menu("Features")
    list_columns = ("key", "show_tab", "also_show_in")

    key = Varchar(max_length=50)
    show_tab = Flag("has a tab", null=True, blank=True)
    also_show_in = Reference(
        "self",
        models.DO_NOTHING,
        null=True,
        blank=True,
        db_column="also_show_in_type",
        related_name="+",
        verbose_name="also shows in",
    )

    class Meta:
        db_table = "chat_message_types"
        ordering = ["pk"]


class RewardEvent(Content):
    """A gift for logging in. The game lets two be alike in every column, so it has no key."""

    mentions = (EventItems("event_data"),)
    menu = Menu("Features")
    list_columns = ("label", "enabled", "active_from", "active_to")

    label = Varchar(help_text="Text, or the key of a snippet.")
    description = Varchar(null=True, blank=True)
    handler_key = Varchar("handler", default="login")
    event_key = Varchar("game event", default="reldens.joinRoomEnd")
    event_data = JsonText("reward", max_length=255, vocabulary=EVENT_DATA)
    position = Unsigned(default=0)
    enabled = Flag(null=True, blank=True, default=1)
    active_from = DateTime(null=True, blank=True, help_text=_MOMENT_HELP)
    active_to = DateTime(null=True, blank=True, help_text=_MOMENT_HELP)

    class Meta:
        db_table = "rewards_events"
        ordering = ["position", "pk"]

    def __str__(self) -> str:
        return self.label
