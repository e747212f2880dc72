"""The rows that the engine reads, as plain data under their column names."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import ClassVar, Protocol

from reldens_admin.engine import js
from reldens_admin.engine.js import Json, JsonObject
from reldens_admin.engine.versions import ClassType, Version

SPRITESHEET = "spritesheet"
#: The classes that have no sprite of their own.
UNANIMATED = (ClassType.BASE, ClassType.MULTIPLE)
_CLASSES_BY_KEY = {str(each): each for each in ClassType}


class TableRow(Protocol):
    @property
    def table(self) -> str: ...

    @property
    def id(self) -> int: ...


@dataclass
class ChangePoint:
    table: ClassVar[str] = "rooms_change_points"

    id: int
    room_id: int | None
    tile_index: int
    next_room_id: int | None


@dataclass
class ReturnPoint:
    table: ClassVar[str] = "rooms_return_points"

    id: int
    room_id: int | None
    direction: str
    x: int
    y: int
    is_default: int | None
    from_room_id: int | None


@dataclass
class Room:
    table: ClassVar[str] = "rooms"

    id: int
    name: str
    title: str
    map_filename: str
    scene_images: str
    room_class_key: str | None
    server_url: str | None
    customData: str | None
    change_points: list[ChangePoint] = field(default_factory=list)
    return_points: list[ReturnPoint] = field(default_factory=list)

    def __str__(self) -> str:
        return self.name

    @cached_property
    def custom(self) -> JsonObject:
        return js.read_params(self.customData)

    def is_enabled(self, version: Version) -> bool:
        return not (version.rooms_can_be_disabled and self.custom.get("enabled") is False)

    @property
    def default_return_point(self) -> ReturnPoint | None:
        defaults = [point for point in self.return_points if point.is_default]
        return defaults[-1] if defaults else next(iter(self.return_points), None)

    def arrival_from(self, room_id: int | None) -> ReturnPoint | None:
        """Where an exit of that room leads. The engine does not consult `is_default`."""
        return next((p for p in self.return_points if p.from_room_id in (None, room_id)), None)


@dataclass
class Asset:
    table: ClassVar[str] = "objects_assets"

    object_asset_id: int
    object_id: int
    asset_type: str
    asset_key: str
    asset_file: str
    extra_params: str | None

    @property
    def id(self) -> int:
        return self.object_asset_id

    @property
    def slot(self) -> int:
        """The key in `preloadAssets`: an arithmetic sum, so two assets can clash."""
        return self.object_id + self.object_asset_id

    def __str__(self) -> str:
        return self.asset_key


@dataclass
class Animation:
    table: ClassVar[str] = "objects_animations"

    id: int
    object_id: int
    animationKey: str
    animationData: str

    def __str__(self) -> str:
        return self.animationKey


@dataclass
class Respawn:
    table: ClassVar[str] = "respawn"

    id: int
    object_id: int
    respawn_time: int
    instances_limit: int
    layer: str


@dataclass
class ObjectStat:
    table: ClassVar[str] = "objects_stats"

    id: int
    object_id: int
    stat_id: int | None


@dataclass
class StockItem:
    table: ClassVar[str] = "objects_items_inventory"

    id: int
    owner_id: int
    qty: int
    item_id: int | None = None

    @property
    def object_id(self) -> int:
        return self.owner_id


@dataclass
class Price:
    table: ClassVar[str] = "objects_items_requirements"

    id: int
    object_id: int
    item_key: str | None
    required_item_key: str | None
    required_quantity: int
    auto_remove_requirement: int | None


@dataclass
class SaleReward:
    table: ClassVar[str] = "objects_items_rewards"

    id: int
    object_id: int
    item_key: str | None
    reward_item_key: str | None
    reward_quantity: int


@dataclass
class Reward:
    table: ClassVar[str] = "rewards"

    id: int
    object_id: int
    drop_rate: int


class Stat:
    """The engine model reads only the keys of these."""

    table: ClassVar[str] = "stats"


class Item:
    """The engine model reads only the keys of these."""

    table: ClassVar[str] = "items_item"


def known_class(class_type: Json, version: Version) -> ClassType | None:
    """The engine looks classes up by key, so the text "4" finds one too."""
    known = _CLASSES_BY_KEY.get(js.to_string(class_type))
    return known if known in version.class_types else None


@dataclass
class GameObject:
    table: ClassVar[str] = "objects"

    id: int
    room_id: int | None
    layer_name: str
    tile_index: int | None
    class_type: int | None
    object_class_key: str
    client_key: str
    title: str | None
    private_params: str | None
    client_params: str | None
    enabled: int | None
    version: Version
    assets: list[Asset] = field(default_factory=list)
    animations: list[Animation] = field(default_factory=list)
    respawns: list[Respawn] = field(default_factory=list)
    stats: list[ObjectStat] = field(default_factory=list)
    stock: list[StockItem] = field(default_factory=list)
    prices: list[Price] = field(default_factory=list)
    sale_rewards: list[SaleReward] = field(default_factory=list)
    rewards: list[Reward] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.private: JsonObject = js.read_params(self.private_params)
        self.client: JsonObject = js.read_params(self.client_params)
        self.is_parent = self.class_type == ClassType.MULTIPLE
        #: The class whose behaviour the params configure: for a respawn parent, its children's.
        self.kind = acting_class(self.class_type, self.private, self.version)

    def __str__(self) -> str:
        return self.object_class_key

    @property
    def object_id(self) -> int:
        return self.id

    @property
    def index(self) -> str:
        if self.tile_index:
            return f"{self.layer_name}{self.tile_index}"
        return f"{self.layer_name}-idx-{self.id if self.version.indexes_tileless_by_id else 1}"

    @property
    def is_loaded(self) -> bool:
        """Whether the engine finds a class for the object, and for its children."""
        if self.is_parent:
            return self.kind is not None or not js.truthy(self.private.get("childObjectType"))
        return self.kind is not None

    @property
    def is_placed(self) -> bool:
        """Whether the engine puts the object itself on its tile."""
        return self.kind is not None and not self.is_parent

    @property
    def texture_key(self) -> str | None:
        """The asset key of the sprite that the object, or each of its children, is drawn with."""
        if self.is_parent:
            return self.assets[0].asset_key if self.assets else None
        if self.kind is None or self.kind in UNANIMATED:
            return None
        key = self.client.get("asset_key", self.client_key)
        return key if isinstance(key, str) else None

    @property
    def has_plugin_children(self) -> bool:
        return self.is_parent and _names_child_class(self.private, self.version)

    @property
    def has_state(self) -> bool:
        return js.truthy(self.private.get("hasState", self.kind is ClassType.ENEMY))


def _names_child_class(private: JsonObject, version: Version) -> bool:
    return version.has_child_class_key and js.truthy(private.get("childObjectClassKey"))


def acting_class(class_type: int | None, private: JsonObject, version: Version) -> ClassType | None:
    if class_type != ClassType.MULTIPLE:
        return ClassType(class_type) if class_type in version.class_types else None
    if child := known_class(private.get("childObjectType"), version):
        return child
    # A plugin's class cannot be seen from here; an NPC is the closest stock one.
    return ClassType.NPC if _names_child_class(private, version) else None
