from django.db import models

from reldens_admin.engine.config import read_value
from reldens_admin.engine.js import Json
from reldens_admin.workspace.fields import Reference, Text, Varchar
from reldens_admin.workspace.models import Content


class ConfigType(Content):
    natural_key = ("label",)

    label = Varchar(max_length=50)

    class Meta:
        db_table = "config_types"
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.label


class Config(Content):
    # Ids differ between installs of one game.
    matched_by = natural_key = ("scope", "path")
    unique_keys = (("scope", "path"),)

    scope = Varchar(help_text="server stays on the server; client is sent to every player.")
    path = Varchar(help_text="At least two parts, such as rooms/data/sendAll.")
    value = Text(blank=True)
    type = Reference(ConfigType, models.PROTECT, null=True, db_column="type", related_name="+")

    class Meta:
        db_table = "config"
        verbose_name = "setting"

    def __str__(self) -> str:
        return f"{self.scope}/{self.path}"

    @property
    def parsed(self) -> Json:
        """The value as the engine reads it."""
        return read_value(self.value, self.type_id)
