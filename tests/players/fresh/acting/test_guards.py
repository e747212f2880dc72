from django.urls import reverse

from reldens_admin.engine.versions import V39_9
from reldens_admin.workspace.models import Workspace
from tests.support.acting import Desk, everything, stats_of
from tests.support.pages import text_of
from tests.support.people import client_with

TOWN = {"to": 4, "x": 1266, "y": 670, "dir": "left"}
ONLY_ADMINISTRATORS = "Only an administrator of this panel"


def account(game):
    return game.query("SELECT role_id, status FROM users WHERE id = 2")[0]


def test_a_player_who_seems_online_is_refused_unless_the_person_says_otherwise(dev, desk):
    for saved in ("NULL", "UTC_TIMESTAMP() - INTERVAL 29 MINUTE"):
        dev.query(f"UPDATE users_login SET logout_date = {saved} WHERE id = 2")
        assert "Nothing was done: Mira may be online" in desk.open(2, "heal").refusal()
    assert stats_of(dev, 2)["hp"] == (45, 120)

    action = desk.open(2, "heal").confirm(says_offline="on")
    pages = dev.url(), reverse("support:action", args=[action.pk])
    dev.query("INSERT INTO users_login (user_id) VALUES (2)")
    assert not any("turned out" in desk.client.get(url).text for url in pages)
    dev.query("UPDATE users_login SET logout_date = UTC_TIMESTAMP() WHERE id = 2")
    assert all("Mira turned out to be online" in desk.client.get(url).text for url in pages)


def test_without_the_plugin_39_8_offers_no_ban_kick_or_notice(dev, desk):
    page = text_of(desk.client.get(dev.url()))
    assert "Reldens 39.8 has no bans" in page
    assert ("Heal…" in page, "Ban…" in page, "Kick…" in page) == (True, False, False)
    assert "Send a notice" not in desk.client.get(dev.search_url).text
    assert "has no bans" in desk.open(2, "ban").refusal(seen="Ban ada, the account of Mira")
    assert "need the game plugin" in desk.open(2, "kick").refusal(seen="Kick Mira")
    assert "need the game plugin" in desk.page("notice", text="Hello").refusal()
    assert account(dev) == (1, "1")

    dev.query("UPDATE users SET status = '0' WHERE id = 2")
    assert "marked as banned, but can log in" in text_of(desk.client.get(dev.url()))
    assert "has no bans" in desk.undoing(desk.do(2, "unban")).refusal()


def test_39_9_bans_by_itself_even_a_player_who_is_online(dev, desk):
    Workspace.objects.update(version_name=V39_9.name)
    dev.query("UPDATE users_login SET logout_date = NULL")
    ban = desk.do(2, "ban")
    assert account(dev) == (1, "0")
    desk.undoing(ban).confirm()
    assert account(dev) == (1, "1")
    dev.query("UPDATE config SET value = '0' WHERE path = 'players/initialUser/status'")
    assert "gives new accounts the status 0" in desk.open(2, "ban").refusal()


def test_only_an_administrator_gives_the_admin_role_or_touches_its_accounts(
    dev, desk, admin_client
):
    Workspace.objects.update(version_name=V39_9.name)
    dev.query("UPDATE config SET value = '50' WHERE path = 'admin/roleId'")
    administrator = Desk(admin_client, dev.environment)
    for role in (50, 99):  # This game's, and the workspace's.
        seen = administrator.open(2, "role", role=role).plan.summary
        assert ONLY_ADMINISTRATORS in desk.open(2, "role", role=role).refusal(seen=seen)
    assert account(dev) == (1, "1")

    administrator.do(2, "role", role=50)
    assert ONLY_ADMINISTRATORS in desk.open(2, "ban").refusal()
    assert ONLY_ADMINISTRATORS in desk.open(2, "role", role=1).refusal()
    demotion = administrator.do(2, "role", role=1)
    seen = administrator.undoing(demotion).plan.summary
    assert ONLY_ADMINISTRATORS in desk.undoing(demotion).refusal(seen=seen)
    assert account(dev) == (1, "1")


def test_a_protected_environment_asks_for_its_name_for_many_players_and_for_a_role(dev, desk):
    dev.environment.update(is_protected=True)
    desk.do(2, "heal")
    for page in (desk.page("move", players=[1, 2], **TOWN), desk.open(2, "role", role=7)):
        before = everything(dev)
        assert "dev is protected. Type its name" in page.refusal(typed_name="prod")
        assert everything(dev) == before
        assert "Type its name" in desk.undoing(page.confirm(typed_name="dev")).refusal()


def test_a_viewer_sees_the_record_and_cannot_act(dev, desk):
    action, viewer = desk.do(2, "heal"), client_with("view_player")
    page = text_of(viewer.get(dev.url()))
    assert ("Heal Mira" in page, "Give an item" in page) == (True, False)
    for name, *args in [("act", 2, "heal"), ("move",), ("notice",), ("undo", action.pk)]:
        url = reverse(f"support:{name}", args=[dev.environment.pk, *args])
        assert viewer.post(url).status_code == 403


def test_no_action_reads_a_password_or_an_address(desk, statements):
    desk.undoing(desk.do(2, "role", role=7)).confirm()
    assert not [sql for sql in statements if "password" in sql or "email" in sql or "*" in sql]
