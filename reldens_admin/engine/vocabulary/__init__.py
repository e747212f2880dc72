"""Every key that the engine reads from a JSON column.

Forms, help texts, type checks, spelling hints and the reference page all come from here.
"""

from reldens_admin.engine.vocabulary.client import (
    ANIMATION_DATA,
    CLIENT_PARAMS,
    EXTRA_PARAMS,
    NPC_KINDS,
)
from reldens_admin.engine.vocabulary.param import Kind, Param, params_for
from reldens_admin.engine.vocabulary.private import (
    COLLISION_GROUPS,
    PRIVATE_PARAMS,
    RANDOM_MOVEMENT,
    RESERVED_KEYS,
)
from reldens_admin.engine.vocabulary.room import CUSTOM_DATA, WORLD_OPTIONS

__all__ = [
    "COLLISION_GROUPS",
    "NPC_KINDS",
    "RANDOM_MOVEMENT",
    "RESERVED_KEYS",
    "SCENE_COLUMNS",
    "WORLD_OPTIONS",
    "Kind",
    "Param",
    "params_for",
]

#: The JSON columns of a room and of what is in it. Other tables name theirs on their models.
SCENE_COLUMNS: dict[str, dict[str, Param]] = {
    column: {param.key: param for param in params}
    for column, params in {
        "private_params": PRIVATE_PARAMS,
        "client_params": CLIENT_PARAMS,
        "extra_params": EXTRA_PARAMS,
        "animationData": ANIMATION_DATA,
        "customData": CUSTOM_DATA,
    }.items()
}
