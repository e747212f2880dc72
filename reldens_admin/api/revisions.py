"""A scope's values by revision, and the difference between two revisions.

A revision is the digest of the values themselves. So it does not matter whether an edit, an undo or
a pull changed them, and a change in one scope shows nothing in another.
"""

import json
from collections.abc import Iterator
from functools import lru_cache

from django.db import transaction
from django.utils import timezone
from ninja.errors import HttpError

from config.models import PUBLIC_SCOPE, Config
from reldens_admin.api.models import Revision
from reldens_admin.api.responses import Body
from reldens_admin.engine import js
from reldens_admin.engine.js import Json, JsonObject
from reldens_admin.engine.json_edit import UNSET, differences
from reldens_admin.workspace.models import Workspace
from reldens_admin.workspace.snapshot import load_game

#: How many revisions of each scope are kept.
KEPT = 200

_ALWAYS_THERE: JsonObject = {"server": {}, PUBLIC_SCOPE: {}}


def config_stamp() -> str:
    return Workspace.load().stamp(Config._meta.db_table)


@transaction.atomic
def _remember(scope: str, body: Body) -> None:
    Revision.objects.bulk_create(
        [Revision(scope=scope, digest=body.digest, text=body.text, served_at=timezone.now())],
        update_conflicts=True,
        unique_fields=["scope", "digest"],
        update_fields=["served_at"],
    )
    too_old = Revision.objects.filter(scope=scope).order_by("-served_at")[KEPT:]
    Revision.objects.filter(pk__in=too_old.values("pk")).delete()


@lru_cache(maxsize=16)
def served_scope(scope: str, stamp: str) -> Body:
    """A scope as it is now. Each process builds and stores it once after a change."""
    scopes = _ALWAYS_THERE | load_game().config.scopes
    if scope not in scopes:
        raise HttpError(404, f"There is no scope named {scope}.")
    body = Body.of(scopes[scope])
    _remember(scope, body)
    return body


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
    past = Revision.objects.filter(scope=scope, digest=js.printable(since)).first()
    if past is None:
        raise HttpError(410, "This revision is unknown or too old. Fetch the whole scope.")
    # Not js.parse: paths nest a value more deeply than it allows a column to be.
    old, new = (json.loads(text, parse_int=js.number) for text in (past.text, now.text))
    return Body.of({"revision": now.digest, "patch": list(json_patch(old, new))})
