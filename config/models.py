from collections.abc import Hashable, Sequence
from itertools import accumulate
from typing import Any

from django.core.validators import RegexValidator
from django.db import models

from config import mentions as names
from reldens_admin.engine.collation import fold
from reldens_admin.engine.config import read_value
from reldens_admin.engine.js import MAX_DEPTH, Json
from reldens_admin.workspace.changes import Row
from reldens_admin.workspace.declarations import Menu
from reldens_admin.workspace.errors import UserError
from reldens_admin.workspace.fields import Reference, Text, Varchar
from reldens_admin.workspace.models import Content

#: The scope that the engine sends to every player.
PUBLIC_SCOPE = "client"
#: The scope in which the panel keeps its own records in the game. It is never pulled.
OWN_SCOPE = "reldens-admin"

_PART = r"[^/\s](?:[^/\r\n]*[^/\s])?"
_one_part = RegexValidator(rf"\A{_PART}\Z", "Write one word, such as server or client.")
_parts = RegexValidator(
    rf"\A{_PART}(?:/{_PART})*\Z",
    "Write names with one slash between them, and no space or slash at either end.",
)


class Config(Content):
    # Ids differ between installs of one game.
    matched_by = natural_key = ("scope", "path")
    order_matters = True
    unique_keys = (natural_key,)
    mentions = (
        names.RoomIdInValue(),
        names.RoomNamesInValue(),
        names.ClassIdInValue(),
        names.SkillKeyInValue(),
        names.StatsInValue(),
        names.StatInPath(),
        names.FilesInValue(),
        names.AnimationInValue(),
    )
    menu = Menu("Settings", "Config")

    scope = Varchar(
        validators=[_one_part],
        help_text="server stays on the server; client is sent to every player.",
    )
    path = Varchar(validators=[_parts], help_text="At least two parts, such as rooms/data/sendAll.")
    value = Text(blank=True)
    type = Reference("ConfigType", models.PROTECT, null=True, db_column="type", related_name="+")

    class Meta:
        db_table = "config"
        verbose_name = "setting"

    def __str__(self) -> str:
        return f"{self.scope}/{self.path}"

    @classmethod
    def order_groups(cls, siblings: Sequence[Row]) -> Sequence[Hashable]:
        """The first value at a path wins, so a setting competes with those below it."""
        names = [f"{row['scope']}/{row['path']}" for row in siblings]
        known, joined = set(names), "{}/{}".format
        above = (accumulate(name.split("/", MAX_DEPTH), joined) for name in names)
        return [next(filter(known.__contains__, paths)) for paths in above]

    def save(self, **kwargs: Any) -> None:
        if fold(self.scope) == OWN_SCOPE:
            raise UserError(f"The panel keeps its own records in {OWN_SCOPE}. Use another scope.")
        super().save(**kwargs)

    @property
    def parsed(self) -> Json:
        """The value as the engine reads it."""
        return read_value(self.value, self.type_id)


class ConfigType(Content):
    natural_key = ("label",)
    has_fixed_ids = True
    menu = Menu("Settings", is_minor=True)
    list_columns = ("label", "id")

    label = Varchar(max_length=50)

    class Meta:
        db_table = "config_types"
        ordering = ["pk"]
