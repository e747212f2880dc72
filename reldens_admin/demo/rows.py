"""Collecting the demo game's rows and files, without touching the workspace."""

from collections import defaultdict
from typing import Any, TypeVar

from reldens_admin.engine import js
from reldens_admin.sync.sql.table import Values
from reldens_admin.workspace.models import Table

_Row = TypeVar("_Row", bound=Table)


class Rows:
    def __init__(self) -> None:
        self.tables: dict[str, list[Values]] = defaultdict(list)
        #: By their paths inside the assets folder.
        self.files: dict[str, bytes] = {}

    def add(self, model: type[_Row], **values: Any) -> _Row:
        """A row with the id `pk`, or else the table's next. A dict is stored as JSON text."""
        table = self.tables[model.table]
        texts = {name: js.stringify(v) for name, v in values.items() if isinstance(v, dict)}
        row = model(**{"pk": len(table) + 1} | values | texts)
        table.append(tuple(row.to_row().values()))
        return row
