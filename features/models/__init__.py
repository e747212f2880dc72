from features.models.ads import Ad, AdProvider, AdType, Banner, EventVideo
from features.models.clans import ClanLevel, ClanModifier
from features.models.events import RewardEvent
from features.models.switches import Feature
from features.models.text import ChatType, Locale, Snippet

__all__ = [
    "Ad",
    "AdProvider",
    "AdType",
    "Banner",
    "ChatType",
    "ClanLevel",
    "ClanModifier",
    "EventVideo",
    "Feature",
    "Locale",
    "RewardEvent",
    "Snippet",
]
