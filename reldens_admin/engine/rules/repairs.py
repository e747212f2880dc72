from reldens_admin.engine import js, json_edit
from reldens_admin.engine.js import Json
from reldens_admin.engine.problems import Repair
from reldens_admin.engine.rows import TableRow


def set_key(row: TableRow, column: str, key: str, value: Json) -> Repair | None:
    """A repair that sets one key, or None if the column does not hold a JSON object."""
    try:
        text = json_edit.patch(getattr(row, column), {key: value})
    except js.JsonError:
        return None
    return Repair(js.printable(f"Set {key} to {js.stringify(value)}"), column, text)
