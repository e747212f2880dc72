"""The engine model against what a running Reldens 39.8 sent."""

import json

import pytest

from reldens_admin.engine.payload import Payload
from reldens_admin.workspace import lint, loader
from tests.support.games import EDGE, shared


@pytest.fixture(params=["edge", "sample"])
def recorded(request, db):
    """Each room's inspection, its recorded figures and the folder of its recordings."""
    request.getfixturevalue(f"{request.param}_game")
    folder = (EDGE if request.param == "edge" else shared("sample")) / "expected"
    figures = json.loads((folder / "rooms.json").read_text())
    rooms = {i.scene.room.name: i for i in lint.check_rooms(loader.load_game())}
    assert rooms.keys() == figures.keys()
    return [(rooms[name], figures[name], folder) for name in figures]


def exact(recorded):
    return [room for room in recorded if room[1]["starts"] and room[1]["exact"]]


def test_scene_data_matches_byte_for_byte(recorded):
    assert len(exact(recorded)) in (9, 18)
    for check, figures, folder in exact(recorded):
        payload = Payload(check.scene, tiles=figures["respawn_tiles"])
        name = check.scene.room.name
        assert payload.text() == (folder / f"{name}.filtered.json").read_text()
        assert payload.text(send_all=True) == (folder / f"{name}.sendall.json").read_text()
        assert (payload.bytes, payload.send_all_bytes) == (
            figures["bytes"],
            figures["send_all_bytes"],
        )


def test_only_rooms_that_start_have_a_payload(recorded):
    for check, figures, _ in recorded:
        assert (check.payload is not None) == figures["starts"], check.scene.room


def test_rooms_that_depend_on_coercion_are_approximate(recorded):
    for check, figures, _ in recorded:
        if figures["starts"] and not figures["exact"]:
            assert check.payload.approximations


def test_the_upper_bound_holds_and_is_tight(recorded):
    for check, figures, _ in exact(recorded):
        assert figures["bytes"] <= check.payload.max_bytes <= figures["bytes"] * 1.02


def test_state_estimates_are_within_five_percent(recorded):
    for check, figures, _ in exact(recorded):
        payload = check.payload
        assert len(payload.body_keys) == figures["bodies"]
        assert payload.state_bytes() == pytest.approx(figures["state_bytes"], rel=0.05)
        if with_players := figures.get("state_bytes_10_players"):
            assert payload.state_bytes(10) == pytest.approx(with_players, rel=0.05)
