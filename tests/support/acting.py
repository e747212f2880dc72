"""Acting on players through the panel's pages."""

from dataclasses import dataclass

from django.test import Client
from django.urls import reverse
from django.utils.http import urlencode

from reldens_admin.support.models import PlayerAction
from reldens_admin.sync.models import Environment
from tests.support.pages import text_of

ROWS = {
    "items_inventory": "*",
    "players_state": "*",
    "players_stats": "*",
    "skills_owners_class_path": "*",
    "users": "id, role_id, status",
}


def everything(database):
    """Every row that an action can write."""
    return {t: database.query(f"SELECT {c} FROM {t} ORDER BY id") for t, c in ROWS.items()}


def stats_of(database, player_id):
    """Each stat's value and base, by its key."""
    sql = "SELECT s.key, p.value, p.base_value FROM players_stats p JOIN stats s ON s.id = stat_id"
    return {key: (v, b) for key, v, b in database.query(f"{sql} WHERE player_id = %s", player_id)}


def items_of(database, player_id):
    """Each row's item, quantity, and whether it is worn."""
    sql = "SELECT i.key, qty, is_active FROM items_inventory h JOIN items_item i ON i.id = item_id"
    rows = database.query(f"{sql} WHERE owner_id = %s ORDER BY i.key, h.id", player_id)
    return [(key, quantity, bool(worn)) for key, quantity, worn in rows]


@dataclass
class Page:
    """An action's page, as it was when it was opened."""

    client: Client
    url: str

    def __post_init__(self):
        self.response = self.client.get(self.url)
        self.text, self.plan = text_of(self.response), self.response.context.get("plan")

    def send(self, **consent):
        seen = self.plan.summary if self.plan else "what the page did not offer"
        return self.client.post(self.url, {"seen": seen, "reason": "A test"} | consent)

    def confirm(self, **consent):
        assert self.plan, self.text
        response = self.send(**consent)
        assert response.status_code == 302, text_of(response)
        action = PlayerAction.objects.first()
        assert (action.summary, action.is_confirmed) == (self.plan.summary, True)
        return action

    def refusal(self, **consent):
        response = self.send(**consent)
        assert response.status_code == 200
        return text_of(response)


@dataclass
class Desk:
    client: Client
    environment: Environment

    def page(self, name, *args, **fields):
        url = reverse(f"support:{name}", args=[self.environment.pk, *args])
        return Page(self.client, f"{url}?{urlencode(fields, doseq=True)}")

    def open(self, player_id, slug, **fields):
        return self.page("act", player_id, slug, **fields)

    def do(self, player_id, slug, **fields):
        return self.open(player_id, slug, **fields).confirm()

    def undoing(self, action):
        return self.page("undo", action.pk)
