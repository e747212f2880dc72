from config.models import Config
from objects.models import Animation, Asset, GameObject
from players.models import PlayerMove
from reldens_admin.sync import pending
from reldens_admin.sync.export import pending_sql
from reldens_admin.workspace.models import Action, Dismissal
from reldens_admin.workspace.undo import undo
from rooms.models import Room
from tests.support.games import edit
from tests.sync.helpers import (
    THEIR_OBJECT,
    add_enemy,
    add_room,
    delete,
    in_game,
    in_workspace,
    move_player,
    pull_from,
)

THEIR_ROOM = "INSERT INTO rooms (name, title, map_filename, scene_images) VALUES ('x', '', '', '')"


def test_a_room_whose_id_was_taken_is_renumbered_with_what_refers_to_it(game):
    cave = add_room()
    add_enemy(room_id=cave.pk)
    move_player(cave.pk)
    edit(Config.objects.get(path="players/initialState/room_id"), value=str(cave.pk))
    game.query(THEIR_ROOM)
    assert "rooms 12 (cave) was 11" in pull_from(game)
    assert dict(Room.objects.filter(pk__gt=10).values_list("pk", "name")) == {11: "x", 12: "cave"}
    assert GameObject.objects.get(object_class_key="wolf").room_id == 12
    assert PlayerMove.objects.get().room_id == 12
    assert Config.objects.get(path="players/initialState/room_id").value == "12"
    game.load(pending_sql())
    assert in_game(game) == in_workspace()


def test_a_starting_room_inside_a_json_setting_is_renumbered(game):
    start = Config(scope="server", path="players/initialState", type_id=4)
    edit(start, value=f'{{ "room_id": {add_room().pk}, "x": 11 }}')
    game.query(THEIR_ROOM)
    pull_from(game)
    assert Config.objects.get(path=start.path).value == '{ "room_id": 12, "x": 11 }'


def test_animation_keys_follow_a_renumbered_object_and_assets_keep_distinct_sums(game):
    wolf, _ = add_enemy("wolf"), add_enemy("bear")
    edit(wolf, client_params='{"autoStart":"respawn-area-wolves_16_up"}')
    game.query(THEIR_OBJECT)
    pull_from(game)
    wolf = GameObject.objects.get(object_class_key="wolf")
    assert (wolf.pk, wolf.client_params) == (18, '{"autoStart":"respawn-area-wolves_18_up"}')
    assert Animation.objects.get(object=wolf).animationKey == "respawn-area-wolves_18_up"
    sums = [sum(ids) for ids in Asset.objects.filter(object__room=5).values_list("object", "pk")]
    assert len(set(sums)) == len(sums)


def test_history_and_dismissals_follow_a_renumbered_row(game):
    wolf = add_enemy()
    Dismissal.objects.create(rule="a-rule", table="objects", row_id=wolf.pk)
    game.query(THEIR_OBJECT)
    pull_from(game)
    assert Dismissal.objects.get().row_id == 17
    undo(Action.objects.get(), author="test")
    assert in_workspace() == in_game(game)


def test_undoing_a_deletion_spares_the_row_that_the_game_gave_its_id(game):
    delete(add_enemy())
    game.query(THEIR_OBJECT)
    pull_from(game)
    undo(Action.objects.first(), author="test")
    found = GameObject.objects.filter(pk__gt=15).values_list("pk", "object_class_key")
    assert dict(found) == {16: "theirs", 17: "wolf"}


def test_a_dismissal_ends_with_its_row(game):
    Dismissal.objects.create(rule="a-rule", table="rewards", row_id=1)
    game.query("DELETE FROM rewards WHERE id = 1")
    pull_from(game)
    assert not Dismissal.objects.exists()


def test_settings_take_the_games_ids_and_new_ones_stay_last(game):
    edit(Config.objects.get(path="players/initialState/x"), value="7")
    for path in ("new/first", "new/second"):
        edit(Config(scope="server", path=path, value="1", type_id=1))
    game.query("UPDATE config SET id = id + 1000")
    pull_from(game)
    assert [change.row_id for change in pending.changes()] == [1336, 1363, 1364]
    game.load(pending_sql())
    assert in_game(game) == in_workspace()
    undo(Action.objects.last(), author="test")
    assert Config.objects.get(pk=1336).value == "400"
