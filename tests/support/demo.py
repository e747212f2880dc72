from functools import cache

import pytest

from reldens_admin.demo.install import build_demo
from reldens_admin.sync.pull import pull

_built = cache(build_demo)


@pytest.fixture
def demo_game(db):
    """Lantern Bay, on 39.9. It is drawn once for the whole run."""
    return pull(_built(), is_demo=True)
