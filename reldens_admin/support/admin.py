from django.urls import reverse

from players.models import Player
from reldens_admin.panel import slots
from reldens_admin.support.admin_role import guard_settings
from reldens_admin.sync.queries import pulled_if_connected
from reldens_admin.workspace.signals import committing


def _fresh_players() -> str | None:
    environment = pulled_if_connected()
    return reverse("support:search", args=[environment.pk]) if environment else None


committing.connect(guard_settings)
slots.better_pages[Player.table] = _fresh_players
slots.fill("list-actions", "support/find_button.html", Player)
slots.fill("pulled-player", "support/fresh_button.html")
slots.fill("player-actions", "support/actions/player_actions.html")
slots.fill("player-history", "support/actions/player_history.html")
