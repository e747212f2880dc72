"""The rows of a generated game."""

import json
from typing import Any

Tables = dict[str, list[dict[str, Any]]]


def as_json(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"))


def add(tables: Tables, table: str, /, **row: Any) -> int:
    """Add a row under the table's next id, and return that."""
    tables[table].append({"id": len(tables[table]) + 1} | row)
    return len(tables[table])
