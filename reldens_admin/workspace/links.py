"""The ways in which a column can name other rows: by id, by key, or inside its text."""

import copy
import operator
import re
from collections.abc import Collection, Hashable, Iterable, Mapping
from functools import cached_property, reduce
from typing import Any, Self

from django.apps import apps
from django.core.validators import RegexValidator
from django.db import models
from django.db.models import Exists, OuterRef, Q, QuerySet

from reldens_admin.engine import js, json_edit
from reldens_admin.engine.collation import fold
from reldens_admin.workspace.changes import Row
from reldens_admin.workspace.fields import Reference
from reldens_admin.workspace.models import GameFile, Table
from reldens_admin.workspace.tables import batched

#: Past this many values, reading every row is quicker than a condition for each.
_FEW = 20
_SAFE_NAME = re.compile(r"\A\w[\w .-]{0,99}\Z")
fits_file_name = RegexValidator(
    _SAFE_NAME.pattern, "A file is named after it, so use up to 100 letters, digits, _ and -."
)


class Link:
    """A column that names rows of a table. A subclass says where in the column the names are."""

    source: type[Table]
    #: The game's database enforces it.
    is_foreign_key = False
    #: A name that no row has is a problem. False where one of the engine's rules says it better.
    is_checked = True
    #: False for a row that only repeats the id of itself or of its parent.
    is_use = True
    #: False where the name does no harm once its row is gone, so it stops no deletion.
    is_needed = True
    #: The source's rows that can hold such a name.
    only = Q()
    #: For a link to files: the other columns on which its values depend.
    also_reads: tuple[str, ...] = ()

    def __init__(self, column: str, to: str | type[Table], by: str = "id") -> None:
        """`to` is a model or its label, and `by` is the column of it that the names match."""
        self.column, self._to, self.target_column = column, to, by

    def __str__(self) -> str:
        return f"{self.source.table}.{self.column}"

    def bound_to(self, source: type[Table]) -> Self:
        link = copy.copy(self)
        link.source = source
        return link

    @cached_property
    def target(self) -> type[Table]:
        return apps.get_model(self._to) if isinstance(self._to, str) else self._to

    @property
    def field(self) -> "models.Field[Any, Any]":
        return self.source.columns()[self.column]

    @cached_property
    def is_by_id(self) -> bool:
        return self.target_column == self.target._meta.pk.column

    def values(self, row: Row) -> Iterable[Any]:
        """The ids or keys that the row names."""
        raise NotImplementedError

    def rewritten(self, row: Row, new: Mapping[Any, Any]) -> Any:
        """The column, with each value that is in `new` replaced."""
        raise NotImplementedError

    def comparable(self, value: Any) -> Hashable:
        """Equal for two values that the game takes for the same."""
        return value  # type: ignore[no-any-return]

    def as_written(self, value: Any) -> str | None:
        """What the text of a row that names this value contains, so that SQL can look for it."""
        return None

    def targets(self) -> QuerySet[Any]:
        return self.target._base_manager.all()

    def suspects(self) -> Q:
        """Selects at least every row that names a missing one."""
        return self.only

    def _narrowed(self, values: Collection[Any]) -> Iterable[Q]:
        """Queries that between them select at least every row that names one of the values."""
        return [self.only]

    def rows_naming(self, values: Collection[Any]) -> dict[int, Row]:
        wanted = set(map(self.comparable, values))
        return {
            pk: row
            for some in (self._narrowed(values) if values else ())
            for pk, row in self.source.rows(some).items()
            if not wanted.isdisjoint(map(self.comparable, self.values(row)))
        }

    def ids_naming(self, values: Collection[Any]) -> list[int]:
        return list(self.rows_naming(values))


def _any_of(lookup: str, values: Collection[Any]) -> list[Q]:
    conditions = [Q(**{lookup: value}) for value in values]
    return [reduce(operator.or_, conditions) if len(values) <= _FEW else Q()]


