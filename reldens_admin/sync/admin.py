from reldens_admin.panel import slots

slots.fill("waiting-moves", "sync/publish_moves.html")
