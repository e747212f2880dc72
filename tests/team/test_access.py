from datetime import timedelta

from axes.models import AccessAttempt
from django.db import OperationalError, connection
from django.db.models import F
from django.urls import reverse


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
