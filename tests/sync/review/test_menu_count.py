import re

from django.core.management import call_command
from django.urls import reverse
from playwright.sync_api import expect

from reldens_admin.sync import pending, releases
from reldens_admin.workspace.models import Action
from reldens_admin.workspace.undo import undo
from tests.sync.helpers import publish, pull_from, release, retitle
from tests.sync.review.zone import add_zone


def in_menu(client):
    """None where the page leaves the count to its script."""
    page = client.get(reverse("admin:rooms_room_changelist")).text
    attributes, text = re.search(r'<span class="pending"([^>]*)>([^<]*)', page).groups()
    return None if "data-unknown" in attributes else int(text or 0)


def test_no_page_shows_a_count_from_before_a_write(admin_client, game):
    def assert_counts(things):
        assert in_menu(admin_client) in (None, things)
        assert admin_client.get(reverse("sync:pending_count")).json() == {"things": things}
        assert in_menu(admin_client) == things

    in_menu(admin_client)
    assert_counts(0)
    retitle(5, "Bruce")
    assert_counts(1)
    cut = release()
    assert_counts(0)
    releases.withdraw(cut.number)
    assert_counts(1)
    publish()
    assert_counts(0)
    call_command("rollback", "--yes")
    assert_counts(0)
    publish()
    retitle(8, "Theirs too")
    assert_counts(1)
    undo(Action.objects.first(), author="test")
    assert_counts(0)
    retitle(8, "Theirs too")
    assert_counts(1)
    game.query("UPDATE objects SET title = 'Theirs too' WHERE id = 8")
    pull_from(game)
    assert_counts(0)


def test_no_page_waits_for_the_count(admin_client, sample_game, monkeypatch):
    retitle(5, "Bruce")
    monkeypatch.delattr(pending, "changes")
    assert in_menu(admin_client) is None


def test_the_count_arrives_after_the_page_and_follows_a_save_in_place(page, sample_game):
    add_zone()
    page.goto(reverse("admin:config_config_changelist") + "?q=players/initialState/x")
    changes = page.get_by_role("navigation", name="Main").get_by_role("link", name="Changes")
    expect(changes).to_have_text("Changes 1")
    value = page.get_by_role("textbox", name="server/players/initialState/x")
    value.fill("401")
    value.press("Enter")
    expect(changes).to_have_text("Changes 2")
