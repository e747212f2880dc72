import pytest
from django.urls import reverse

from reldens_admin.sync.models import Environment
from reldens_admin.sync.queries import GameDatabase
from reldens_admin.sync.sources import Source, connection
from tests.support.mysql import load_sample, new_database
from tests.sync.two_games import renumber

PEOPLE = """
    INSERT INTO users (id, email, username, password, role_id, status, played_time, login_count)
    VALUES (2, 'hidden.ada@example.com', 'ada', 'the-hash', 1, '1', 9000, 2),
           (3, 'hidden.bo@example.com', 'bo', 'the-hash', 2, '1', 0, 0),
           (4, 'hidden.cy@example.com', 'cy', 'the-hash', 1, '1', 0, 0);
    INSERT INTO players (id, user_id, name) VALUES (2, 2, 'Mira'), (3, 2, 'Admiral'), (4, 3, 'Tom');
    INSERT INTO players_state VALUES (2, 2, 4, 400, 345, 'up'), (4, 4, 6, 400, 345, 'up');
    INSERT INTO players_stats (player_id, stat_id, base_value, value)
    SELECT 2, id, 120, CASE id WHEN 1 THEN 45 WHEN 3 THEN 125 ELSE 120 END FROM stats WHERE id < 10;
    INSERT INTO skills_owners_class_path VALUES (2, 1, 2, 6, 600);
    INSERT INTO items_inventory (owner_id, item_id, qty, is_active) VALUES
        (2, 1, 1200, 0), (2, 2, 1, NULL), (2, 2, 1, 0), (2, 3, 4, 0), (2, 5, 1, 1), (2, 4, 1, 0);
    INSERT INTO clan (id, owner_id, name, points, level) VALUES (1, 4, 'Night Owls', 70, 1);
    INSERT INTO clan_members VALUES (1, 1, 4), (2, 1, 2);
    INSERT INTO scores (player_id, total_score, players_kills_count, npcs_kills_count,
                        last_npc_kill_time) VALUES (2, 1350, 3, 264, '2026-05-02 10:00');
    INSERT INTO users_login VALUES
        (1, 2, '2026-05-01 18:00', '2026-05-01 20:30'), (2, 2, '2026-05-02 09:15', NULL);
    INSERT INTO chat (player_id, room_id, message, private_player_id, message_type, message_time)
    VALUES (2, 4, 'Has anyone seen my sword?', NULL, 1, '2026-05-02 09:16'),
           (2, 4, 'Selling branches', NULL, 9, '2026-05-02 09:17'),
           (2, 4, 'whispered to Tom', 4, 4, '2026-05-02 09:18'),
           (4, 4, 'whispered back', 2, 4, '2026-05-02 09:19'),
           (2, 4, 'whispered to the team', NULL, 8, '2026-05-02 09:20'),
           (2, 4, 'notice: nobody is called Eve', NULL, 10, '2026-05-02 09:21'),
           (4, 4, 'Tom talks', NULL, 1, '2026-05-02 09:22');
"""


class Connected:
    """An environment with the sample game and a few more players. Mira, number 2, has it all."""

    def __init__(self, name, database, is_pulled=False):
        self.database, self.query = database, database.query
        self.environment = Environment.objects.create(
            name=name, source_id=name, is_pulled=is_pulled
        )
        self.reach_at(database.url)
        self.search_url = reverse("support:search", args=[self.environment.pk])

    def url(self, player_id=2):
        return reverse("support:player", args=[self.environment.pk, player_id])

    def reach_at(self, url):
        connection.keep(self.environment, Source(url=url))


@pytest.fixture
def dev(sample_game, game_database):
    """Pulled while ImRoot, number 1, was its only player."""
    game_database.load(PEOPLE)
    return Connected("dev", game_database, is_pulled=True)


@pytest.fixture
def prod(dev):
    """Not pulled. The potion and the spear have swapped ids, and so have town and forest."""
    with new_database() as database:
        load_sample(database).load(PEOPLE)
        renumber(database, "items_item", {3: 5, 5: 3})
        renumber(database, "rooms", {4: 5, 5: 4})
        yield Connected("prod", database)


@pytest.fixture
def statements(monkeypatch):
    """What the pages send to the game's database, as they send it."""
    sent, execute = [], GameDatabase.execute

    def record(database, sql, *values):
        sent.append(database.cursor.mogrify(sql, values))
        return execute(database, sql, *values)

    monkeypatch.setattr(GameDatabase, "execute", record)
    return sent
