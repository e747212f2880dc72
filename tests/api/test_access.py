import pytest

from config.editing import set_value
from reldens_admin.api.models import Token
from reldens_admin.api.service import api
from reldens_admin.workspace.models import Action

pytestmark = pytest.mark.usefixtures("edge_game")

SCOPES = ["client", "read", "write", "publish"]
BODY = '{"value": 3}'
#: The narrowest scope for each endpoint.
ENDPOINTS = [
    ("GET", "config/client", "client"),
    ("GET", "config/client/ui/chat", "client"),
    ("GET", "config/server", "read"),
    ("GET", "config/server/rooms/world", "read"),
    ("PUT", "config/client/ui/chat/x", "write"),
    ("DELETE", "config/client/ui/chat/x", "write"),
    ("GET", "rooms/edge-empty/payload", "read"),
    ("GET", "problems", "read"),
    ("GET", "changes.sql", "read"),
    ("GET", "running", "read"),
    ("POST", "publish", "publish"),
    ("POST", "rollback", "publish"),
    ("POST", "send", "publish"),
]


def test_the_table_above_covers_every_endpoint(writer):
    described = sum(map(len, api.get_openapi_schema()["paths"].values()))
    tried = {(method, writer.get(path).resolver_match.route) for method, path, _ in ENDPOINTS}
    assert len(tried) == described


@pytest.mark.parametrize(("method", "path", "needed"), ENDPOINTS)
def test_an_endpoint_needs_a_live_token_that_is_wide_enough(caller, method, path, needed):
    set_value("client/ui/chat/x", 1, author="test")
    callers = {scope: caller(scope) for scope in SCOPES}
    for header in ("", "Bearer", "Bearer wrong", f"Basic {callers['write'].secret}"):
        response = callers["write"].send(method, path, BODY, Authorization=header)
        assert (response.status_code, response["WWW-Authenticate"]) == (401, "Bearer")
    for scope in SCOPES[: SCOPES.index(needed)]:
        response = callers[scope].send(method, path, BODY)
        assert response.status_code == 403
        assert f"needs {needed}" in response.json()["error"]
    assert Action.objects.count() == 1

    # No game is connected here, which the publishing endpoints say once they have let a token in.
    admitted = (422,) if method == "POST" or path == "running" else (200, 204)
    for scope in SCOPES[SCOPES.index(needed) :]:
        set_value("client/ui/chat/x", 1, author="test")
        assert callers[scope].send(method, path, BODY).status_code in admitted
    Token.objects.revoke()
    response = callers["write"].send(method, path, BODY)
    assert response.status_code == 401
    assert "revoked" in response.json()["error"]


def test_being_logged_in_is_no_token(admin_client):
    response = admin_client.get("/reldens-admin/api/v1/config/client")
    assert response.status_code == 401
    assert "Authorization: Bearer" in response.json()["error"]


def test_a_client_token_learns_nothing_of_other_scopes(caller, writer):
    narrow = caller("client")
    revision, secret_revision = (writer.get(f"config/{s}")["ETag"] for s in ("client", "server"))
    elsewhere = ["server", "nothing", "Client", "server/rooms", "server/no/such", "server?since=0"]
    assert len({narrow.get(f"config/{path}").content for path in elsewhere}) == 1
    assert narrow.get(f"config/client?since={secret_revision}").status_code == 410
    assert narrow.get("config/client/../server").status_code == 404

    writer.put("server/shop/password", "secret")
    assert narrow.get("config/client", if_none_match=revision).status_code == 304
    assert narrow.get(f"config/client?since={revision}").json()["patch"] == []
