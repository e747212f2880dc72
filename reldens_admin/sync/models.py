from collections.abc import Iterable

from django.db import models
from django.utils import timezone
from django.utils.text import slugify

from reldens_admin.workspace.changes import Change

MAX_NAME = 100


class ReleaseQuerySet(models.QuerySet["Release"]):
    def waiting(self) -> "ReleaseQuerySet":
        return self.filter(state=Release.State.WAITING).defer("up", "down")


class Release(models.Model):
    """A numbered migration. It moves the baseline only once the game has it."""

    class State(models.TextChoices):
        WAITING = "waiting", "Not in the game yet"
        APPLIED = "applied", "In the game"
        #: Its changes went back among the pending ones, or were discarded.
        WITHDRAWN = "withdrawn", "Withdrawn"
        #: The workspace holds a different game now.
        FORMER = "former", "In an earlier game"

    number = models.PositiveIntegerField(unique=True)
    name = models.CharField(max_length=MAX_NAME)
    author = models.TextField()
    created_at = models.DateTimeField(default=timezone.now)
    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    applied_at = models.DateTimeField(null=True)
    #: The source that was seen to have it, in words that are safe to show.
    applied_to = models.TextField(blank=True)
    #: Empty if it was applied by hand, and then seen by a pull.
    published_by = models.TextField(blank=True)
    change_count = models.PositiveIntegerField()
    #: For each: its table, its id, the row before, and the columns that differ after.
    stored_changes = models.JSONField()
    up = models.TextField()
    down = models.TextField()

    objects = ReleaseQuerySet.as_manager()

    class Meta:
        ordering = ["number"]
        default_permissions = ()

    def __str__(self) -> str:
        return f"Release {self.number}: {self.name}"

    def mark_applied(self, label: str, *, published_by: str = "") -> None:
        self.state, self.applied_at = Release.State.APPLIED, timezone.now()
        self.applied_to, self.published_by = label, published_by
        self.save()

    @property
    def slug(self) -> str:
        return slugify(f"{self.number:04} {self.name}")

    @property
    def changes(self) -> list[Change]:
        return [
            Change(table, pk, before, before | after if before and after else after)
            for table, pk, before, after in self.stored_changes
        ]

    @changes.setter
    def changes(self, changes: Iterable[Change]) -> None:
        self.stored_changes = [
            [c.table, c.row_id, c.before, c.after and {name: c.after[name] for name in c.columns}]
            for c in changes
        ]
        self.change_count = len(self.stored_changes)

    def revise(self, changes: Iterable[Change]) -> None:
        """Save these changes in place of its own. Most pulls leave them as they are."""
        old, self.changes = self.stored_changes, changes
        if self.stored_changes != old:
            self.save(update_fields=["stored_changes", "change_count"])


class ExtraColumns(models.Model):
    """What the game's row held, when last pulled, in the columns that the panel does not model."""

    table = models.CharField(max_length=64)
    row_id = models.BigIntegerField()
    values = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "row_id"], name="extra_columns")]
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.table} {self.row_id}"
