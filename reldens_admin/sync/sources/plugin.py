"""What a game's database shows of the game plugin. See docs/protocol.md."""

from collections.abc import Collection, Iterable

from pymysql.cursors import Cursor

from reldens_admin.engine import js
from reldens_admin.engine.js import JsonObject
from reldens_admin.engine.plugin import Classes, Plugin, classes_in

_PROCESSES = "reldens_admin_processes"


def reported_by(reports: Iterable[JsonObject]) -> Plugin:
    """From the reports of a game's processes. A game that is stopped counts as it last ran."""
    found = (
        Plugin.SERVER_AND_CLIENT if report.get("client_script") else Plugin.SERVER
        for report in reports
    )
    return max(found, default=Plugin.ABSENT)


def read_plugin(cursor: Cursor, tables: Collection[str]) -> tuple[Plugin, Classes]:
    if _PROCESSES not in tables:
        return Plugin.ABSENT, None
    cursor.execute(
        f"SELECT report FROM {_PROCESSES} WHERE seen_at > UTC_TIMESTAMP() - INTERVAL 30 DAY"
    )
    reports = [js.read_params(report) for (report,) in cursor]
    return reported_by(reports), classes_in(report.get("classes") for report in reports)
