"""How much of the game plugin a game has been seen to run."""

from collections.abc import Iterable, Mapping
from enum import IntEnum

#: The classes that a game's own plugins register, such as `objects/door_1`. None if not known.
Classes = frozenset[str] | None


class Plugin(IntEnum):
    ABSENT = 0
    #: It sends sprites whole, and never resends scene data.
    SERVER = 1
    #: Browsers run its client script too, so they can expand compact scene data.
    SERVER_AND_CLIENT = 2

    @property
    def has_client_script(self) -> bool:
        return self is Plugin.SERVER_AND_CLIENT


def classes_in(reported: Iterable[object]) -> Classes:
    """From the `classes` that each of a game's processes has reported."""
    trees = [tree for tree in reported if isinstance(tree, Mapping)]
    branches = (item for tree in trees for item in tree.items() if isinstance(item[1], list))
    return frozenset(f"{kind}/{key}" for kind, keys in branches for key in keys) if trees else None
