"""The problems that follow from a table's declaration: broken links, and flaws in its JSON."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import Any

from reldens_admin.engine import rows
from reldens_admin.engine.checks import check_columns, check_links
from reldens_admin.engine.columns import read_column
from reldens_admin.engine.game import BrokenLink
from reldens_admin.engine.problems import Problem
from reldens_admin.engine.versions import Version
from reldens_admin.workspace import loader
from reldens_admin.workspace.changes import Change, Row
from reldens_admin.workspace.dangling import Dangling, dangling_after, dangling_now
from reldens_admin.workspace.fields import JsonText
from reldens_admin.workspace.graph import links_from
from reldens_admin.workspace.links import FileLink, Link
from reldens_admin.workspace.models import Table, Workspace
from reldens_admin.workspace.ownership import parent_key, parent_of
from reldens_admin.workspace.tables import content_tables, unpulled_tables


@cache
def checked_links(table: str) -> list[Link]:
    return [link for link in links_from(table) if link.is_checked]


@cache
def json_fields(table: str) -> list[JsonText[Any, Any]]:
    """None for a table whose JSON is checked with its room."""
    fields = () if table in loader.SCENE_TABLES else content_tables()[table].columns().values()
    return [field for field in fields if isinstance(field, JsonText)]


def _object_id(found: Dangling) -> int | None:
    """The object on whose page the row can be put right."""
    table = found.link.source.table
    owner = None if found.link.field is parent_of(table) else parent_key(table, found.row)
    keys = [(table, found.row_id), *filter(None, [owner])]
    return next((pk for own, pk in keys if own == rows.GameObject.table), None)


def _in_words(model: type[Table], row: Row) -> str:
    """With no query, as a report may name thousands."""
    key = (row[column] for column in getattr(model, "natural_key", ()))
    name = " ".join(value for value in key if isinstance(value, str))
    return f"{model._meta.verbose_name} {name or row[str(model._meta.pk.column)]}"


def _broken_links(found: Iterable[Dangling], changed: Iterable[str] = ()) -> Iterator[BrokenLink]:
    @cache
    def has_targets(link: Link) -> bool:
        """With nothing to compare against, the target was most likely left out of the pull."""
        is_changed = link.target.table in changed and not isinstance(link, FileLink)
        return is_changed or link.targets().exists()

    for each in filter(lambda each: has_targets(each.link), found):
        link = each.link
        yield BrokenLink(
            link.source.table,
            each.row_id,
            link.column,
            each.value,
            str(link.target._meta.verbose_name),
            _object_id(each),
            is_file=isinstance(link, FileLink),
            name=_in_words(link.source, each.row) if isinstance(link, FileLink) else "",
        )


def _json_problems(table: str, found: Iterable[Row], version: Version) -> list[Problem]:
    model = content_tables()[table]
    columns = [
        read_column(model.from_row(row), field.attname, field.vocabulary, version)
        for row in found
        for field in json_fields(table)
    ]
    return check_columns(columns)


def check_table(table: str, workspace: Workspace, **lookups: Any) -> list[Problem]:
    """Of the matching rows."""
    if table in unpulled_tables(workspace):
        return []
    found = (each for link in checked_links(table) for each in dangling_now(link, **lookups))
    stored = content_tables()[table].rows(**lookups) if json_fields(table) else {}
    problems = check_links(_broken_links(found), workspace.version)
    return problems + _json_problems(table, stored.values(), workspace.version)


def check_changed_rows(changes: Sequence[Change], version: Version) -> list[Problem]:
    """Of the rows as the changes leave them, and of the rows whose targets they take away."""
    links = (link for table in content_tables() for link in checked_links(table))
    changed = {change.table for change in changes}
    problems = check_links(_broken_links(dangling_after(changes, links), changed), version)
    for table in filter(json_fields, sorted(changed & content_tables().keys())):
        left = (change.after for change in changes if change.table == table and change.after)
        problems += _json_problems(table, left, version)
    return problems
