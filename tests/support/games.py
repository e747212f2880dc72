"""Games to test on, and short ways to change them."""

from functools import cache
from pathlib import Path

import pytest

from reldens_admin.engine.versions import V39_8
from reldens_admin.sync import sources
from reldens_admin.sync.pull import pull
from reldens_admin.workspace.actions import action

ROOT = Path(__file__).resolve().parents[2]
EDGE = ROOT / "tests/games/edge"


def shared(path, folder="games"):
    """A path inside a folder of ../shared. Skips the test if it is not there."""
    found = ROOT.parent / "shared" / folder / path
    if not found.exists():
        pytest.skip(f"../shared/{folder}/{path} is missing")
    return found


def quiet(message):
    pass


@cache
def read_game(*sql_files, assets=None):
    copy = sources.read_sql(sources.open_all(sql_files), quiet)
    copy.files = assets and sources.read_assets(assets, quiet)
    return copy


def edit(row, **values):
    """Save values into a row, however wrong they are."""
    with action("Test", author="test", guarded=False):
        for name, value in values.items():
            setattr(row, name, value)
        row.save()
    return row


@pytest.fixture
def sample_game(db):
    """Reldens' sample game, on 39.8."""
    return pull(read_game(shared("sample/dump.sql"), assets=shared("sample/assets")))


@pytest.fixture
def edge_game(db):
    return pull(read_game(EDGE / "content.sql", assets=EDGE / "assets"), version=V39_8)
