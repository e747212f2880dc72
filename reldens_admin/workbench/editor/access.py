"""What it takes to see a map, and which rows can be changed on it."""

from objects.models import GameObject
from reldens_admin.workbench.editor.placing import Movable
from rooms.models import ChangePoint, ReturnPoint

READ = ("rooms.view_room", "objects.view_gameobject", "workspace.view_gamefile")
#: What can be selected, by its name in addresses.
KINDS: dict[str, type[Movable]] = {
    "object": GameObject,
    "exit": ChangePoint,
    "arrival": ReturnPoint,
}
