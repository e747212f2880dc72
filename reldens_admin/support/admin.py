from django.urls import reverse

from players.models import Player
from reldens_admin.panel import slots
from reldens_admin.support.database import pulled_if_connected


def _fresh_players() -> str | None:
    environment = pulled_if_connected()
    return reverse("support:search", args=[environment.pk]) if environment else None


slots.better_pages[Player.table] = _fresh_players
slots.fill("list-actions", "support/find_button.html", Player)
slots.fill("pulled-player", "support/fresh_button.html")
slots.fill("player-buttons", "support/actions/player_buttons.html")
slots.fill("player-actions", "support/actions/player_actions.html")
slots.fill("player-history", "support/actions/player_history.html")
