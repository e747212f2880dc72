"""What Undo and Redo on a map would reverse: a person's own work on the room, from any page."""

from django.db.models import Q

from reldens_admin.engine.files import map_path
from reldens_admin.engine.rows import Room
from reldens_admin.panel.history.entries import about
from reldens_admin.workspace.models import Action, Edit, GameFile


def next_steps(room: Room, author: object, since: int) -> dict[str, Action | None]:
    """Among the actions after the one with the id `since`."""
    files = GameFile.objects.filter(path=map_path(room.map_filename)).values("pk")
    concerning = about(room.table, [room.id]) | Q(table=GameFile.table, row_id__in=files)
    touching = set(
        Edit.objects.filter(concerning, action__gt=since).values_list("action", flat=True)
    )
    own = Action.objects.filter(pk__gt=since, author=str(author)).reverse()
    undo: dict[int | None, Action] = {}
    redo: dict[int | None, Action] = {}
    for action in own:
        if undo.pop(action.undoes_id, None):
            redo[action.pk] = action
        elif redo.pop(action.undoes_id, None):
            undo[action.pk] = action
        elif action.pk in touching:
            undo[action.pk], redo = action, {}
    return {
        name: next(reversed(stack.values()), None)
        for name, stack in (("undo", undo), ("redo", redo))
    }
