from django.core.validators import RegexValidator

from reldens_admin.engine.vocabulary.skills import STAT_DATA
from reldens_admin.workspace.declarations import Given, HeldIn, Menu
from reldens_admin.workspace.fields import JsonText, Unsigned, Varchar
from reldens_admin.workspace.models import Content

#: The engine gives a player their stats only once, and crashes on one that they lack.
_FOR_EVERY_PLAYER = Given("players", {"base_value": "base_value", "value": "base_value"})
_fits_path = RegexValidator(
    r"\A[\w-]+\Z", "Paths and lists of paths hold it, so use only letters, digits, _ and -."
)


class Stat(Content):
    natural_key = ("key",)
    unique_keys = (natural_key,)
    held_in = (HeldIn("players_stats", "stat_id", "player_id", given=_FOR_EVERY_PLAYER),)
    is_short_list = True
    menu = Menu("Skills")
    list_columns = ("key", "label", "base_value")
    ignored_columns = ("label", "description")

    key = Varchar(
        validators=[_fits_path], help_text="Skills, items, levels and settings follow a new key."
    )
    label = Varchar(
        blank=True, help_text="For the panel. Players see the snippet that is named like the key."
    )
    description = Varchar(blank=True)
    base_value = Unsigned("starts at", default=0, help_text="For a new player.")
    customData = JsonText("custom data", null=True, blank=True, vocabulary=STAT_DATA)

    class Meta:
        db_table = "stats"
        ordering = ["key"]

    def __str__(self) -> str:
        return self.label or self.key
