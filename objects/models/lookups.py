"""Tables that objects refer to, mirrored so that people pick names and not ids."""

from reldens_admin.workspace.fields import Unsigned, Varchar
from reldens_admin.workspace.models import Mirror


class Stat(Mirror):
    unique_keys = (("key",),)

    key = Varchar()
    label = Varchar()
    base_value = Unsigned(default=0)

    class Meta(Mirror.Meta):
        db_table = "stats"
        ordering = ["key"]

    def __str__(self) -> str:
        return self.label or self.key


class Skill(Mirror):
    unique_keys = (("key",),)

    key = Varchar()
    label = Varchar(null=True)

    class Meta(Mirror.Meta):
        db_table = "skills_skill"
        ordering = ["key"]

    def __str__(self) -> str:
        return self.label or self.key


class Item(Mirror):
    unique_keys = (("key",),)

    key = Varchar(unique=True)
    label = Varchar()

    class Meta(Mirror.Meta):
        db_table = "items_item"
        ordering = ["key"]

    def __str__(self) -> str:
        return self.label or self.key


class Target(Mirror):
    unique_keys = (("target_key",),)

    target_key = Varchar("key")
    target_label = Varchar("label", null=True)

    class Meta(Mirror.Meta):
        db_table = "target_options"
        ordering = ["target_key"]

    def __str__(self) -> str:
        return self.target_label or self.target_key


class RewardModifier(Mirror):
    key = Varchar()
    property_key = Varchar()
    value = Varchar()

    class Meta(Mirror.Meta):
        db_table = "rewards_modifiers"
        ordering = ["key"]

    def __str__(self) -> str:
        return self.key
