"""A room as the editor's page shows it."""

from functools import cached_property

from django.http import Http404

from reldens_admin.engine.game import Scene
from reldens_admin.engine.js import JsonObject
from reldens_admin.workbench.editor.access import KINDS
from reldens_admin.workbench.editor.placing import Movable
from reldens_admin.workbench.editor.things import Thing, things_in
from reldens_admin.workbench.editor.zones import zones_in
from reldens_admin.workspace import loader, reports
from reldens_admin.workspace.errors import UserError
from reldens_admin.workspace.models import Report, StoredProblem


def scene_or_404(room_id: int) -> Scene:
    if room_id in loader.load_game().rooms and (scene := loader.load_scene(room_id)):
        return scene
    raise Http404("There is no such room.")


def find_row(scene: Scene, kind: str, pk: int | str) -> Movable:
    if row := KINDS[kind].objects.filter(room=scene.room.id, pk=pk).first():
        return row
    raise UserError("That is no longer in this room. Reload the page to see the room as it is.")


class Stage:
    def __init__(self, room_id: int) -> None:
        self.scene = scene_or_404(room_id)
        reports.refresh_rooms([room_id])
        reports.refresh_game()
        # Somebody's save may have deleted the report again already.
        self.report = Report.objects.filter(room_id=room_id).first() or Report()
        sends_all = loader.load_game().sends_all
        self.sent_bytes = self.report.sent_bytes(sends_all)
        self.state_bytes = self.report.sent_state_bytes(sends_all)
        found = StoredProblem.objects.active().filter(room_id=room_id)
        self.problems = list(found.order_by("severity", "pk"))
        self.errors = sum(problem.is_error for problem in self.problems)
        self.warnings = len(self.problems) - self.errors

    @cached_property
    def things(self) -> list[Thing]:
        return things_in(self.scene, self.problems, opens=self.report.bytes is not None)

    def drawing(self) -> JsonObject:
        """What static/editor/overlay.js draws."""
        return {"things": list(map(vars, self.things)), "zones": zones_in(self.scene)}
