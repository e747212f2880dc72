from config.models import Config
from reldens_admin.panel import slots

slots.fill("running-games", "live/games.html")
slots.fill("shipment", "live/when.html")
slots.fill("row-side", "live/send_buttons.html", Config)
