"""Everything that differs between Reldens versions."""

from dataclasses import dataclass, replace
from enum import IntEnum


class ClassType(IntEnum):
    BASE = 1
    ANIMATION = 2
    NPC = 3
    ENEMY = 4
    TRADER = 5
    DROP = 6
    MULTIPLE = 7
    TIMING = 8
    TELEPORT = 9


@dataclass(frozen=True, eq=False)
class Version:
    name: str
    #: Sorts the versions, oldest first.
    number: tuple[int, ...]
    class_types: frozenset[ClassType]
    state_buffer_kb: int
    rooms_can_be_disabled: bool
    #: An object with no tile is indexed by its id, so two of them cannot clash.
    indexes_tileless_by_id: bool
    #: Placed objects with state join the room state, not only spawned ones.
    syncs_placed_bodies: bool
    #: The client restores every default that the filter took out.
    merges_all_defaults: bool
    has_random_movement: bool
    has_child_class_key: bool
    #: A room's `usePathFinder` reaches its physics world.
    path_finder_is_optional: bool
    #: Exits work on a map with no `change-points` layer.
    makes_unpainted_exits: bool
    #: A door with a solid body stops players short of its exit.
    solid_doors_block_exits: bool
    #: The client looks a map up by the room's name, not by the map file's.
    loads_map_by_room_name: bool
    #: The lists of rooms offered at login and registration can name rooms.
    has_room_selection_lists: bool
    bans_by_status: bool
    #: `guestUser/allowOnRooms` opens every room to guests, and does not only widen their menu.
    opens_rooms_to_guests: bool

    #: Deleting a room keeps its objects, with no room.
    objects_outlive_rooms: bool


V39_8 = Version(
    name="39.8",
    number=(39, 8),
    class_types=frozenset(ClassType) - {ClassType.TIMING, ClassType.TELEPORT},
    state_buffer_kb=8,
    rooms_can_be_disabled=False,
    indexes_tileless_by_id=False,
    syncs_placed_bodies=False,
    merges_all_defaults=False,
    has_random_movement=False,
    has_child_class_key=False,
    path_finder_is_optional=False,
    makes_unpainted_exits=False,
    solid_doors_block_exits=False,
    loads_map_by_room_name=True,
    has_room_selection_lists=False,
    bans_by_status=False,
    opens_rooms_to_guests=False,
    objects_outlive_rooms=False,
)

#: The first builds that called themselves 39.9. They added timing objects to 39.8.
V39_9_EARLY = replace(
    V39_8,
    name="39.9-early",
    number=(39, 9),
    class_types=V39_8.class_types | {ClassType.TIMING},
    has_child_class_key=True,
)
V39_9 = Version(
    name="39.9",
    number=(39, 9, 1),
    class_types=frozenset(ClassType),
    state_buffer_kb=64,
    rooms_can_be_disabled=True,
    indexes_tileless_by_id=True,
    syncs_placed_bodies=True,
    merges_all_defaults=True,
    has_random_movement=True,
    has_child_class_key=True,
    path_finder_is_optional=True,
    makes_unpainted_exits=True,
    solid_doors_block_exits=True,
    loads_map_by_room_name=False,
    has_room_selection_lists=True,
    bans_by_status=True,
    opens_rooms_to_guests=True,
    objects_outlive_rooms=True,
)
VERSIONS = {version.name: version for version in (V39_8, V39_9_EARLY, V39_9)}
LATEST = V39_9
