"""A maker can get from one valid game to another, or out of a broken one, a form at a time."""

import pytest

from config.models import Config
from objects.models import GameObject
from reldens_admin.workspace import loader
from reldens_admin.workspace.actions import action
from reldens_admin.workspace.errors import Refused
from tests.support.rule_cases import (
    WALLED,
    cave,
    config,
    game,
    room,
    start,
    teleport,
    town_with,
)
from tests.support.scenes import make_parent


def refusals(before, after, *changed):
    known = {problem.identity for problem in before()}
    return [p.rule for p in after() if p.identity not in known and p.refuses(changed)]


def test_lowering_one_of_two_limits_that_overflow_is_not_a_new_error():
    other = make_parent(instances=90)
    before, after = (game(make_parent(id=900, instances=n), other) for n in (100, 10))
    assert [problem.row_id for problem in before()] != [problem.row_id for problem in after()]
    assert refusals(before, after) == []


def test_a_wide_exit_with_no_arrival_is_one_error_that_can_be_deleted_tile_by_tile():
    before = town_with((5, 2), (6, 2), caves=[cave(arrivals=())])
    [problem] = before()
    town = before.keywords["rooms"][0]
    del town.change_points[0]
    assert [left.identity for left in before()] == [problem.identity]


def test_a_room_can_be_renamed_before_its_teleports_follow():
    portal = teleport("town")
    before, after = (game(portal, rooms=[room(name)]) for name in ("town", "city"))
    assert refusals(before, after, ("rooms", 1)) == []
    assert refusals(before, after, ("objects", portal.id)) == ["teleport-unknown-room"]


def test_the_start_can_pass_through_a_wall_on_its_way():
    before, after = (config(*start(x=x), tiled_map=WALLED) for x in (80, 48))
    assert [problem.is_error for problem in after()] == [True]
    assert refusals(before, after, ("config", 2)) == []


def test_an_edit_elsewhere_is_refused_for_an_error_that_it_causes():
    before, after = (town_with((5, 2), caves=[cave(arrivals=a)]) for a in ([(48, 48, 1)], []))
    assert refusals(before, after, ("rooms_return_points", 20)) == ["exit-no-arrival"]


def save(row, **values):
    with action("Edit", author="test"):
        for name, value in values.items():
            setattr(row, name, value)
        row.save()


def test_two_missing_layers_can_be_put_right_one_object_at_a_time(edge_game):
    first, second = GameObject.objects.filter(room__name="edge-fail-two-missing-layers")
    save(first, layer_name="ground")
    save(second, layer_name="ground")
    assert loader.load_scene(first.room_id).missing_layers == []


def test_the_start_moves_to_a_larger_room_by_its_id_first(sample_game):
    rows = {row.path.removeprefix("players/initialState/"): row for row in Config.objects.all()}
    with pytest.raises(Refused, match="change the starting room first"):
        save(rows["x"], value="4500")
    for key, value in {"room_id": "9", "x": "4500", "y": "985"}.items():
        save(rows[key], value=value)
    assert loader.load_game().starting_room.name == "reldens-bots-forest"
