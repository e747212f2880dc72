"""A folder's differences become pending changes."""

import io
import re

import pytest
import yaml
from django.core.management import CommandError

from config.models import Config
from items.models import Item
from objects.models import GameObject, Reward
from players.models import Player, PlayerMove
from reldens_admin.sync import pending
from reldens_admin.workspace.models import Action, GameFile, Workspace
from reldens_admin.workspace.undo import undo
from rooms.models import Room
from tests.support.games import edit
from tests.support.history import delete, everything, named, unrecorded
from tests.support.uploads import png

INN, WOOD = "content/rooms/crooked-lantern.yaml", "content/rooms/whisper-wood.yaml"


@pytest.fixture
def terminal(monkeypatch):
    def answer(text, meanwhile=lambda: None):
        class Terminal(io.StringIO):
            def isatty(self):
                meanwhile()
                return True

        monkeypatch.setattr("sys.stdin", Terminal(text))

    return answer


def add_setting(path="more/one"):
    return edit(Config(scope="server", path=path, value="1", type_id=2))


def rename_everywhere(repo, old, new):
    for place in (place for place in repo.files() if place.endswith(".yaml")):
        repo.write(place, re.sub(rf"(?<![\w-]){old}(?![\w.-])", new, repo.read(place)))


def test_the_differences_are_one_action_that_can_be_undone(exported):
    before = everything()
    exported.replace(INN, f"title: {named('innkeeper').title}", "title: 010")
    exported.write("content/a/B.YML", "config: [{scope: server, path: a/b, value: no, type: 1}]")
    exported.write("assets/custom/sprites/new.png", png())
    assert "Imported 3 changes" in exported.take_in()
    assert (named("innkeeper").title, Config.objects.get(path="a/b").value) == ("010", "no")
    assert len(pending.changes()) == 3
    undo(Action.objects.get(label="Import the folder game"), author="test")
    assert everything() == before


def test_a_room_that_comes_back_gets_new_ids_inside_its_text_too(exported, other_repo):
    old = named("gloomcap").pk
    delete(named("gloomcap").room)
    exported.take_in()
    new = named("gloomcap")
    assert new.pk > old
    assert new.animations.filter(animationKey=f"respawn-area_{new.pk}_down")
    other_repo.export()
    assert other_repo.files() == exported.files()


def test_a_row_may_name_its_parent_from_a_file_of_its_own(exported):
    exported.write(
        "content/more.yaml",
        "rooms_change_points: [{room_id: Whisper-Wood, tile_index: 1, next_room_id: lantern-bay}]",
    )
    exported.take_in("--allow-errors")
    assert Room.objects.get(name="whisper-wood").change_points.filter(tile_index=1)


def test_what_the_running_game_wrote_stays(exported):
    reward = unrecorded(Reward.objects.earliest("pk"), was_given=1, experience=999)
    exported.take_in()
    reward.refresh_from_db()
    assert (reward.was_given, reward.experience != 999) == (1, True)


def test_a_new_error_is_refused_with_its_line_unless_allowed(exported):
    before, params = everything(), named("innkeeper").private_params
    where = exported.replace(INN, params, '{"collisionType":3}')
    with pytest.raises(CommandError, match=f"Nothing was imported.\n{where}: .*collisionType"):
        exported.take_in()
    assert everything() == before
    exported.take_in("--allow-errors")
    assert named("innkeeper").private_params == '{"collisionType":3}'


def test_with_no_terminal_and_no_flag_nothing_is_imported(exported, monkeypatch):
    add_setting()
    edit(named("innkeeper"), title="Ann")
    before = everything()
    monkeypatch.setattr("sys.stdin", io.StringIO("y\n"))
    with pytest.raises(CommandError, match=r"Pass --delete .* or --keep"):
        exported.take_in()
    assert everything() == before


@pytest.mark.parametrize(
    ("way", "stays"), [("--delete", False), ("y", False), ("--keep", True), ("k", True)]
)
def test_what_the_folder_lacks_goes_only_on_a_yes(exported, terminal, way, stays):
    add_setting()
    edit(GameFile.from_row(GameFile.objects.last().to_row() | {"id": None, "path": "maps/a.png"}))
    edit(named("innkeeper"), title="Ann")
    terminal(f"{way}\n")
    said = exported.take_in(*[way] * way.startswith("--"))
    assert way.startswith("--") or "more/one" in said
    assert Config.objects.filter(path="more/one").exists() == stays
    assert GameFile.objects.filter(path="maps/a.png").exists() == stays
    assert named("innkeeper").title != "Ann"


