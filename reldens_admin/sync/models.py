from collections.abc import Iterable
from typing import Any

from django.db import models
from django.utils import timezone
from django.utils.text import slugify

from reldens_admin.sync import rows
from reldens_admin.workspace.changes import Change

MAX_NAME = 100


class ReleaseQuerySet(models.QuerySet["Release"]):
    def waiting(self) -> "ReleaseQuerySet":
        return self.filter(state=Release.State.WAITING).defer("up", "down")

    def listed(self) -> "ReleaseQuerySet":
        """Newest first, without what only a release's own page needs."""
        return self.reverse().defer("stored_changes", "stored_patch", "up", "down")

    def recorded(self) -> "ReleaseQuerySet":
        """Those that every environment should come to have."""
        states = Release.State.WAITING, Release.State.APPLIED
        return self.filter(state__in=states).exclude(uid="").defer("up", "down")


class Release(models.Model):
    """A numbered set of changes. Its state, its `changes` and its SQL are for the pulled game."""

    class State(models.TextChoices):
        WAITING = "waiting", "Not in the game yet"
        APPLIED = "applied", "In the game"
        #: Its changes went back among the pending ones, or were discarded.
        WITHDRAWN = "withdrawn", "Withdrawn"
        #: The workspace holds a different game now.
        FORMER = "former", "In an earlier game"

    number = models.PositiveIntegerField(unique=True)
    #: What games record. One that was published with none is a part of the baseline.
    uid = models.CharField(max_length=32, default="")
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
    stored_changes = models.JSONField()
    #: A `Patch` of the changes as they were cut. No game's conflicts alter it.
    stored_patch = models.JSONField(null=True)
    #: The rules whose errors it has taken away, and that a rollback may therefore bring back.
    mended = models.JSONField(default=list)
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
        self.save(update_fields=["state", "applied_at", "applied_to", "published_by"])

    @property
    def slug(self) -> str:
        return slugify(f"{self.number:04} {self.name}")

    @property
    def changes(self) -> list[Change]:
        return rows.unpacked(self.stored_changes)

    @changes.setter
    def changes(self, changes: Iterable[Change]) -> None:
        self.stored_changes = rows.packed(changes)
        self.change_count = len(self.stored_changes)

    @property
    def moves(self) -> list[Change]:
        return [change for change in self.changes if change.table == rows.MOVES]


class Reversal(models.Model):
    """What takes a release back from a game. Each game had it over its own values and ids."""

    release = models.ForeignKey(Release, models.CASCADE, related_name="reversals")
    #: The game's record of the release holds this.
    digest = models.CharField(max_length=16)
    stored_patch = models.JSONField()
    stored_moves = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["release", "digest"], name="reversal")]
        default_permissions = ()

    def __str__(self) -> str:
        return f"Reversal {self.digest}"


class Environment(models.Model):
    """A copy of the game that the panel can read, such as dev or production."""

    #: Empty for a game that has been pulled and never named.
    name = models.SlugField(max_length=40, unique=True, blank=True)
    #: Its entry in the private file of sources, since a source may hold a password.
    source_id = models.CharField(max_length=40)
    #: As `GameCopy.identity`, so that no other address gets round its protection.
    identity = models.TextField(blank=True)
    is_pulled = models.BooleanField(default=False)
    is_protected = models.BooleanField(default=False)
    #: When it was last read, and the uid and the title of each release that it had, in order.
    seen_at = models.DateTimeField(null=True)
    releases = models.JSONField(default=list)
    #: When it was last compared with the workspace, and the first of the differences, in words.
    compared_at = models.DateTimeField(null=True)
    drift = models.JSONField(default=list)
    drift_count = models.PositiveIntegerField(default=0)
    #: What the last pull from it was told, by the conflicts' ids, so that nobody is asked twice.
    answers = models.JSONField(default=dict)
    #: An `Interruption`, from just before a publish or a rollback writes until it has ended.
    unwritten = models.JSONField(null=True)

    class Meta:
        ordering = ["pk"]
        default_permissions = ()

    def __str__(self) -> str:
        return self.name or "the pulled game"

    def has(self, release: Release) -> bool:
        return any(uid == release.uid for uid, _ in self.releases)

    def update(self, **values: Any) -> None:
        """Save only these, so that a slow read of the game undoes nobody's change to the rest."""
        vars(self).update(values)
        Environment.objects.filter(pk=self.pk).update(**values)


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
