import pytest

from config.models import Config
from objects.models import Animation, GameObject, Reward
from reldens_admin.workspace.keys import KeyIndex
from reldens_admin.workspace.portable import Orphan, Portable, UnknownName
from reldens_admin.workspace.tables import content_tables
from tests.support.games import edit

pytestmark = pytest.mark.usefixtures("sample_game")


def portable(row):
    return Portable(KeyIndex()).row(row.table, row.to_row())


def test_every_row_is_found_by_its_name_and_comes_back_byte_for_byte():
    params = '{ "autoStart" : "house-collisions-over-player_5_up", "x": "<id:rooms:a> <id!" }'
    edit(GameObject.objects.get(pk=5), client_params=params)
    edit(Config(scope="server", path="players/initialState", value='{"room_id":"4"}', type_id=4))
    game = Portable(KeyIndex())
    for table, model in content_tables().items():
        for pk, row in model.rows().items():
            assert game.find(table, game.name(table, pk)) == pk
            assert row | game.localised(table, game.row(table, row)) == row


def test_ids_give_way_to_keys_in_columns_and_inside_text():
    animation = portable(Animation.objects.order_by("pk").first())
    assert animation["object_id"] == "enemy_1"
    assert "_<id:objects:enemy_1>_" in animation["animationKey"]
    start = Config.objects.get(path="players/initialState/room_id")
    assert portable(start)["value"] == "<id:rooms:reldens-town>"
    assert "id" not in portable(start)


def test_rows_with_equal_keys_are_told_apart_by_their_order():
    first = Reward.objects.order_by("pk").first()
    second = edit(Reward.from_row(first.to_row() | {"id": None}))
    game = Portable(KeyIndex())
    assert game.name("rewards", second.pk) == (*game.name("rewards", first.pk), 1)
    assert game.find("rewards", game.name("rewards", second.pk)) == second.pk


def test_a_reference_to_nothing_keeps_its_id_and_an_unknown_name_is_an_error():
    assert portable(Reward(object_id=999))["object_id"] == Orphan(999)
    with pytest.raises(UnknownName, match="no object nobody"):
        Portable(KeyIndex()).localised("rewards", {"object_id": "nobody"})