@pytest.mark.parametrize("answer", ["\n", "", "n\n"])
def test_any_other_answer_imports_nothing(exported, terminal, answer):
    add_setting()
    terminal(answer)
    with pytest.raises(CommandError, match="Nothing was imported"):
        exported.take_in()
    assert Config.objects.filter(path="more/one")


def test_a_yes_does_not_cover_what_was_added_during_the_question(exported, terminal):
    add_setting()
    terminal("y\n", meanwhile=lambda: add_setting("more/two"))
    with pytest.raises(CommandError, match="changed since the question"):
        exported.take_in()
    assert Config.objects.filter(path__startswith="more/").count() == 2


def test_a_waiting_move_goes_with_its_room(exported):
    room = edit(Room(name="cave", title="Cave", map_filename="a.json", scene_images="a.png"))
    edit(PlayerMove(player=Player.objects.first(), room=room, x=1, y=1, from_x=1, from_y=1))
    exported.take_in("--delete")
    assert not PlayerMove.objects.exists()


def test_a_new_key_is_a_deletion_and_an_addition(exported):
    old = named("innkeeper").pk
    exported.replace(INN, "object_class_key: innkeeper", "object_class_key: host")
    exported.take_in("--delete")
    assert named("host").pk != old
    assert not GameObject.objects.filter(pk=old)


def test_a_row_that_is_said_to_be_renamed_keeps_its_id_and_so_do_those_that_name_it(exported):
    old = Item.objects.get(key="pickaxe").pk
    rename_everywhere(exported, "pickaxe", "pick")
    exported.take_in("--renamed", Item.table, "pickaxe", "pick")
    assert Item.objects.get(key="pick").pk == old
    assert all(c.before and c.after for c in pending.changes() if c.table != GameFile.table)


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("room a b", "no table room"),
        ("config a b", "no name of its own"),
        ("rooms nowhere b", "one room nowhere"),
        ("rooms whisper-wood b", "folder must have the room b"),
    ],
)
def test_a_rename_that_does_not_fit_both_sides_is_refused(exported, words, reason):
    with pytest.raises(CommandError, match=reason):
        exported.take_in("--renamed", *words.split())


def test_another_order_gives_new_ids_only_where_order_is_content(exported, other_repo):
    def reverse(table):
        document = yaml.safe_load(exported.read(WOOD))
        document["rooms"][0][table].reverse()
        exported.write(WOOD, yaml.safe_dump(document))

    reverse("rooms_change_points")
    assert "already has all" in exported.take_in()
    reverse("rooms_return_points")
    reverse("objects")
    assert named("redcap").pk < named("dewdrop").pk
    exported.take_in()
    assert named("redcap").pk > named("dewdrop").pk
    other_repo.export()
    [ours], [theirs] = (yaml.safe_load(r.read(WOOD))["rooms"] for r in (exported, other_repo))
    assert ours["rooms_return_points"] == theirs["rooms_return_points"]

    extra = edit(Reward.from_row(named("dewdrop").rewards.first().to_row() | {"id": None}))
    reverse("objects")
    exported.take_in("--keep")
    assert Reward.objects.get(pk=extra.pk).object == named("dewdrop")


def test_a_reference_to_nothing_never_lands_on_a_row_of_this_workspace(exported):
    where = exported.replace(INN, "next_room_id: lantern-bay", "next_room_id: {missing: 3}")
    with pytest.raises(CommandError, match=f"{where}: .* the room whisper-wood"):
        exported.take_in("--allow-errors")


def test_an_untouched_demo_gives_way_and_a_touched_one_does_not(demo_game, repo):
    repo.export()
    edit(named("innkeeper"), title="Ann")
    assert "Imported 1 change" in repo.take_in()
    Action.objects.all().delete()
    assert "in place of the demo" in repo.take_in()
    assert not Workspace.load().is_demo
