import json

import pytest

from reldens_admin.engine.checks import check_room
from reldens_admin.engine.maps import MapError, read_map
from tests.support.rule_cases import game, on_map, tileset
from tests.support.scenes import make_files, make_room, make_scene, problems_of, tiled


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_map_that_node_cannot_decode_is_refused_with_the_cause(encoding):
    with pytest.raises(MapError, match="byte order mark"):
        read_map(json.dumps(tiled()).encode(encoding))


@pytest.mark.parametrize(
    ("name", "word"),
    [
        ("collision", "collisions"),
        ("Tree Collisions", "collisions"),
        ("house-colisions-over-player", "collisions"),
        ("change_points", "change-points"),
        ("cave-change-point", "change-points"),
        ("RespawnArea", "respawn-area"),
    ],
)
def test_a_layer_that_nearly_has_a_meaning_is_told_which(name, word):
    [problem] = on_map({name: ()})()
    assert problem.fix == f"In Tiled, put “{word}” in its name."


def test_an_image_that_differs_in_case_is_named():
    [problem] = tileset(image="Tiles.png")()
    assert "maps/tiles.png" in problem.fix


def test_an_image_in_a_folder_is_fine_if_the_client_finds_it():
    layout = tiled(tilesets=[{"name": "tiles", "image": "art/tiles.png"}])
    files = make_files({"town": layout}, ["maps/art/tiles.png"])
    assert game(rooms=[make_room(scene_images="art/tiles.png")], files=files)() == []


def test_whole_numbers_may_be_written_with_a_point():
    assert problems_of(tiled_map=tiled() | {"tilewidth": 32.0, "width": 10.0}) == []


def test_a_room_with_an_encoded_layer_still_opens():
    encoded = tiled() | {"layers": [{"name": "collisions", "data": "AAAA" * 134}]}
    check = check_room(make_scene(tiled_map=encoded))
    assert [problem.rule for problem in check.problems] == ["map-encoded"]
    assert check.payload.bytes
