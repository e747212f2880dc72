import pytest

from tests.sync.helpers import pull_from


@pytest.fixture
def game(db, game_database):
    """A database with the sample game, to which the workspace is connected."""
    pull_from(game_database)
    return game_database
