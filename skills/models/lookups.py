from reldens_admin.workspace.fields import Unsigned, Varchar
from reldens_admin.workspace.models import Content, Mirror


class Stat(Mirror):
    unique_keys = (("key",),)
    list_columns = ("key", "label")

    key = Varchar()
    label = Varchar()
    base_value = Unsigned(default=0)

    class Meta(Mirror.Meta):
        db_table = "stats"
        ordering = ["key"]

    def __str__(self) -> str:
        return self.label or self.key


class Target(Mirror):
    unique_keys = (("target_key",),)
    list_columns = ("target_key", "target_label")

    target_key = Varchar("key")
    target_label = Varchar("label", null=True)

    class Meta(Mirror.Meta):
        db_table = "target_options"
        ordering = ["target_key"]

    def __str__(self) -> str:
        return self.target_label or self.target_key


class SkillType(Content):
    natural_key = ("key",)
    unique_keys = (natural_key,)
    has_fixed_ids = True
    list_columns = ("key", "id")

    key = Varchar()

    class Meta:
        db_table = "skills_skill_type"
        ordering = ["pk"]


class Operation(Content):
    """What a modifier or an effect does with its value."""

    natural_key = ("key",)
    unique_keys = (natural_key,)
    has_fixed_ids = True
    list_columns = ("label", "key")

    label = Varchar(max_length=50, null=True, blank=True)
    key = Unsigned("number")

    class Meta:
        db_table = "operation_types"
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.label or f"Operation {self.key}"
