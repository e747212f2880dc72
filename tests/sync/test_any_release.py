"""Random edits of every table, sent to a game whose ids differ and taken back again."""

import os
import random

import pytest

from reldens_admin.sync import drift, environments, pending
from reldens_admin.sync.export import pending_sql
from reldens_admin.sync.publish.shipment import Shipment
from tests.sync.helpers import in_game, release, unordered
from tests.sync.random_edits import random_edits
from tests.sync.two_games import publish_to, run

SEEDS = range(int(os.environ.get("TEST_HISTORIES", 1)))


@pytest.fixture(autouse=True)
def despite_errors(monkeypatch, dev):
    """Random rows break many rules, and still have to travel exactly."""
    dev.database.query("DELETE FROM players_stats")  # Or a stat that loses a conflict cannot go.
    monkeypatch.setattr(Shipment, "obstacle", None)


def drift_of(name):
    drift.compare(environment := environments.named(name))
    return environment.drift


def cut_two(rng):
    for _ in range(2):
        random_edits(rng, 40)
        release()


def roll_back_two(name):
    for _ in range(2):
        run("rollback", "--yes", "--to", name)
    assert pending.changes() == []


@pytest.mark.parametrize("seed", SEEDS)
def test_it_arrives_equal_by_key_and_leaves_no_trace(dev, prod, seed):
    before = unordered(in_game(prod.database))
    cut_two(random.Random(seed))
    publish_to("prod")
    assert drift_of("prod") == []
    roll_back_two("prod")
    assert unordered(in_game(prod.database)) == before


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("winner", ["--ours", "--theirs"])
def test_over_the_games_own_random_edits_it_is_what_a_pull_shows(dev, prod, seed, winner):
    rng = random.Random(seed)
    random_edits(rng, 100)
    dev.database.load(pending_sql())
    run("pull", "prod", "--discard")
    before = unordered(in_game(dev.database))
    cut_two(rng)
    run("pull", "dev", winner)
    publish_to("dev", winner)
    assert drift_of("dev") == []
    roll_back_two("dev")
    assert unordered(in_game(dev.database)) == before
