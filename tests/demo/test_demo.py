import io
import json
from collections import Counter

from django.core.management import call_command
from django.urls import reverse
from PIL import Image

from objects.models import Asset, GameObject, Respawn
from players.models import GameUser
from reldens_admin.demo.install import build_demo, install_demo
from reldens_admin.engine.action_sprites import CONTROLS
from reldens_admin.engine.versions import V39_9, ClassType
from reldens_admin.workspace import loader
from reldens_admin.workspace.models import Action, GameFile, Workspace
from skills.models import ClassPath, ClassSkill


def test_the_demo_installs_as_a_game_with_no_problems_and_no_history(db):
    install_demo()
    workspace, report = Workspace.load(), io.StringIO()
    assert (workspace.is_demo, workspace.version) == (True, V39_9)
    assert not Action.objects.exists()
    call_command("lint", "--json", stdout=report)
    assert json.loads(report.getvalue()) == []


def test_the_demo_is_the_same_every_time():
    assert build_demo() == build_demo()


def test_the_town_has_seven_doors_with_one_sprite_and_four_people(demo_game):
    town = loader.load_scene(loader.load_game().starting_room.id)
    doors = [obj for obj in town.objects if obj.kind is ClassType.ANIMATION]
    assert Counter(door.client["asset_key"] for door in doors) == {"door": 7}
    assert len(town.objects) - len(doors) == 4
    assert GameObject.objects.get(class_type=ClassType.TRADER).stock.exists()


def test_the_forests_spawn_as_many_as_the_guides_describe(demo_game):
    assert list(Respawn.objects.order_by("pk").values_list("object__room", "instances_limit")) == [
        (3, 12),
        (3, 18),
        (4, 100),
        (4, 200),
    ]


def test_a_player_can_walk_from_every_arrival_to_every_exit(demo_game):
    for room in loader.load_game().rooms.values():
        tiled = loader.load_scene(room.id).map
        free = {divmod(tile, tiled.width) for tile in set(range(tiled.tile_count)) - tiled.walls}
        first, *others = (tiled.tile_at(point.x, point.y) for point in room.return_points)
        reached, edge = set(), {divmod(first, tiled.width)}
        while edge:
            reached |= edge
            steps = {(y + i, x + j) for y, x in edge for i, j in ((0, 1), (1, 0), (0, -1), (-1, 0))}
            edge = steps & free - reached
        goals = [*others, *(point.tile_index for point in room.change_points)]
        assert {divmod(tile, tiled.width) for tile in goals} <= reached


def test_every_sprite_cuts_into_whole_frames_that_all_show_something(demo_game):
    for asset in Asset.objects.all():
        width, height = json.loads(asset.extra_params).values()
        with Image.open(GameFile.objects.get(path__endswith=f"/{asset.asset_file}").blob) as sheet:
            assert (sheet.width % width, sheet.height % height) == (0, 0)
            for y in range(0, sheet.height, height):
                for x in range(0, sheet.width, width):
                    assert sheet.crop((x, y, x + width, y + height)).getbbox()


def test_no_account_has_a_real_address(demo_game):
    assert {user.email.partition("@")[2] for user in GameUser.objects.all()} == {"example.com"}


def test_three_players_are_stuck(demo_game, admin_client):
    response = admin_client.get(reverse("admin:players_player_changelist"), {"stuck": "yes"})
    names = {player.name for player in response.context["cl"].result_list}
    assert names == {"SoggyBoots", "NoclipNewt", "LostSock"}


def test_each_class_starts_with_a_skill_and_every_skill_that_it_learns_has_a_button(demo_game):
    assert ClassPath.objects.filter(unlocks__level__key=1).distinct().count() == 2
    buttons = {f"{CONTROLS}{row.skill.key}.png" for row in ClassSkill.objects.all()}
    assert GameFile.objects.filter(path__in=buttons).count() == len(buttons) == 4
