"""Every URL, as a stranger and as each role. A new view is covered without being listed."""

import re
from fnmatch import fnmatch
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.apps import apps
from django.db import transaction
from django.urls import reverse

from players.models import GameUser
from reldens_admin.api.models import Token
from reldens_admin.sync import baseline
from reldens_admin.sync.models import Release
from reldens_admin.workspace import reports
from rooms.models import Room
from tests.support.games import edit
from tests.team.walk import routes

METHODS = ("GET", "POST")
PUBLIC = ["health", "admin:login", "api:openapi-*"]
#: What answers everybody with 404.
NOWHERE = ["admin:app_list", "admin:view_on_site", "*/%(url)s", "*/api/v0", "*/api/v1/"]
#: What needs a login, and no permission.
OWN_ACCOUNT = ["admin:password_change*", "admin:jsi18n"]
#: Takes a POST, but only to draw something.
DRAWING = ["panel:params", "config:preview", "admin:skills_classpath_grid"]
FOR_PUBLISHERS = [
    *(f"sync:{name}" for name in ("pull*", "decide", "cut", "withdraw", "publish*")),
    *(f"sync:{name}" for name in ("rollback", "compare")),
    *(f"live:{name}" for name in ("send", "hurry", "try_again", "dismiss", "forget")),
    "admin:api_token_*",
]
FOR_ADMINISTRATORS = ["admin:auth_*", "sync:connect", "sync:protect", "sync:disconnect"]
ON_PLAYERS = ["support:*", "live:play_here", "players:*", "admin:players_player_changelist"]
FOR_SUPPORT = [f"support:{name}" for name in ("act", "move", "notice", "undo")]
CACHES = {"Report", "StoredProblem", "HeldPlayer", "Session"}


def among(route, patterns):
    return any(fnmatch(route.name, pattern) for pattern in patterns)


@pytest.fixture
def all_routes(demo_game, admin_user):
    edit(Room.objects.first(), title="So that there is a history")
    Token(name="One").issue("test")
    Release.objects.create(number=1, uid="first", name="First", changes=baseline.changes())
    reports.refresh_all()  # Once, and not in each request that is rolled back.
    return [route for route in routes() if not among(route, [*NOWHERE, "admin:logout"])]


def visit(client, method, route):
    response = client.generic(method, route.url)
    if route.name.endswith("_history") and response.status_code == 302 and not is_refusal(response):
        return client.generic(method, response.url)  # The admin's address for a row's history.
    return response


def is_refusal(response):
    return response.status_code in (401, 403, 405) or response.get("Location", "").startswith(
        reverse("admin:login")
    )


def admitted(client, routes, methods=METHODS):
    return "\n".join(
        f"{method} {route.name} {route.url}: {response.status_code}"
        for route in routes
        for method in methods
        if not is_refusal(response := visit(client, method, route))
    )


def test_a_stranger_is_refused_everywhere(all_routes, client):
    assert len(all_routes) > 100
    assert admitted(client, [route for route in all_routes if not among(route, PUBLIC)]) == ""


def test_the_urls_that_are_left_out_lead_nowhere(demo_game, admin_client):
    urls = [route.url for route in routes() if among(route, NOWHERE)]
    assert [admin_client.get(url).status_code for url in urls] == [404] * len(NOWHERE)


def test_every_view_needs_a_permission(all_routes, log_in_as):
    guarded = [route for route in all_routes if not among(route, PUBLIC + OWN_ACCOUNT)]
    assert admitted(log_in_as("nobody"), guarded) == ""


def without_token(response):
    content = b"".join(response) if response.streaming else response.content
    if response.get("Content-Type") == "application/zip":  # Its bytes hold the time of day.
        return [(entry.filename, entry.CRC) for entry in ZipFile(BytesIO(content)).infolist()]
    return response.status_code, re.sub(rb"\b\w{64}\b", b"", content)


def stored_rows():
    models = apps.get_models(include_auto_created=True)
    rows = {m.__name__: list(m._base_manager.order_by("pk").values()) for m in models}
    del rows["Workspace"][0]["stamps"]
    return {name: table for name, table in rows.items() if name not in CACHES}


@pytest.mark.parametrize(("role", "own_work"), [("viewer", []), ("support", ON_PLAYERS)])
def test_a_role_that_only_looks_changes_nothing(all_routes, log_in_as, role, own_work):
    """Each POST is refused, or taken for a GET: no form is there to accept better data."""
    viewer = log_in_as(role)
    before, listening = stored_rows(), []
    for route in (route for route in all_routes if not among(route, own_work)):
        read, posted = (visit(viewer, method, route) for method in METHODS)
        if not (is_refusal(posted) or among(route, PUBLIC + OWN_ACCOUNT + DRAWING)):
            listening += [route] * (without_token(read) != without_token(posted))
        if "changelist" in route.name and read.status_code == 200:
            assert not read.context["action_form"], route
    assert listening == []
    assert stored_rows() == before


@pytest.mark.parametrize(
    ("role", "barred"),
    [
        ("viewer", FOR_SUPPORT + FOR_PUBLISHERS + FOR_ADMINISTRATORS),
        ("support", FOR_PUBLISHERS + FOR_ADMINISTRATORS),
        ("editor", FOR_SUPPORT + FOR_PUBLISHERS + FOR_ADMINISTRATORS),
        ("publisher", FOR_ADMINISTRATORS),
    ],
)
def test_a_role_stops_where_the_next_begins(all_routes, log_in_as, role, barred):
    assert admitted(log_in_as(role), [route for route in all_routes if among(route, barred)]) == ""


@pytest.mark.parametrize(
    ("role", "barred"),
    [
        ("editor", FOR_SUPPORT + FOR_PUBLISHERS + FOR_ADMINISTRATORS),
        ("publisher", FOR_ADMINISTRATORS),
    ],
)
def test_a_role_reaches_all_else_and_sees_no_address(
    all_routes, log_in_as, admin_client, role, barred
):
    client, addresses = log_in_as(role), list(GameUser.objects.values_list("email", flat=True))
    refused = []
    for route in all_routes:
        for method in () if among(route, barred) else METHODS:
            with transaction.atomic():
                response = visit(client, method, route)
                if is_refusal(response) and not is_refusal(visit(admin_client, method, route)):
                    refused.append((method, route))
                content = without_token(response)[1]
                transaction.set_rollback(True)
            assert not any(address.encode() in content for address in addresses), route
    assert refused == []
