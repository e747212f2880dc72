from django.contrib.auth.models import Group, User
from django.urls import reverse

from reldens_admin.api.models import Token
from reldens_admin.sync import environments
from tests.sync.helpers import retitle


def caller(client, scope, author="test"):
    headers = {
        "Authorization": f"Bearer {Token(name=f'{author} {scope}', scope=scope).issue(author)}"
    }

    def call(name, /, **body):
        if name == "running":
            return client.get(reverse("api:running"), headers=headers)
        return client.post(reverse(f"api:{name}"), body, "application/json", headers=headers)

    return call


def test_only_its_own_scope_publishes_and_the_answer_is_the_games(plugin, client):
    retitle(5, "Smith")
    assert caller(client, "write")("publish").status_code == 403
    call = caller(client, "publish")
    assert call("publish", when="soon").status_code == 422
    with plugin.answering("waiting", rooms=["town"]) as got:
        assert call("publish", name="By script", when="empty").json()["state"] == "waiting"
    assert got[0]["when"] == "empty"
    assert call("running").json()["publishes"][0]["title"] == "Release 1: By script"
    assert call("publish").json()["state"] == "unchanged"
    assert call("send", setting="server/no/such").status_code == 404
    with plugin.answering():
        assert call("rollback").json()["state"] == "live"


def test_a_token_reaches_a_protected_game_only_if_its_maker_may(game, client):
    environments.named("dev").update(is_protected=True)
    retitle(5, "Smith")
    maker = User.objects.create(username="maker")
    maker.groups.add(Group.objects.get(name="publisher"))
    assert caller(client, "publish", maker)("publish", confirm="dev").status_code == 403
    call = caller(client, "publish")
    assert "Send its name in confirm" in call("publish").json()["error"]
    assert call("publish", confirm="dev").json()["state"] == "no-plugin"
