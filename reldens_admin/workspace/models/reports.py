from django.db import models

from reldens_admin.engine.problems import Problem, Severity


class Report(models.Model):
    """The last check of a room, a table or the game. A stale one is deleted."""

    GAME = "game"

    #: A room's id, a table's name, the name of a kind of record, or GAME.
    scope = models.CharField(max_length=64, primary_key=True)
    room_id = models.BigIntegerField(null=True, db_index=True)
    #: The sizes are NULL for a room that never opens.
    bytes = models.BigIntegerField(null=True)
    send_all_bytes = models.BigIntegerField(null=True)
    state_bytes = models.BigIntegerField(null=True)
    exact = models.BooleanField(default=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.scope

    def sent_bytes(self, send_all: bool) -> int | None:
        return self.send_all_bytes if send_all else self.bytes

    def sent_state_bytes(self, send_all: bool) -> int:
        return (self.state_bytes or 0) + (self.sent_bytes(send_all) or 0) - (self.bytes or 0)

    @staticmethod
    def sent_column(send_all: bool) -> str:
        return "send_all_bytes" if send_all else "bytes"


class Dismissal(models.Model):
    """A warning that somebody has chosen not to see for one row."""

    rule = models.CharField(max_length=64)
    table = models.CharField(max_length=64)
    row_id = models.BigIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["table", "row_id", "rule"], name="dismissal")
        ]
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.rule} on {self.table} {self.row_id}"


class StoredProblemQuerySet(models.QuerySet["StoredProblem"]):
    def _is_dismissed(self) -> models.Q:
        same = {name: models.OuterRef(name) for name in ("rule", "table", "row_id")}
        return models.Q(models.Exists(Dismissal.objects.filter(**same)), severity=Severity.WARNING)

    def active(self) -> "StoredProblemQuerySet":
        return self.exclude(self._is_dismissed())

    def dismissed(self) -> "StoredProblemQuerySet":
        return self.filter(self._is_dismissed())

    def errors(self) -> "StoredProblemQuerySet":
        return self.filter(severity=Severity.ERROR)


class StoredProblem(models.Model):
    """A stored `Problem`."""

    report = models.ForeignKey(Report, models.CASCADE)
    #: In the report on a table or a kind of record: the row whose check found it.
    record_id = models.BigIntegerField(null=True)
    rule = models.CharField(max_length=64)
    severity = models.CharField(max_length=10, db_index=True)
    room_id = models.BigIntegerField(null=True, db_index=True)
    object_id = models.BigIntegerField(null=True, db_index=True)
    table = models.CharField(max_length=64)
    row_id = models.BigIntegerField()
    column = models.CharField(max_length=64)
    key = models.TextField()
    message = models.TextField()
    fix = models.TextField()
    #: The repair's label. The repair itself is worked out afresh when somebody asks for it.
    repair = models.TextField(null=True)

    objects = StoredProblemQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(fields=["table", "row_id"])]
        default_permissions = ()

    def __str__(self) -> str:
        return self.message

    @classmethod
    def values_of(cls, problem: Problem) -> dict[str, object]:
        return vars(problem) | {"repair": problem.repair and problem.repair.label}

    @property
    def is_error(self) -> bool:
        return self.severity == Severity.ERROR
