from reldens_admin.engine.content.skills import SkillType as Kind
from reldens_admin.workspace.fields import Unsigned, Varchar
from reldens_admin.workspace.models import Content

_KINDS: dict[int, str] = {
    Kind.BASE: "Base (unusable)",
    Kind.ATTACK: "Attack",
    Kind.EFFECT: "Effect",
    Kind.PROJECTILE_ATTACK: "Projectile attack",
    Kind.PROJECTILE_EFFECT: "Projectile effect",
}


class Target(Content):
    """Whom an enemy aims a skill at."""

    natural_key = ("target_key",)
    unique_keys = (natural_key,)
    is_short_list = is_ignored = True
    list_columns = ("target_key", "target_label")

    target_key = Varchar("key", max_length=50)
    target_label = Varchar("label", max_length=50, null=True, blank=True)

    class Meta:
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

    def __str__(self) -> str:
        return _KINDS.get(self.pk, self.key)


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
