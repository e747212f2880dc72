from datetime import timedelta

from axes.models import AccessAttempt
from django.contrib.auth.models import User
from django.db import OperationalError, connection
from django.db.models import F
from django.test import Client
from django.urls import reverse

from tests.support.uploads import upload


def log_in(client, password, username="admin"):
    return client.post(reverse("admin:login"), {"username": username, "password": password})


def wait(minutes):
    AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=minutes))


def test_five_wrong_passwords_lock_the_account_for_fifteen_minutes(client, admin_user):
    assert [log_in(client, "wrong").status_code for _ in range(5)] == [200] * 4 + [429]
    wait(minutes=14)
    refused = log_in(client, "password")
    assert refused.status_code == 429
    assert "15 minutes" in refused.text
    wait(minutes=2)
    assert log_in(client, "password").status_code == 302


def test_a_lockout_spares_colleagues_at_the_same_address(client, admin_user):
    for _ in range(5):
        log_in(client, "wrong", username="somebody")
    assert log_in(client, "password").status_code == 302


def test_a_login_with_odd_characters_is_only_a_wrong_one(client, db):
    for username in ("a\0b", "x" * 300):
        assert log_in(client, "wrong", username).status_code == 200


def test_pages_forbid_inline_and_foreign_scripts(client, admin_client):
    for response in (
        client.get(reverse("admin:login")),
        admin_client.get(reverse("admin:rooms_room_changelist")),
        admin_client.get("/nowhere"),
    ):
        policy = response["Content-Security-Policy"]
        assert {"default-src 'self'", "frame-ancestors 'none'"} <= set(policy.split("; "))
        assert "unsafe" not in policy
        assert "script-src" not in policy


def test_health_needs_no_login_and_follows_the_database(client, db):
    def fail(*args):
        raise OperationalError("the password is hunter2")

    assert client.get("/reldens-admin/health").json() == {"status": "ok"}
    with connection.execute_wrapper(fail):
        response = client.get("/reldens-admin/health")
    assert (response.status_code, response.json()) == (503, {"status": "unavailable"})


def test_the_team_page_shows_a_lockout_and_a_new_password_lifts_it(client, admin_client):
    member = User.objects.create_user("member", is_staff=True)
    for _ in range(5):
        log_in(client, "wrong", "member")
    assert "Locked out" in admin_client.get(reverse("admin:auth_user_changelist")).text
    passwords = dict.fromkeys(("password1", "password2"), "a long new phrase")
    admin_client.post(reverse("admin:auth_user_password_change", args=[member.pk]), passwords)
    assert log_in(client, "a long new phrase", "member").status_code == 302


def test_behind_a_proxy_a_stranger_locks_out_only_their_own_address(admin_user, settings):
    settings.PUBLIC_URL = "https://panel.example"
    stranger = Client(headers={"X-Forwarded-For": "198.51.100.7, 203.0.113.9"})
    assert [log_in(stranger, "wrong").status_code for _ in range(5)][-1] == 429
    owner = Client(headers={"X-Forwarded-For": "198.51.100.7"})
    assert log_in(owner, "password").status_code == 302


def test_an_upload_is_refused_by_its_declared_length(admin_client):
    response = admin_client.post(reverse("library:upload_sprite"), {}, CONTENT_LENGTH=2**29)
    assert response.status_code == 413
    assert "at most 258.5 MB" in response.text


def test_too_many_files_get_a_page_that_says_so(admin_client, demo_game):
    files = [upload(f"{number}.png", b"x") for number in range(101)]
    response = admin_client.post(reverse("library:upload_sprite"), {"images": files})
    assert "at most 100 files" in response.text
