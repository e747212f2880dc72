from django.db import models

from reldens_admin.workspace.models.base import Table


class Holding(Table):
    """How many players held a row at the last pull, which replaces these as it does a mirror."""

    #: The table and the column of a `HeldIn`.
    source = models.TextField()
    value = models.BigIntegerField(db_index=True)
    detail = models.BigIntegerField(null=True)
    holders = models.BigIntegerField()

    class Meta:
        db_table = "player_holdings"
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.source} {self.value}: {self.holders}"
