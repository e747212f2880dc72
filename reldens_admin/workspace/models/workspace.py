import uuid
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from django.db import connection, models, transaction

from reldens_admin.engine.plugin import Classes, Plugin
from reldens_admin.engine.versions import LATEST, VERSIONS, Version

#: The stamp that is renewed by whoever takes the lock, whatever they go on to write.
ANY_WRITE = "*"


def new_stamp() -> str:
    # Random, not counted: a number that was rolled back would be given out again.
    return uuid.uuid4().hex


@contextmanager
def _deferred() -> Iterator[None]:
    """SQLite's transactions take the writers' lock as they begin, except those begun here."""
    connection.ensure_connection()
    mode = getattr(connection, "transaction_mode", None)
    connection.transaction_mode = None  # type: ignore[attr-defined]
    try:
        yield
    finally:
        connection.transaction_mode = mode  # type: ignore[attr-defined]


class Workspace(models.Model):
    """The one row that describes the game in this workspace. It is also the writers' lock."""

    version_name = models.CharField(max_length=20, default=LATEST.name)
    version_assumed = models.BooleanField(default=False)
    #: A `Plugin`, as the pulled game has reported it.
    plugin_seen = models.PositiveSmallIntegerField(default=Plugin.ABSENT.value)
    classes_seen = models.JSONField(null=True)
    #: Where the game came from, in words that are safe to show.
    source = models.TextField(blank=True)
    is_demo = models.BooleanField(default=False)
    pulled_at = models.DateTimeField(null=True)
    #: Renewed when the tables are replaced whole.
    epoch = models.CharField(max_length=32, default=new_stamp)
    #: Renewed for a table when it changes, so that every process can keep it in memory.
    stamps = models.JSONField(default=dict)
    #: The highest id that each table has held. Ids leak into content, so none is used twice.
    last_ids = models.JSONField(default=dict)
    #: The content tables that a pull has filled. One that an upgrade adds waits for the next.
    pulled_tables = models.JSONField(default=list)

    class Meta:
        default_permissions = ("view", "change")
        permissions = [
            ("pull", "Can pull from the game"),
            ("release", "Can cut a release"),
            ("publish", "Can publish to the game"),
            ("publish_protected", "Can publish to a protected environment"),
        ]

    def __str__(self) -> str:
        return self.source or "an empty workspace"

    @classmethod
    def load(cls) -> "Workspace":
        return next(iter(cls.objects.filter(pk=1)), None) or cls(pk=1)

    @classmethod
    @contextmanager
    def locked(cls) -> Iterator["Workspace"]:
        """A transaction during which nobody else changes the game's rows."""
        with transaction.atomic():
            workspace = cls.objects.select_for_update().get_or_create(pk=1)[0]
            workspace.stamps[ANY_WRITE] = new_stamp()
            workspace.save(update_fields=["stamps"])
            yield workspace

    @classmethod
    @contextmanager
    def reading(cls) -> Iterator[None]:
        """A transaction that sees the rows as they were when it began, and holds nobody up."""
        is_outermost = not connection.in_atomic_block
        with ExitStack() as stack:
            with _deferred():
                stack.enter_context(transaction.atomic())
            if is_outermost and connection.vendor == "postgresql":
                with connection.cursor() as cursor:
                    cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield

    @property
    def version(self) -> Version:
        return VERSIONS[self.version_name]

    @property
    def plugin(self) -> Plugin:
        return Plugin(self.plugin_seen)

    @property
    def classes(self) -> Classes:
        return None if self.classes_seen is None else frozenset(self.classes_seen)

    @classes.setter
    def classes(self, classes: Classes) -> None:
        self.classes_seen = None if classes is None else sorted(classes)

    @property
    def is_empty(self) -> bool:
        return self.pulled_at is None and not self.last_ids

    def stamp(self, table: str) -> str:
        return str(self.stamps.get(table, self.epoch))

    def reserve_id(self, table: str, row_id: int) -> None:
        self.last_ids[table] = max(row_id, self.last_ids.get(table, 0))
