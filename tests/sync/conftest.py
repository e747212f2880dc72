import pytest

from tests.support.mysql import load_sample, new_database
from tests.sync.helpers import make_project, pull_from
from tests.sync.two_games import Game, renumber, run


@pytest.fixture
def game(db, game_database):
    """A database with the sample game, to which the workspace is connected."""
    pull_from(game_database)
    return game_database


@pytest.fixture
def dev(db, game_database, tmp_path):
    """The sample game in a project folder, pulled."""
    game = Game("dev", game_database, make_project(tmp_path / "dev", game_database))
    run("connect", "dev", game.folder)
    run("pull", "dev")
    return game


@pytest.fixture
def prod(dev, tmp_path):
    """The same content as dev, where two items, two rooms and two NPCs have swapped ids."""
    with new_database() as database:
        renumber(load_sample(database), "items_item", {3: 5, 5: 3})
        renumber(database, "rooms", {4: 5, 5: 4})
        renumber(database, "objects", {8: 10, 10: 8})
        game = Game("prod", database, make_project(tmp_path / "prod", database))
        run("connect", "prod", game.folder)
        yield game
