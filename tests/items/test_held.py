"""What players hold of items, audio and features cannot be deleted."""

from audio.models import AudioCategory
from features.models import Ad, ClanLevel, Locale, RewardEvent
from items.models import Item
from reldens_admin.panel.links import row_url
from tests.support.history import everything
from tests.support.pages import submit, text_of
from tests.sync.helpers import pull_from

HOLDINGS = """
    INSERT INTO players (id, user_id, name) VALUES (2, 1, 'Second');
    INSERT INTO items_inventory (owner_id, item_id, qty) VALUES (1, 2, 1), (1, 2, 1), (2, 2, 1);
    INSERT INTO audio_player_config (player_id, category_id) VALUES (1, 1);
    INSERT INTO clan (owner_id, name, level) VALUES (1, 'Gulls', 1);
    INSERT INTO ads_played (ads_id, player_id) VALUES (5, 1);
    INSERT INTO rewards_events_state (rewards_events_id, player_id) VALUES (1, 1), (1, 2);
"""


def test_deleting_says_how_many_hold_it_and_is_refused(db, game_database, admin_client):
    game_database.load(HOLDINGS)
    pull_from(game_database)
    before = everything()
    for model, pk, reason in [
        (Item, 2, "2 players have the item “Tree branch”"),
        (AudioCategory, 1, "1 player has the audio category “Music”"),
        (ClanLevel, 1, "1 clan has the clan level"),
        (Ad, 5, "1 player has the ad"),
        (RewardEvent, 1, "2 players have the reward event"),
        (Locale, 1, "1 user has the locale"),
    ]:
        url = row_url(model.table, pk).replace("change", "delete")
        assert reason in text_of(admin_client.post(url, {"post": "yes"}))
    assert "1 clan has" in text_of(submit(admin_client, row_url(ClanLevel.table, 1), key=2))
    assert everything() == before
