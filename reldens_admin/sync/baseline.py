"""The game's content as last seen, and how the workspace differs from it."""

from collections.abc import Sequence

from django.db import connection
from django.db.models import Exists, F, OuterRef, Q, TextField, Value
from django.db.models.functions import Cast, JSONObject

from reldens_admin.sync import rows
from reldens_admin.sync.models import BaselineRow
from reldens_admin.workspace import tables
from reldens_admin.workspace.changes import Change, Row
from reldens_admin.workspace.models import GameFile, Tracked


def versioned_tables() -> dict[str, type[Tracked]]:
    return {**tables.content_tables(), GameFile._meta.db_table: GameFile}


def _as_json(model: type[Tracked], ref: type[F]) -> JSONObject:
    return JSONObject(**{column: ref(field.attname) for column, field in model.columns().items()})


def reset() -> None:
    """Take the workspace as it stands for the game's content."""
    tables.empty(BaselineRow)
    quote = connection.ops.quote_name
    target = f"{quote(BaselineRow._meta.db_table)} ({quote('table')}, row_id, {quote('values')})"
    with connection.cursor() as cursor:
        for table, model in versioned_tables().items():
            found = model._base_manager.order_by().values_list(
                Cast(Value(table), TextField()), "pk", _as_json(model, F)
            )
            select, params = found.query.sql_with_params()
            cursor.execute(f"INSERT INTO {target} {select}", params)


def rows_of(table: str) -> list[Row]:
    found = BaselineRow.objects.filter(table=table).order_by("row_id")
    return list(found.values_list("values", flat=True))


def advance(changes: Sequence[Change]) -> None:
    """The game has had these changes."""
    for table, ids in rows.ids_by_table(map(rows.key_of, changes)):
        BaselineRow.objects.filter(table=table, row_id__in=ids).delete()
    BaselineRow.objects.bulk_create(
        BaselineRow(table=c.table, row_id=c.row_id, values=c.after) for c in changes if c.after
    )


def _table_changes(table: str, model: type[Tracked]) -> list[Change]:
    # The database finds the few rows that differ, so the rest never reach Python.
    baseline = BaselineRow.objects.filter(table=table)
    unchanged = baseline.filter(row_id=OuterRef("pk"), values=_as_json(model, OuterRef))
    after = model.rows(~Q(Exists(unchanged)))
    gone = ~Exists(model._base_manager.filter(pk=OuterRef("row_id")))
    wanted = [Q(gone), *(Q(row_id__in=ids) for ids in rows.batched(list(after), rows.QUERY_IDS))]
    before = {
        pk: row
        for some in wanted
        for pk, row in baseline.filter(some).values_list("row_id", "values")
    }
    changes = (Change(table, pk, before.get(pk), after.get(pk)) for pk in sorted({*before, *after}))
    return [change for change in changes if change.before != change.after]


def changes() -> list[Change]:
    """From the baseline to the workspace, computed from the rows themselves."""
    return [
        change
        for table, model in versioned_tables().items()
        for change in _table_changes(table, model)
    ]
