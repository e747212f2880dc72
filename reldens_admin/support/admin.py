from reldens_admin.panel import slots

slots.fill("player-buttons", "support/actions/player_buttons.html")
slots.fill("player-actions", "support/actions/player_actions.html")
slots.fill("player-history", "support/actions/player_history.html")
