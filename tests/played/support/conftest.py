"""A registered player in real Reldens, and support's pages for that game."""

from dataclasses import dataclass, field

import pytest
from playwright.sync_api import expect

from reldens_admin.sync import environments
from tests.support.acting import Desk
from tests.support.live import eventually
from tests.support.mysql import GameDatabase
from tests.support.player import Player
from tests.support.reldens import RunningGame

TOWN = "reldens-town"
PASSWORD = "only-for-this-test"
_KNOWN = """() => {
  const items = Object.values(reldens.inventory.manager.items);
  const { stats, statsBase } = reldens.playerData;
  return {
    stats: Object.fromEntries(Object.keys(stats).map((key) => [key, [stats[key], statsBase[key]]])),
    items: items.map((item) => [item.key, item.qty, Boolean(item.equipped)]).sort(),
  };
}"""


@dataclass
class Member:
    game: RunningGame
    database: GameDatabase
    name: str
    player: Player = None
    alerts: list = field(default_factory=list)

    @property
    def page(self):
        return self.player.page

    @property
    def id(self):
        return self.database.query("SELECT id FROM players WHERE name = %s", self.name)[0][0]

    def _open(self):
        self.player, self.alerts = self.game.open_window(), []
        self.page.on("dialog", lambda alert: (self.alerts.append(alert.message), alert.accept()))
        self.page.goto("/")

    def register(self, room=TOWN):
        self._open()
        fields = {"email": f"{self.name}@example.com", "username": self.name}
        for name, value in (fields | {"password": PASSWORD, "re-password": PASSWORD}).items():
            self.page.locator(f"#reg-{name}").fill(value)
        self.page.locator("#accept-terms-and-conditions").evaluate("box => box.checked = true")
        self.page.locator("#register-form [type=submit]").click()
        self.player.create(room, self.name)
        self.ask_for_stats()
        return self

    def ask_for_stats(self):
        """The browser may drop the stats that come while it draws a room."""
        self.page.evaluate("delete reldens.playerData.stats")
        self.page.evaluate("reldens.activeRoomEvents.room.send('*', { act: 'ps' })")
        self.page.wait_for_function("reldens.playerData.stats")

    def send_login(self):
        self._open()
        self.page.locator("#username").fill(self.name)
        self.page.locator("#password").fill(PASSWORD)
        self.page.locator("#login-form [type=submit]").click()

    def log_in(self, room=TOWN):
        self.send_login()
        self.page.locator("#player-selector-form [type=submit]").click()
        self.player.wait_for_room(room)
        self.ask_for_stats()

    def log_out(self):
        """The last thing that the game saves is the player's state."""
        self.database.query("UPDATE players_state SET dir = '' WHERE player_id = %s", self.id)
        self.page.context.close()
        sql = "SELECT 1 FROM players_state WHERE player_id = %s AND dir <> ''"
        eventually(lambda: self.database.query(sql, self.id))

    def parting_words(self):
        """What the player is told as they are sent back to the login."""
        eventually(lambda: self.page.wait_for_timeout(50) or self.alerts)
        expect(self.page.locator("#login-form")).to_be_visible()
        self.page.wait_for_load_state()
        self.page.context.close()
        return self.alerts[0]

    @property
    def known(self):
        """The stats and the items that the browser has been told of."""
        found = self.page.evaluate(_KNOWN)
        stats = {key: tuple(values) for key, values in found["stats"].items()}
        return stats, list(map(tuple, found["items"]))

    @property
    def level(self):
        return self.page.locator(".level-container .level-label")

    def equip(self, key):
        attack = self.player.stat("atk")
        self.page.evaluate(
            """key => {
              const item = reldens.inventory.manager.findItemByKey(key);
              document.getElementById(`item-equip-${item.getInventoryId()}`).click();
            }""",
            key,
        )
        eventually(lambda: self.player.stat("atk") != attack)


@pytest.fixture
def desk(reldens, admin_client):
    return Desk(admin_client, environments.pulled())


@pytest.fixture
def member(reldens, game_database):
    return lambda name: Member(reldens, game_database, name)
