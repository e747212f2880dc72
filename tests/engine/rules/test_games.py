"""The rules on whole games, through the workspace."""

from objects.models import GameObject
from reldens_admin.engine import rows
from reldens_admin.engine.problems import RULES
from reldens_admin.engine.rules import collisions, keys, wandering
from reldens_admin.engine.versions import V39_9
from reldens_admin.workspace import lint, loader
from tests.support.games import read_game, shared
from tests.support.scenes import problems_of


def found():
    """Each problem with the name of its room."""
    game = loader.load_game()
    return [(game.rooms[p.room_id].name if p.room_id else None, p) for p in lint.all_problems(game)]


def test_the_edge_rooms_that_cannot_start_get_their_true_cause(edge_game):
    causes = [(room, problem.rule) for room, problem in found() if RULES[problem.rule].stops_room]
    assert sorted(causes) == [
        ("edge-fail-no-map", "map-missing"),
        ("edge-fail-object-layer", "map-layer-kind"),
        ("edge-fail-respawn-no-tiles", "respawn-overflow"),
        ("edge-fail-respawn-not-multiple", "respawn-not-parent"),
        ("edge-fail-respawn-overflow", "respawn-overflow"),
        ("edge-fail-two-missing-layers", "missing-layers"),
    ]


def test_the_sample_game_has_its_known_errors(sample_game):
    errors = {(room, problem.rule): problem for room, problem in found() if problem.is_error}
    assert errors.keys() == {
        ("reldens-bots", "sprites-all-alike"),
        ("reldens-bots-forest", "sprites-all-alike"),
        (None, "combat-path"),
        (None, "cost-unguarded"),
    }


def test_the_sample_games_unusual_habits_are_not_problems(sample_game):
    assert {problem.rule for _, problem in found() if not problem.is_error} == {
        "arrival-hidden",
        "audio-silent",
        "equip-drift",
        "limit-ignored",
        "exit-bars-guests",
        "exit-blocked",
        "file-missing",  # The potions' sprites are named with hyphens, unlike their keys.
        "option-needs-plugin",
        "exit-without-row",
        "pushable-npc",
        "respawn-in-walls",
        "room-unreachable",
        "solid-door",
        "state-over-buffer",
    }


def test_the_objects_of_the_39_9_sample_have_sound_bodies_and_keys():
    table = read_game(shared("objects-39.9.sql")).tables[GameObject._meta.db_table]
    named = [dict(zip(GameObject.columns(), values, strict=True)) for values in table]
    objects = [rows.GameObject(**row, version=V39_9) for row in named]
    modules = {module.__name__ for module in (collisions, wandering, keys)}
    assert len(objects) == 34
    assert [p for p in problems_of(*objects) if RULES[p.rule].check.__module__ in modules] == []
