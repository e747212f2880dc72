"""How content names a stat: `stats/hp` is its current value, and `statsBase/hp` its maximum."""

from collections.abc import Mapping

from reldens_admin.engine.js import Json

CURRENT, MAXIMUM = "stats", "statsBase"


def stat_key(path: object) -> str | None:
    """None for any other property, such as `state/x`."""
    group, slash, key = path.partition("/") if isinstance(path, str) else ("", "", "")
    return key if slash and group in (CURRENT, MAXIMUM) else None


def renamed(path: Json, new: Mapping[str, str]) -> Json:
    """Whatever is not the path of one of these stats stays as it is."""
    key = stat_key(path)
    return path.removesuffix(key) + new[key] if key is not None and key in new else path


def paths_of(key: str) -> tuple[str, str]:
    return f"{CURRENT}/{key}", f"{MAXIMUM}/{key}"
