"""What the key of a sound or of a marker names: the room or the animation that plays it."""

from reldens_admin.engine.animation_keys import DIRECTIONS
from reldens_admin.workspace.links import Link, NameInText

#: When an animation plays a sound: as it starts, on each frame, as it repeats, ends or is stopped.
_WHEN = "[iurcs]_"
_WAY = f"_(?:{'|'.join(DIRECTIONS)})"


def cues(column: str) -> tuple[Link, ...]:
    skill = f"{_WHEN}(?P<name>.+)_(?:cast|hit|bullet)(?:{_WAY})?"
    return (
        NameInText(column, "(?P<name>.+)", "rooms.Room", by="name"),
        NameInText(column, f"{_WHEN}.+_(?P<name>[0-9]{{1,18}}){_WAY}", "objects.GameObject"),
        NameInText(column, f"(?:{_WHEN})?(?P<name>.+){_WAY}", "skills.ClassPath", by="key"),
        NameInText(column, skill, "skills.Skill", by="key"),
    )
