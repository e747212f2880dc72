"""Timing the support pages, on a game whose players have stats, items and a past."""

from functools import partial
from pathlib import Path

from benchmarks import mysql, timing
from benchmarks.games import FIRST_PLAYER_ID
from benchmarks.server import workspace

PAGE = "Player, fresh from the game"
_PLAYER_ID = FIRST_PLAYER_ID + 4321
#: What is typed, and what the answer must hold.
_SEARCHES = {
    "Player search, by name": (f"hero{_PLAYER_ID}", f">hero{_PLAYER_ID}<"),
    "Player search, by e-mail address": (f"u{_PLAYER_ID}@example.com", f">hero{_PLAYER_ID}<"),
    "Player search, matching everybody": ("hero", "More players match"),
    "Player search, matching nobody": ("villain", "Nobody in"),
}
JOBS = (PAGE, *_SEARCHES)

_TEN = "(SELECT id AS n FROM stats) ten"
#: For each player: ten stats, ten items, a class, scores, three logins and three messages.
_ROWS = (
    "players_stats (player_id, stat_id, base_value, value) "
    f"SELECT id, n, 100, 1 + id % 100 FROM players, {_TEN} ORDER BY id, n",
    "items_inventory (owner_id, item_id, qty, is_active) "
    "SELECT id, 1 + (id * 30 + n) % (SELECT COUNT(*) FROM items_item), 1, n = 2 "
    f"FROM players, {_TEN} ORDER BY id, n",
    "skills_owners_class_path (owner_id, class_path_id, currentLevel, currentExp) "
    "SELECT id, 1, 1 + id % 99, 50 * POW(id % 99, 2) + 10 FROM players",
    "scores (player_id, total_score, players_kills_count, npcs_kills_count) "
    "SELECT id, id % 1000, 0, id % 100 FROM players",
    "users_login (user_id, logout_date) "
    f"SELECT user_id, NOW() FROM players, {_TEN} WHERE n <= 3 ORDER BY n, id",
    "chat (player_id, room_id, message, message_type, message_time) "
    f"SELECT id, 1, 'Anyone for the forest?', 1, NOW() FROM players, {_TEN} WHERE n <= 3 "
    "ORDER BY n, id",
)


def add_rows(game_url: str) -> None:
    """To a scratch database that holds a generated game."""
    with mysql.connect(game_url) as connection, connection.cursor() as cursor:
        for rows in _ROWS:
            cursor.execute(f"INSERT INTO {rows}")
            connection.commit()


def measure(folder: Path, postgres_url: str | None, game_url: str) -> dict[str, float]:
    with workspace(postgres_url) as panel:
        panel.run("migrate")
        panel.run("pull", game_url, "--assets", str(folder / "assets"))
        with panel.serve() as server:
            client = server.log_in()
            pages = {PAGE: (f"{_PLAYER_ID}/", "Anyone for the forest?")}
            pages |= {job: (f"?q={text}", proof) for job, (text, proof) in _SEARCHES.items()}
            seconds = {}
            for job, (path, proof) in pages.items():
                get = partial(client.get, f"support/1/players/{path}")
                assert proof in get().body.decode(), f"{job} lacks {proof}"
                seconds[job] = timing.median(get)
    return seconds