class ForeignKey(Link):
    """The link of a `Reference` field."""

    is_foreign_key = True

    def __init__(self, field: Reference[Any, Any]) -> None:
        target: Any = field.related_model
        super().__init__(str(field.column), target, str(field.target_field.column))
        self._name, self._target_name = field.attname, field.target_field.attname
        #: Deleting the target deletes the rows that name it.
        self.cascades = field.remote_field.on_delete is models.CASCADE

    def values(self, row: Row) -> Iterable[Any]:
        return () if row[self.column] is None else (row[self.column],)

    def rewritten(self, row: Row, new: Mapping[Any, Any]) -> Any:
        value = row[self.column]
        if isinstance(value, str):
            return next((new[old] for old in new if fold(old) == fold(value)), value)
        return new.get(value, value)

    def comparable(self, value: Any) -> Hashable:
        return fold(value) if isinstance(value, str) else value

    def suspects(self) -> Q:
        missing = ~Q(Exists(self.targets().filter(**{self._target_name: OuterRef(self._name)})))
        return missing & ~Q(**{self._name: None}) if self.field.blank else missing

    def _narrowed(self, values: Collection[Any]) -> Iterable[Q]:
        if all(isinstance(value, int) for value in values):
            return (Q(**{f"{self._name}__in": some}) for some in batched(list(values)))
        return [Q()]  # Only Python compares text as MySQL does.

    def ids_naming(self, values: Collection[Any]) -> list[int]:
        if not self.is_by_id:
            return super().ids_naming(values)
        ids = self.source._base_manager.order_by("pk").values_list("pk", flat=True)
        return [pk for some in self._narrowed(values) for pk in ids.filter(some)]


class JsonLink(Link):
    """A link whose names are strings somewhere in a JSON column."""

    def as_written(self, value: Any) -> str:
        return js.stringify(value)


class NameInJson(JsonLink):
    """One key of a JSON column holds a row's key."""

    def __init__(self, column: str, key: str, to: str | type[Table], by: str) -> None:
        super().__init__(column, to, by)
        self.key = key

    def values(self, row: Row) -> Iterable[str]:
        name = js.read_params(row[self.column]).get(self.key)
        return [name] if name and isinstance(name, str) else []

    def rewritten(self, row: Row, new: Mapping[Any, Any]) -> Any:
        for name in filter(new.__contains__, self.values(row)):
            return json_edit.patch(row[self.column], {self.key: new[name]})
        return row[self.column]


class NameInText(Link):
    """The column may hold a row's id or key, where a pattern's group `name` matches.

    Such text is as often about something else, so a name that no row has is no problem.
    """

    is_checked = is_needed = False

    def __init__(self, column: str, pattern: str, to: str | type[Table], by: str = "id") -> None:
        super().__init__(column, to, by)
        self._pattern = re.compile(pattern, re.DOTALL)

    def values(self, row: Row) -> Iterable[Any]:
        match = self._pattern.fullmatch(row[self.column] or "")
        return [int(match["name"]) if self.is_by_id else match["name"]] if match else []

    def rewritten(self, row: Row, new: Mapping[Any, Any]) -> Any:
        text = row[self.column]
        for name in filter(new.__contains__, self.values(row)):
            start, end = self._pattern.fullmatch(text).span("name")  # type: ignore[union-attr]
            return f"{text[:start]}{new[name]}{text[end:]}"
        return text


class FileLink(Link):
    """A link to the game's files, by their paths."""

    is_checked = False

    def __init__(self, column: str) -> None:
        super().__init__(column, GameFile, "path")

    def comparable(self, value: Any) -> Hashable:
        return str(value).lower()


class NamesFile(FileLink):
    """The column holds the name of a file in a folder of the assets, or several with commas."""

    suffix = ""

    def __init__(self, column: str, folder: str, *, is_list: bool = False) -> None:
        super().__init__(column)
        self.folder, self.is_list = folder, is_list

    def path_of(self, name: str) -> str:
        return f"{self.folder}{name}{self.suffix}"

    def name_of(self, path: str) -> str | None:
        """What the column would hold for this path, if it can name it."""
        is_own = path.startswith(self.folder) and path.endswith(self.suffix)
        return path.removeprefix(self.folder).removesuffix(self.suffix) if is_own else None

    def values(self, row: Row) -> Iterable[str]:
        text = row[self.column] or ""
        return [
            self.path_of(name) for name in (text.split(",") if self.is_list else [text]) if name
        ]

    def targets(self) -> QuerySet[Any]:
        return super().targets().filter(path__startswith=self.folder)

    def _narrowed(self, values: Collection[Any]) -> Iterable[Q]:
        stems = {name.rsplit(".", 1)[0] for name in map(self.name_of, values) if name}
        if not all(map(str.isascii, stems)):
            return [Q()]
        return _any_of(f"{self.field.attname}__icontains", stems) if stems else []


class NeedsFile(NamesFile):
    """A file that no rule about rooms looks at, so its absence is a problem of the row."""

    is_checked = True

    def comparable(self, value: Any) -> Hashable:
        return str(value)


class ImpliesFile(NeedsFile):
    """The game looks for a file that is named after the column, so a rename copies the file."""

    def __init__(self, column: str, folder: str, suffix: str) -> None:
        super().__init__(column, folder)
        self.suffix = suffix

    def safe_path(self, row: Row) -> str | None:
        """The row's file, unless the column holds something that no file may be named."""
        is_safe = _SAFE_NAME.search(row[self.column] or "")
        return next(iter(self.values(row)), None) if is_safe else None
