"""Telling whether a path names a property, and which one was meant if not."""

from difflib import get_close_matches
from functools import lru_cache

from reldens_admin.engine.spelling import LIKENESS, near_miss
from reldens_admin.engine.stat_paths import CURRENT

#: What a player has besides stats.
_BUILT_IN = frozenset(
    {"state/x", "state/y", "state/room_id", "state/inState", "state/mov", "playedTime", "roleId"}
)
#: Plugins keep values of their own below these.
_OPEN = ("customData/", "privateData/")


def is_unknown(path: str, stat_paths: frozenset[str]) -> bool:
    """With no stats to compare against, they were most likely left out of the pull."""
    is_known = path in stat_paths or path in _BUILT_IN or path.startswith(_OPEN)
    return bool(stat_paths) and not is_known


@lru_cache(maxsize=1024)
def meant(path: str, stat_paths: frozenset[str]) -> str | None:
    """The one known path that this is a slip for."""
    known = stat_paths | _BUILT_IN
    path = "".join(path.split())
    if exact := {path, f"{CURRENT}/{path}"} & known:
        return min(exact)
    group, slash, key = path.rpartition("/")
    siblings = frozenset(p.rpartition("/")[2] for p in known if p.startswith(group + slash))
    if group and (close := near_miss(key, siblings)):
        return f"{group}/{close}"
    by_lower = {each.lower(): each for each in sorted(known)}
    matches = get_close_matches(path.lower(), by_lower, n=2, cutoff=LIKENESS)
    return by_lower.get(path.lower()) or (by_lower[matches[0]] if len(matches) == 1 else None)
