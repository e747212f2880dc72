from features.mentions import EventImage, EventItems
from reldens_admin.engine.vocabulary.items import EVENT_DATA
from reldens_admin.workspace.declarations import HeldIn, Menu
from reldens_admin.workspace.fields import DateTime, Flag, JsonText, Unsigned, Varchar
from reldens_admin.workspace.links import NameInText
from reldens_admin.workspace.models import Content

_MOMENT_HELP = "Such as 2030-12-24 18:00. Leave it empty for no limit."


class RewardEvent(Content):
    """A gift for logging in. Two may have the same label."""

    natural_key = ("label",)
    mentions = (
        EventItems("event_data"),
        EventImage("event_data"),
        NameInText("label", "(?P<name>.+)", "features.Snippet", by="key"),
        NameInText("description", "(?P<name>.+)", "features.Snippet", by="key"),
    )
    held_in = (HeldIn("rewards_events_state", "rewards_events_id", "player_id"),)
    menu = Menu("Features", is_minor=True)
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
