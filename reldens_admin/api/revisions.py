"""A scope's values by revision, and the difference between two revisions.

A revision is the digest of the values themselves. So it does not matter whether an edit, an undo or
a pull changed them, and a change in one scope shows nothing in another.
"""

import json
from collections.abc import Iterator
from functools import lru_cache

from ninja.errors import HttpError

from config.models import Config
from reldens_admin.api.models import Revision, config_scopes
from reldens_admin.api.responses import Body
from reldens_admin.engine import js
from reldens_admin.engine.js import Json, JsonObject
from reldens_admin.engine.json_edit import UNSET, differences
from reldens_admin.workspace.models import Workspace


def config_stamp() -> str:
    return Workspace.load().stamp(Config.table)


@lru_cache(maxsize=16)
def served_scope(scope: str, stamp: str) -> Body:
    """A scope as it is now. Each process builds it once after a change."""
    scopes = config_scopes()
    if scope not in scopes:
        raise HttpError(404, f"There is no scope named {scope}.")
    return Body.of(scopes[scope])


def json_patch(old: JsonObject, new: JsonObject, pointer: str = "") -> Iterator[Json]:
    """RFC 6902 operations. A merge patch could not tell a null from a removal."""
    for key, value in differences(old, new).items():
        path = f"{pointer}/{key.replace('~', '~0').replace('/', '~1')}"
        if value is UNSET:
            yield {"op": "remove", "path": path}
        elif isinstance(value, dict) and isinstance(old.get(key), dict):
            yield from json_patch(old[key], value, path)
        else:
            yield {"op": "replace" if key in old else "add", "path": path, "value": value}


@lru_cache(maxsize=256)
def delta(scope: str, since: str, now: Body) -> Body:
    if since == now.digest:
        return Body.of({"revision": since, "patch": []})
    past = Revision.objects.filter(scope=scope, digest=js.printable(since)).first()
    if past is None:
        raise HttpError(410, "This revision is unknown or too old. Fetch the whole scope.")
    # Not js.parse: paths nest a value more deeply than it allows a column to be.
    old, new = (json.loads(text, parse_int=js.number) for text in (past.text, now.text))
    return Body.of({"revision": now.digest, "patch": list(json_patch(old, new))})
