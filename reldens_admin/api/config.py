"""The endpoints that read and write config."""

from functools import lru_cache
from typing import Any, Literal

from django.http import HttpResponse
from ninja import Field, Query, Router, Schema
from ninja.errors import HttpError
from pydantic import ConfigDict

from config.editing import delete_value, set_value
from config.models import PUBLIC_SCOPE
from config.values import TYPES
from reldens_admin.api import revisions
from reldens_admin.api.auth import Bearer, Request
from reldens_admin.api.models import Access
from reldens_admin.api.responses import Body, check_conditions, errors, send, send_if_changed
from reldens_admin.engine.json_edit import UNSET
from reldens_admin.workspace.actions import action
from reldens_admin.workspace.loader import load_game

router = Router(tags=["Config"], auth=Bearer(Access.CLIENT))
_writer = Bearer(Access.WRITE)
_SETTING = "/{scope}/{path:path}"


class Operation(Schema):
    op: Literal["add", "replace", "remove"]
    path: str
    value: Any = None


class Delta(Schema):
    revision: str
    patch: list[Operation] = Field(description="A JSON Patch (RFC 6902).")


class NewValue(Schema):
    model_config = ConfigDict(extra="forbid", json_schema_extra={"examples": [{"value": 0.2}]})

    value: Any = Field(description="A typed value, or as a string the text to store.")
    type: Literal[tuple(TYPES)] | None = Field(  # type: ignore[valid-type]
        None, description="By default a setting keeps its type, and a new one takes the value's."
    )


def _check_reader(request: Request, scope: str) -> None:
    """Comes before any look-up, so that the answer says nothing of what other scopes hold."""
    if scope != PUBLIC_SCOPE:
        request.auth.require(Access.READ)


def _stored(name: str) -> Body | None:
    value = load_game().config.get(name, UNSET)
    return None if value is UNSET else Body.of(value)


@lru_cache(maxsize=256)
def _served(name: str, stamp: str) -> Body:
    if body := _stored(name):
        return body
    raise HttpError(404, f"Nothing is set at {name}.")


@router.get(
    "/{scope}",
    url_name="scope",
    response={200: Delta | dict[str, Any], 304: None, **errors(404, 410)},
)
def read_scope(
    request: Request,
    scope: str,
    since: str | None = Query(None, description="A revision: an earlier answer's ETag."),  # type: ignore[type-arg]
) -> HttpResponse:
    """A scope's nested, typed values as the engine reads them.

    With `since`, only what has changed. 410 then means that the whole scope must be fetched.
    """
    _check_reader(request, scope)
    now = revisions.served_scope(scope, revisions.config_stamp())
    if since is None:
        return send_if_changed(request, now)
    changes = revisions.delta(scope, since.removeprefix("W/").strip('"'), now)
    return send_if_changed(request, changes, etag=now.etag)


@router.get(_SETTING, url_name="setting", response={200: Any, 304: None, **errors(404)})
def read_value(request: Request, scope: str, path: str) -> HttpResponse:
    """One setting, a folder of settings, or a key inside a JSON setting."""
    _check_reader(request, scope)
    return send_if_changed(request, _served(f"{scope}/{path}", revisions.config_stamp()))


@router.put(_SETTING, auth=_writer, response={200: Any, 201: Any, **errors(400, 404, 413)})
def write_value(request: Request, scope: str, path: str, body: NewValue) -> HttpResponse:
    """Create or change a setting, and answer with what the engine will read.

    Send this path's ETag in `If-Match` so as not to overwrite somebody else's change.
    """
    name = f"{scope}/{path}"
    with action(f"Set {name}", author=request.auth):
        old = _stored(name)
        check_conditions(request, old.etag if old else None)
        set_value(name, body.value, body.type and TYPES[body.type], author=request.auth)
        return send(Body.of(load_game().config.get(name)), 200 if old else 201)


@router.delete(_SETTING, auth=_writer, response={204: None, **errors(404)})
def remove_value(request: Request, scope: str, path: str) -> HttpResponse:
    """Delete one setting, never a folder. Honours `If-Match`."""
    name = f"{scope}/{path}"
    with action(f"Delete setting {name}", author=request.auth):
        old = _stored(name)
        check_conditions(request, old.etag if old else None)
        delete_value(name, author=request.auth)
    return HttpResponse(status=204)
