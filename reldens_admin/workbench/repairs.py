"""Finding a problem again, and applying its repair."""

from collections.abc import Mapping

from objects.models import Asset
from reldens_admin.engine.inspection import inspect_game, inspect_room
from reldens_admin.engine.problems import Problem, Repair
from reldens_admin.workspace import snapshot
from reldens_admin.workspace.errors import UserError
from reldens_admin.workspace.tables import content_tables

#: What picks a problem out in an address.
ADDRESS = ("rule", "table", "row_id", "column", "key")


def find_repair(query: Mapping[str, object]) -> tuple[Problem, Repair]:
    """Worked out from the rows as they are now, so that it never undoes a later edit."""
    game = snapshot.load_game()
    problems = inspect_game(game)
    named = [room.id for room in game.rooms.values() if str(room.id) == query.get("room_id")]
    for scene in snapshot.load_scenes(game, named):
        problems += inspect_room(scene, snapshot.processor()).problems
    for problem in problems:
        if problem.repair and all(str(getattr(problem, n)) == query.get(n) for n in ADDRESS):
            return problem, problem.repair
    raise UserError("That problem is gone: the row has changed since.")


def apply_repair(problem: Problem, repair: Repair) -> None:
    model = content_tables()[problem.table]
    row = model.objects.get(pk=problem.row_id)
    field = model.columns()[repair.column]
    if isinstance(row, Asset) and field.primary_key:
        row.delete()  # Saving it again gives it an id that clashes with nothing.
    else:
        setattr(row, field.attname, repair.value)
    row.save()
