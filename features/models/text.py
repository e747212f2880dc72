from django.db import models

from reldens_admin.workspace.declarations import HeldIn, Menu, ReadAt
from reldens_admin.workspace.fields import Flag, Reference, Text, Varchar
from reldens_admin.workspace.links import NameInText
from reldens_admin.workspace.models import Content


class Locale(Content):
    natural_key = ("locale",)
    held_in = (HeldIn("users_locale", "locale_id", "user_id", noun="user"),)
    ignored_columns = ("enabled",)
    is_short_list = True
    list_columns = ("locale", "language_code", "country_code")

    locale = Varchar(max_length=5, help_text="Reldens only ever loads en_US.")
    language_code = Varchar("language", max_length=2)
    country_code = Varchar("country", max_length=2, null=True, blank=True)
    enabled = Flag(null=True, blank=True, default=1)

    class Meta:
        db_table = "locale"
        ordering = ["pk"]


class Snippet(Content):
    """Text that takes the place of one of the game's own."""

    natural_key = ("locale_id", "key")
    mentions = (
        NameInText("key", "(?P<name>[^.]+)", "skills.Stat", by="key"),
        NameInText("key", r"chat\.tabs\.(?P<name>.+)", "features.ChatType", by="key"),
    )
    menu = Menu("Features", "Text")
    list_columns = ("key", "value", "locale")

    locale = Reference(Locale, models.DO_NOTHING, null=True, related_name="snippets")
    key = Varchar(help_text="With dots, such as chat.tabs.global. A stat's key names the stat.")
    value = Text("text", help_text="The game fills in placeholders such as %playerName.")

    class Meta:
        db_table = "snippets"
        ordering = ["key", "pk"]

    def __str__(self) -> str:
        return self.key


class ChatType(Content):
    natural_key = ("key",)
    has_fixed_ids = True
    read_at = ReadAt.LOGIN
    menu = Menu("Features", is_minor=True)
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
