from collections.abc import Hashable, Iterable, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any, ClassVar, NoReturn, Self, TypeVar

from django.db import models
from django.utils.functional import classproperty

from reldens_admin.workspace.changes import Row
from reldens_admin.workspace.declarations import HeldIn, Menu, ReadAt, Words

if TYPE_CHECKING:
    from reldens_admin.workspace.links import Link

_Model = TypeVar("_Model", bound=models.Model)


class Table(models.Model):
    """A model whose rows travel as plain data, by column name."""

    #: Sets of columns that the game keeps unique, comparing text as MySQL does.
    unique_keys: ClassVar[tuple[tuple[str, ...], ...]] = ()
    #: The rows and files that its columns name inside their text. A `Reference` needs no entry.
    mentions: "ClassVar[tuple[Link, ...]]" = ()
    menu: ClassVar[Menu | None] = None
    #: The fields that its list shows. They also come first on its form.
    list_columns: ClassVar[tuple[str, ...]] = ()

    class Meta:
        abstract = True

    @classproperty
    def table(cls) -> str:
        return cls._meta.db_table

    @classmethod
    @cache
    def columns(cls) -> "dict[str, models.Field[Any, Any]]":
        return {str(field.column): field for field in cls._meta.concrete_fields}

    @classmethod
    def from_row(cls, row: Row) -> Self:
        return cls(**{field.attname: row[column] for column, field in cls.columns().items()})

    @classmethod
    def rows(cls, *conditions: models.Q, **lookups: Any) -> dict[int, Row]:
        """The matching rows, by id and in its order."""
        found = cls._base_manager.filter(*conditions, **lookups).order_by("pk").values_list()
        return cls.by_id(found)

    @classmethod
    def by_id(cls, found: Iterable[Sequence[Any]]) -> dict[int, Row]:
        """Rows from their values, which are in the order of the columns."""
        columns, pk = list(cls.columns()), str(cls._meta.pk.column)
        rows: list[Row] = [dict(zip(columns, values, strict=True)) for values in found]
        return {row[pk]: row for row in rows}

    def to_row(self) -> Row:
        return {
            column: field.to_python(getattr(self, field.attname))
            for column, field in self.columns().items()
        }


class TrackedQuerySet(models.QuerySet[_Model]):
    """Bulk writes send no signals, so they would slip past the history."""

    def update(self, **kwargs: Any) -> NoReturn:
        raise TypeError("Save the rows one by one, or pass changes to workspace.actions.apply().")

    def bulk_create(self, *args: Any, **kwargs: Any) -> NoReturn:
        self.update()


class TrackedManager(models.Manager[_Model]):
    def get_queryset(self) -> models.QuerySet[_Model]:
        return TrackedQuerySet(self.model, using=self._db)


class Tracked(Table):
    """Rows that change only inside `workspace.actions.action()`, and so have a history."""

    #: The columns by which a row is found in the game, where that is not its id.
    matched_by: ClassVar[tuple[str, ...]] = ()
    read_at: ClassVar[ReadAt] = ReadAt.LOGIN

    objects: ClassVar[TrackedManager[Self]] = TrackedManager()

    class Meta:
        abstract = True

    def in_words(self) -> Words:
        """For the summary of changes. It goes by the row's own columns, and makes no query."""
        return Words(str(self._meta.verbose_name), str(self._meta.verbose_name_plural))


class Content(Tracked):
    """One of the game's content tables, under its own table and column names."""

    #: The columns that say which row it is. A part's begin with the column of its parent.
    natural_key: ClassVar[tuple[str, ...]] = ()
    #: The name of the reference to the row that this one belongs to.
    parent_field: ClassVar[str | None] = None
    #: The engine knows these rows by their ids, so an id means the same in every game.
    has_fixed_ids: ClassVar[bool] = False
    #: The engine takes a parent's rows in id order, and another order would be another game.
    order_matters: ClassVar[bool] = False
    #: The engine files a row under the sum of its id and its parent's, so those must differ.
    adds_id_to_parents: ClassVar[bool] = False
    #: A game has few of these, so one is picked from a drop-down and not by searching.
    is_short_list: ClassVar[bool] = False
    read_at = ReadAt.STARTUP
    #: Where the running game notes who has one of these.
    held_in: ClassVar[tuple[HeldIn, ...]] = ()
    #: Columns that the running game writes.
    runtime_columns: ClassVar[tuple[str, ...]] = ()
    #: Columns that the engine never acts on. Forms fold them away, and say so.
    ignored_columns: ClassVar[tuple[str, ...]] = ()
    #: The engine never acts on any of its rows.
    is_ignored: ClassVar[bool] = False

    class Meta:
        abstract = True

    def __str__(self) -> str:
        row = self.to_row()
        names = [row[column] for column in self.natural_key if isinstance(row[column], str)]
        return " ".join(names) or f"{self._meta.verbose_name} {self.pk}"

    @classmethod
    def order_groups(cls, siblings: Sequence[Row]) -> Sequence[Hashable]:
        """If `order_matters`, it does so among the rows for which this gives equal values."""
        return [None] * len(siblings)


class Mirror(Table):
    """A read-only copy of one of the game's tables, which each pull replaces."""

    class Meta:
        abstract = True
        default_permissions = ("view",)
