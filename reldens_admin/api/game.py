"""The endpoints that give what the commands give."""

from typing import Any, Literal

from django.http import HttpResponse
from ninja import Router, Schema
from ninja.errors import HttpError

from reldens_admin.api.auth import Bearer, Request
from reldens_admin.api.models import Access
from reldens_admin.api.responses import Body, errors, send_if_changed
from reldens_admin.sync.export import pending_sql
from reldens_admin.workspace import reports, survey
from reldens_admin.workspace.models import Finding
from reldens_admin.workspace.snapshot import load_game

router = Router(tags=["Game"], auth=Bearer(Access.READ))
_SQL = "application/sql"


class Sizes(Schema):
    room: str
    bytes: int | None
    max_bytes: int | None
    send_all_bytes: int | None
    state_bytes: int | None
    exact: bool


class Problem(Schema):
    rule: str
    severity: Literal["error", "warning"]
    room: str | None
    table: str
    row_id: int
    message: str
    fix: str


@router.get(
    "/rooms/{path:name}/payload",
    url_name="payload",
    response={200: Sizes | dict[str, Any], 304: None, **errors(404, 409)},
)
def room_payload(
    request: Request, name: str, raw: bool = False, send_all: bool = False
) -> HttpResponse:
    """A room's sizes. With `raw`, its scene data itself, which `send_all` leaves unfiltered."""
    inspection = next(survey.inspect_rooms(load_game(), name))
    if not raw:
        return send_if_changed(request, Body.of(survey.describe_sizes(inspection)))
    if inspection.payload is None:
        raise HttpError(409, f"{name} never opens, so it sends nothing. Its problems say why.")
    return send_if_changed(request, Body(inspection.payload.text(send_all=send_all)))


@router.get("/problems", url_name="problems", response={200: list[Problem], 304: None, **errors()})
def problems(request: Request) -> HttpResponse:
    """What `lint --json` prints."""
    with reports.complete():
        game, findings = load_game(), list(Finding.objects.active().order_by("pk"))
    described = [survey.describe_problem(finding, game) for finding in findings]
    return send_if_changed(request, Body.of(sorted(described, key=survey.report_order)))


@router.get(
    "/changes.sql",
    url_name="changes",
    response={304: None, **errors()},
    openapi_extra={
        "responses": {200: {"description": "OK", "content": {_SQL: {"schema": {"type": "string"}}}}}
    },
)
def pending_changes(request: Request) -> HttpResponse:
    """What `export` prints: the pending changes as a migration."""
    return send_if_changed(request, Body(pending_sql(), f"{_SQL}; charset=utf-8"))
