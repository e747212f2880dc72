from django.db import models


class BaselineRow(models.Model):
    """A row as the game last had it, by a pull or a publish."""

    table = models.CharField(max_length=64)
    row_id = models.BigIntegerField()
    values = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "row_id"], name="baseline_row")]
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.table} {self.row_id}"
