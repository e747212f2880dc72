import re

import pytest
from django.contrib.auth.models import User
from django.core.management import CommandError, call_command
from django.urls import reverse

from reldens_admin.api.models import Token
from tests.support.games import edit
from tests.support.pages import field_errors
from tests.support.people import client_with

pytestmark = pytest.mark.django_db
LIST, ADD = reverse("admin:api_token_changelist"), reverse("admin:api_token_add")


def status_with(client, secret):
    url = reverse("api:scope", args=["client"])
    return client.get(url, headers={"Authorization": f"Bearer {secret}"}).status_code


def revoke_all(client):
    chosen = list(Token.objects.values_list("pk", flat=True))
    client.post(LIST, {"action": "revoke", "_selected_action": chosen})


def test_a_token_is_shown_once_and_works_until_it_is_revoked(admin_client, client):
    response = admin_client.post(ADD, {"name": "plugin", "scope": "client"})
    secret = re.search(r'id="secret">(.+?)<', response.text)[1]
    assert "no-store" in response["Cache-Control"]
    assert secret not in str(list(Token.objects.values()))
    assert secret not in admin_client.get(LIST).text
    assert status_with(client, secret) == 200
    revoke_all(admin_client)
    assert status_with(client, secret) == 401
    assert "Revoked on" in admin_client.get(LIST).text


@pytest.mark.parametrize(
    ("permissions", "allowed"),
    [
        ([], []),
        (["view_config"], ["client"]),
        (["view_config", "view_workspace", "change_config"], ["client", "read"]),
        (
            ["view_config", "view_workspace", "add_config", "change_config", "delete_config"],
            ["client", "read", "write"],
        ),
    ],
)
def test_nobody_makes_a_token_that_can_do_more_than_they_can(permissions, allowed):
    member = client_with("add_token", *permissions)
    for scope in ("client", "read", "write"):
        response = member.post(ADD, {"name": scope, "scope": scope})
        assert scope in allowed or "scope" in field_errors(response)
    assert sorted(Token.objects.values_list("scope", flat=True)) == allowed


def test_a_token_cannot_be_widened(admin_client, caller):
    caller("client")
    url = reverse("admin:api_token_change", args=[Token.objects.get().pk])
    assert admin_client.post(url, {"name": "client", "scope": "write"}).status_code == 403


def test_a_viewer_cannot_revoke(writer):
    revoke_all(client_with("view_token"))
    assert Token.objects.active().exists()


def test_the_command_makes_lists_and_revokes(client, capsys):
    call_command("token", "create", "ci", "--scope", "read")
    secret = capsys.readouterr().out.strip()
    assert status_with(client, secret) == 200
    with pytest.raises(CommandError, match="An active token has this name"):
        call_command("token", "create", "ci")
    call_command("token", "revoke", "ci")
    assert status_with(client, secret) == 401
    call_command("token", "list")
    assert capsys.readouterr().out == "ci\tread\trevoked\n"
    with pytest.raises(CommandError, match="No active token is named ci"):
        call_command("token", "revoke", "ci")


@pytest.mark.parametrize("leave", [User.delete, lambda user: edit(user, is_active=False)])
def test_a_token_stops_with_its_owner_unless_it_is_taken_over(admin_client, client, leave):
    maker = User.objects.create_user("maker")
    lost, kept = (Token(name=name).issue(maker) for name in ("lost", "kept"))
    chosen = Token.objects.get(name="kept").pk
    admin_client.post(LIST, {"action": "take_over", "_selected_action": chosen})
    leave(maker)
    assert (status_with(client, lost), status_with(client, kept)) == (401, 200)


def test_a_revoked_tokens_name_is_free_again(admin_client):
    for _ in range(2):
        assert 'id="secret"' in admin_client.post(ADD, {"name": "ci", "scope": "read"}).text
        revoke_all(admin_client)
