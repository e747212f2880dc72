"""The tables of Reldens' smaller features, as far as rules read them."""

from dataclasses import dataclass
from typing import ClassVar

from reldens_admin.engine import js
from reldens_admin.engine.content.relations import Record, parts, target
from reldens_admin.engine.js import JsonObject


def event_gifts(event_data: str) -> JsonObject:
    """Quantities by the item's key."""
    items = js.read_params(event_data).get("items")
    return items if isinstance(items, dict) else {}


def ad_gifts(event_data: str) -> JsonObject:
    data = js.read_params(event_data)
    key = data.get("rewardItemKey")
    return {js.to_string(key): data.get("rewardItemQty", 1)} if js.truthy(key) else {}


@dataclass
class Feature(Record):
    table: ClassVar[str] = "features"

    code: str
    is_enabled: int | None


@dataclass
class Locale(Record):
    table: ClassVar[str] = "locale"

    locale: str


@dataclass
class Snippet(Record):
    table: ClassVar[str] = "snippets"


@dataclass
class ClanModifier(Record):
    table: ClassVar[str] = "clan_levels_modifiers"

    key: str


@dataclass
class RewardEvent(Record):
    table: ClassVar[str] = "rewards_events"

    label: str
    handler_key: str
    event_data: str
    active_from: str | None
    active_to: str | None

    def __str__(self) -> str:
        return f"The event {self.label}"

    @property
    def gifts(self) -> JsonObject:
        return event_gifts(self.event_data)


@dataclass
class Ad(Record):
    table: ClassVar[str] = "ads"

    key: str


@dataclass
class AdVideo(Record):
    table: ClassVar[str] = "ads_event_video"

    ads_id: int
    event_data: str
    ad: Ad | None = target("ads_id")

    def __str__(self) -> str:
        return f"The ad {self.ad.key if self.ad else self.ads_id}"

    @property
    def gifts(self) -> JsonObject:
        return ad_gifts(self.event_data)


@dataclass
class Marker(Record):
    table: ClassVar[str] = "audio_markers"

    audio_id: int
    marker_key: str


@dataclass
class Sound(Record):
    table: ClassVar[str] = "audio"

    audio_key: str
    room_id: int | None
    category_id: int | None
    markers: list[Marker] = parts("audio_id")
