"""Reading SQL from memory, and comparing the result with a real server's."""

import io

from reldens_admin.sync.sql.dump import Dump
from reldens_admin.workspace.tables import content_tables, mirror_tables


def read(*files, name="game.sql"):
    dump = Dump()
    for content in files:
        dump.read(name, io.BytesIO(content.encode() if isinstance(content, str) else content))
    return dump


def rows_of(dump):
    """Each table that has rows, in the order of their ids."""
    tables = dump.tables.items()
    return {name: [row for _, row in sorted(t.rows.items())] for name, t in tables if t.rows}


def rows_in(database):
    present = {name for (name,) in database.query("SHOW TABLES")}
    found = {}
    for name, model in (content_tables() | mirror_tables()).items():
        columns = ", ".join(f"`{column}`" for column in model.columns())
        query = f"SELECT {columns} FROM `{name}` ORDER BY `{model._meta.pk.column}`"
        if name in present and (rows := database.query(query)):
            found[name] = list(rows)
    return found
