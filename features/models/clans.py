from django.core.validators import MinValueValidator
from django.db import models

from items.models import BoundedModifier
from reldens_admin.workspace.declarations import HeldIn, Menu
from reldens_admin.workspace.fields import Reference, Unsigned, Varchar
from reldens_admin.workspace.models import Content
from skills.models import Operation


class ClanLevel(Content):
    natural_key = ("key",)
    unique_keys = (natural_key,)
    held_in = (HeldIn("clan", "level", "owner_id", noun="clan", by="key"),)
    menu = Menu("Features", is_minor=True)
    list_columns = ("key", "label", "required_experience")

    key = Unsigned("level", help_text="New clans take the lowest. Nothing promotes them.")
    label = Varchar()
    required_experience = models.BigIntegerField(
        "experience", null=True, blank=True, validators=[MinValueValidator(0)]
    )

    class Meta:
        db_table = "clan_levels"
        ordering = ["key"]

    def __str__(self) -> str:
        return f"Level {self.key}"


class ClanModifier(BoundedModifier):
    natural_key = ("level_id", "key")
    order_matters = True
    parent_field = "level"

    level = Reference(ClanLevel, models.CASCADE, null=True, related_name="modifiers")
    operation = Reference(
        Operation,
        models.PROTECT,
        null=True,
        to_field="key",
        db_column="operation",
        related_name="+",
    )

    class Meta:
        db_table = "clan_levels_modifiers"
        verbose_name = "modifier"
