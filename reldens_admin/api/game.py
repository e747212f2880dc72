"""The endpoints that give what the commands give."""

from typing import Any, Literal

from django.http import HttpResponse
from ninja import Router, Schema
from ninja.errors import HttpError

from reldens_admin.api.auth import Bearer, Request
from reldens_admin.api.models import Access
from reldens_admin.api.responses import Body, errors, send_if_changed
from reldens_admin.sync.export import pending_sql
from reldens_admin.workspace import lint, reports
from reldens_admin.workspace.loader import load_game
from reldens_admin.workspace.models import StoredProblem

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
    check = next(lint.check_rooms(load_game(), name))
    if not raw:
        return send_if_changed(request, Body.of(lint.describe_sizes(check)))
    if check.payload is None:
        raise HttpError(409, f"{name} never opens, so it sends nothing. Its problems say why.")
    return send_if_changed(request, Body(check.payload.text(send_all=send_all)))


@router.get("/problems", url_name="problems", response={200: list[Problem], 304: None, **errors()})
def problems(request: Request) -> HttpResponse:
    """What `lint --json` prints."""
    with reports.complete():
        game, problems = load_game(), list(StoredProblem.objects.active().order_by("pk"))
    described = [lint.describe_problem(problem, game) for problem in problems]
    return send_if_changed(request, Body.of(sorted(described, key=lint.report_order)))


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
