import json
import random

import pytest
from django.db import transaction
from django.http import QueryDict
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from config.models import Config
from features.models import Feature
from items.models import Item
from objects.models import GameObject, StockItem
from reldens_admin.sync import pending, rows
from reldens_admin.sync.export.migration import migration
from reldens_admin.sync.selection import choose, from_request
from reldens_admin.sync.selection.ticks import only_values, ticked_ids
from reldens_admin.sync.summary import sentences, summarise
from reldens_admin.workspace.actions import apply, dry_run
from reldens_admin.workspace.dangling import dangling_after
from reldens_admin.workspace.graph import all_links
from rooms.models import Room
from tests.support.games import edit, shared
from tests.sync.helpers import (
    add_room,
    delete,
    editing,
    in_game,
    in_workspace,
    move_player,
    release,
    retitle,
    save_file,
    swap_tiles,
    unordered,
)
from tests.sync.random_edits import random_edits
from tests.sync.review.zone import add_npc, add_zone, image

pytestmark = pytest.mark.usefixtures("sample_game")


def tick(*rows):
    return choose([f"{row.table}:{row.pk}" for row in rows], pending.changes())


def setting(path):
    return Config.objects.get(path=path)


def add_item(key="elixir"):
    with editing():
        return Item.objects.create(key=key, label=key.title(), type_id=3)


def test_a_random_choice_reaches_the_game_first_and_the_rest_after_it(game_database):
    partial = []

    @settings(max_examples=15, phases=[Phase.generate], report_multiple_bugs=False)
    @given(st.integers(0, 10**6))
    def check(seed):
        with transaction.atomic():
            random_edits(rng := random.Random(seed), 30)
            changes = pending.changes()
            ticked = [thing for thing in summarise(changes) if rng.random() < 0.3]
            chosen = choose([thing.id for thing in ticked], changes)
            assert all(c in chosen.changes for thing in ticked for c in thing.changes)
            partial.append(bool(chosen.along and chosen.rest))

            game_database.load(migration(chosen.changes, "Chosen", since=chosen.rest))
            with dry_run():
                apply(rows.undone(chosen.rest))
                assert unordered(in_game(game_database)) == unordered(in_workspace())
                keys = (link for link in all_links() if link.is_foreign_key)
                assert list(dangling_after(chosen.changes, keys)) == []
            game_database.load(migration(chosen.rest, "The rest"))
            assert unordered(in_game(game_database)) == unordered(in_workspace())

            game_database.load(migration(changes, "All", down=True))
            transaction.set_rollback(True)

    check()
    assert any(partial)


def test_two_edits_in_one_room_ship_apart():
    bruce = retitle(5, "Bruce")
    retitle(8, "Draft")
    chosen = tick(bruce)
    assert ([c.row_id for c in chosen.changes], [c.row_id for c in chosen.rest]) == ([5], [8])
    assert chosen.along == []


def test_a_move_ships_without_a_draft_setting():
    edit(setting("players/initialState/x"), value="401")
    move_player()
    chosen = from_request(QueryDict("only=player_moves"), pending.changes())
    assert [change.table for change in chosen.changes] == ["player_moves"]


def test_a_move_brings_the_new_room_that_it_leads_to():
    move = move_player(add_zone().pk)
    assert tick(move).along == [
        "“New room Moss Hollow: 3 NPCs, 1 enemy area, linked to Town” comes along, "
        "because the move ImRoot to moss-hollow uses it."
    ]


def test_a_trader_brings_its_new_item_and_that_brings_its_icon():
    item = add_item()
    save_file("custom/items/elixir.png", image())
    with editing():
        StockItem.objects.create(owner_id=10, item=item)
    assert tick(GameObject.objects.get(pk=10)).rest == []
    assert sentences(tick(item).rest) == ["Trader Gimly in Town: 1 item for sale added"]


def test_a_name_inside_text_brings_its_row():
    add_item()
    bush = edit(GameObject.objects.get(pk=5), private_params='{"rewards": [{"key": "elixir"}]}')
    assert tick(bush).rest == []


def test_a_shared_new_file_comes_without_its_other_users():
    save_file("custom/sprites/twin.png", image())
    one = add_npc("one", 4, 50, sprite="twin.png")
    add_npc("two", 4, 51, sprite="twin.png")
    assert sentences(tick(one).rest) == ["New NPC Two in Town: 1 sprite"]


