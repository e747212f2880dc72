"""What the key of a sound or of a marker names: the room or the animation that plays it."""

from reldens_admin.engine.animation_keys import DIRECTIONS
from reldens_admin.workspace.links import Link, NameInText

_MOMENT = "[iurcs]_"
_DIRECTION = f"_(?:{'|'.join(DIRECTIONS)})"


def cues(column: str) -> tuple[Link, ...]:
    walk = f"{_MOMENT}.+_(?P<name>[0-9]{{1,18}}){_DIRECTION}"
    return (
        NameInText(column, "(?P<name>.+)", "rooms.Room", by="name"),
        NameInText(column, walk, "objects.GameObject"),
    )
