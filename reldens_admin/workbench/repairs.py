"""Finding a problem again, and applying its repair."""

from collections.abc import Mapping

from objects.models import Asset
from reldens_admin.engine.checks import check_game, check_room
from reldens_admin.engine.content.relations import tables_of
from reldens_admin.engine.files import map_path
from reldens_admin.engine.problems import CONVERT_MAP, RULES, AddRow, Problem, Repair
from reldens_admin.workbench.library import intake, placing
from reldens_admin.workspace import loader, storage
from reldens_admin.workspace.errors import UserError
from reldens_admin.workspace.models import GameFile, Workspace
from reldens_admin.workspace.record_checks import Judge, flat
from reldens_admin.workspace.table_checks import check_table, json_fields
from reldens_admin.workspace.tables import content_tables
from rooms.models import Room

#: What picks a problem out in an address.
ADDRESS = ("rule", "table", "row_id", "column", "key")


def find_repair(query: Mapping[str, object]) -> tuple[Problem, Repair]:
    """Worked out from the rows as they are now, so that it never undoes a later edit."""
    game = loader.load_game()
    problems = check_game(game)
    workspace = Workspace.load()
    if (table := str(query.get("table"))) in content_tables() and json_fields(table):
        problems += check_table(table, workspace)
    if rule := RULES.get(str(query.get("rule"))):
        for kind in (kind for kind in rule.records if table in tables_of(kind)):
            problems += flat(Judge(workspace).check(kind))
    named = [room.id for room in game.rooms.values() if str(room.id) == query.get("room_id")]
    for scene in loader.load_scenes(game, named):
        problems += check_room(scene, loader.processor()).problems
    for problem in problems:
        if problem.repair and all(str(getattr(problem, n)) == query.get(n) for n in ADDRESS):
            return problem, problem.repair
    raise UserError("That problem is gone: the row has changed since.")


def _convert_map(room: Room) -> list[str]:
    file = GameFile.objects.get(path=map_path(room.map_filename))
    version = Workspace.load().version
    tiled = intake.convert_map(file.path, file.blob.read_bytes(), placing.game_tileset, version)
    storage.save_file(file.path, placing.add_tilesets(tiled, {})[0])
    return tiled.notes


def apply_repair(problem: Problem, repair: Repair) -> list[str]:
    """Returns what the repair did, where its label does not say."""
    if isinstance(repair, AddRow):
        model = content_tables()[repair.table]
        model(**{model.columns()[column].attname: value for column, value in repair.row}).save()
        return []
    model = content_tables()[problem.table]
    row = model.objects.get(pk=problem.row_id)
    if isinstance(row, Room) and repair == CONVERT_MAP:
        return _convert_map(row)
    field = model.columns()[repair.column]
    if isinstance(row, Asset) and field.primary_key:
        row.delete()  # Saving it again gives it an id that clashes with nothing.
    else:
        setattr(row, field.attname, repair.value)
    row.save()
    return []
