"""Sending one setting to an environment at once. No release is cut, and nothing else goes along."""

from config.editing import NoSuchSetting, find
from config.models import Config
from config.values import to_text
from reldens_admin.engine import js
from reldens_admin.engine.config import SEND_ALL, ValueType, read_value
from reldens_admin.sync.export.migration import migration
from reldens_admin.sync.merge import merge
from reldens_admin.sync.merge.conflicts import Choices, Conflicts, Side
from reldens_admin.sync.models import Environment
from reldens_admin.sync.patches import Patch
from reldens_admin.sync.publish import database, delivery
from reldens_admin.sync.publish.shipment import Shipment
from reldens_admin.sync.queries import GameDatabase
from reldens_admin.sync.turns import moving_baseline
from reldens_admin.sync.visit import Visit
from reldens_admin.workspace.changes import Change, Row
from reldens_admin.workspace.checks import ChangeCheck
from reldens_admin.workspace.errors import UserError
from reldens_admin.workspace.models import Workspace


def workspace_row(name: str) -> Row:
    if row := find(name):
        return Config.rows(pk=row.id)[row.id]
    raise NoSuchSetting(f"No setting has exactly the path {name}.")


def send_all_row(is_on: bool) -> Row:
    """For one environment's own switch, which leaves the workspace's as it is."""
    scope, _, path = SEND_ALL.partition("/")
    known = find(SEND_ALL)
    pk = known.id if known else Workspace.load().last_ids.get(Config.table, 0) + 1
    value = to_text(is_on, ValueType.BOOLEAN)
    return {"id": pk, "scope": scope, "path": path, "value": value, "type": ValueType.BOOLEAN.value}


def shipment_of(row: Row, environment: Environment) -> Shipment:
    """It is merged like a release, so an id in its value becomes that game's own."""
    name, visit = f"{row['scope']}/{row['path']}", Visit(environment)
    with Workspace.reading():
        patch = Patch.of([Change(Config.table, row["id"], None, row)])
    patch = Patch(patch.changes, patch.context, patch.ranks)
    with visit.tables(Choices(otherwise=Side.OURS)) as target:
        try:
            (changes,) = merge([(name, patch)], target)
        except Conflicts:
            raise _needs_release(name, environment) from None
        is_left_out = (Config.table, row["id"]) not in target.ids
        if is_left_out or any(change.table != Config.table for change in changes):
            raise _needs_release(name, environment)
        sql = migration(changes, f"For {environment}: {name}")
        return Shipment(visit, changes, sql, ChangeCheck(changes).errors, title=name)


def _needs_release(name: str, environment: Environment) -> UserError:
    return UserError(f"{name} names something that {environment} lacks. Publish them together.")


def send(shipment: Shipment, *, typed: str = "") -> list[str]:
    """Returns notes on what was done. `typed` is what was typed as the environment's name."""
    visit = shipment.visit
    if obstacle := shipment.obstacle:
        raise UserError(f"Nothing was sent. {obstacle}")
    with moving_baseline():
        delivery.admit(visit, typed)
        if not shipment.changes:
            return [f"Nothing was sent: {visit.environment} has that value already."]
        notes, _ = database.run(visit.source.address, shipment.sql, [], visit.courier.enclose)
        visit.courier.note_delivered()
    return [f"Sent {shipment.title} to {visit.environment}.", *notes]


def sends_all(game: GameDatabase) -> bool:
    """Whether the game's own config has `sendAll` on."""
    sql = "SELECT value, type FROM config WHERE scope = %s AND path = %s"
    return js.truthy(game.first(read_value, sql, *SEND_ALL.split("/", 1)))