def test_a_rename_brings_what_follows_it_and_not_their_neighbours():
    coins = edit(Item.objects.get(key="coins"), key="gold")
    retitle(10, "Draft")
    assert [change.key for change in tick(coins).rest] == [("objects", 10)]


def test_a_row_brings_the_one_whose_tile_it_takes():
    swap_tiles(1, 4)
    (reason,) = tick(GameObject.objects.get(pk=1)).along
    assert "takes the place or the name that it had" in reason


def test_a_deleted_room_brings_what_moved_out_of_it():
    cave = add_room()
    npc = add_npc("hermit", cave.pk, 50)
    release()
    edit(npc, room_id=4)
    delete(Room.objects.get(pk=cave.pk))
    assert tick(cave).rest == []
    assert sentences(tick(npc).rest) == ["Deleted room Cave"]


def test_a_deleted_file_brings_the_row_that_stops_using_it():
    file = save_file("custom/sprites/old.png", image())
    npc = add_npc("hermit", 4, 50, sprite="old.png")
    other = add_npc("other", 4, 51, sprite="old.png")
    release()
    delete(other)
    edit(npc.assets.get(), asset_file="people-b-x2.png")
    delete(type(file).objects.get(pk=file.pk))
    assert tick(file).rest == []


@pytest.mark.parametrize(("wider", "brings_the_npc"), [(0, False), (1, True)])
def test_a_map_brings_what_was_moved_on_it_only_if_its_grid_differs(wider, brings_the_npc):
    tiled = json.loads(shared("sample/assets/maps/reldens-town.json").read_bytes())
    width = tiled["width"]
    for layer in tiled["layers"]:
        lines = (layer["data"][at : at + width] for at in range(0, len(layer["data"]), width))
        layer |= {"data": [n for line in lines for n in line + [0] * wider], "width": width + wider}
    file = save_file(
        "maps/reldens-town.json", json.dumps(tiled | {"width": width + wider}).encode()
    )
    npc = edit(GameObject.objects.get(pk=5), tile_index=546)
    retitle(8, "Draft")
    assert [change.row_id for change in tick(npc).rest] == [8]
    assert [change.row_id for change in tick(file).rest] == ([8] if brings_the_npc else [5, 8])


def test_a_new_starting_room_brings_its_position():
    room = edit(setting("players/initialState/room_id"), value="2")
    edit(setting("players/initialState/x"), value="548")
    assert tick(room).rest == []


def test_what_keeps_the_game_from_an_error_comes_along():
    first, second = GameObject.objects.get(pk=5), GameObject.objects.get(pk=8)
    taken = first.client_key
    retitle(1, "Draft")
    edit(first, client_key="moved_on")
    edit(second, client_key=taken)
    retitle(10, "Draft")
    chosen = tick(second)
    assert [change.row_id for change in chosen.changes] == [5, 8]
    assert "because the game would have an error without it" in chosen.along[0]
    assert tick(first).along == []


def test_a_switch_brings_the_one_that_the_server_needs_to_start():
    rewards = edit(Feature.objects.get(code="rewards"), is_enabled=0)
    teams = edit(Feature.objects.get(code="teams"), is_enabled=0)
    retitle(5, "Draft")
    assert sentences(tick(teams).rest) == ["NPC Draft in Town: title Alfred → Draft"]
    assert tick(rewards).along == []


@pytest.mark.parametrize(
    ("query", "ids"),
    [
        ("", [5, 8, 10]),
        ("choosing=1", []),
        ("only=objects:8&only=gone:1&only=", [8]),
        ("only=objects:5.10", [5, 10]),
        ("only=all&only=-objects:5.8&only=objects:8", [8, 10]),
    ],
)
def test_a_request_says_what_is_ticked(query, ids):
    for pk in (5, 8, 10):
        retitle(pk, "New")
    assert [c.row_id for c in from_request(QueryDict(query), pending.changes()).changes] == ids


@pytest.mark.parametrize("count", [0, 3, 300, 4700, 5000])
def test_any_number_of_ticks_travels_in_a_short_address(count):
    ids = [f"objects:{number}" for number in range(5000)]
    data = QueryDict("choosing=1", mutable=True)
    data.setlist("only", only_values(ids, set(ids[:count])))
    assert ticked_ids(data, ids) == set(ids[:count])
    assert len(data.urlencode()) < 2000
