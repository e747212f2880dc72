from django.db import models
from django.utils import timezone

from reldens_admin.workspace.changes import Change


class Action(models.Model):
    """One thing that somebody did, however many rows it changed."""

    label = models.TextField()
    #: A name and not a relation: it may be a token's or a command's, and outlives an account.
    author = models.TextField()
    time = models.DateTimeField(default=timezone.now)
    undoes = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")

    class Meta:
        ordering = ["-pk"]
        default_permissions = ()

    def __str__(self) -> str:
        return self.label

    @classmethod
    def last_id(cls) -> int:
        return cls.objects.values_list("pk", flat=True).first() or 0


class Edit(models.Model):
    """What an action did to one row."""

    action = models.ForeignKey(Action, models.CASCADE, related_name="edits")
    table = models.CharField(max_length=64)
    row_id = models.BigIntegerField()
    before = models.JSONField(null=True)
    after = models.JSONField(null=True)

    class Meta:
        ordering = ["pk"]
        indexes = [models.Index(fields=["table", "row_id"])]
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.table} {self.row_id}"

    @property
    def change(self) -> Change:
        return Change(self.table, self.row_id, self.before, self.after)
