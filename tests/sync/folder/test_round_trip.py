"""What goes out as files comes back as the same game."""

import difflib
import random
from collections import Counter

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from config.models import Config
from objects.models import Animation, Asset, GameObject, Reward
from reldens_admin.sync import pending, rows
from reldens_admin.sync.folder import scalars
from reldens_admin.sync.folder.parser import parse
from reldens_admin.workspace import lint, loader, tables
from reldens_admin.workspace.graph import redirected
from reldens_admin.workspace.keys import KeyIndex
from reldens_admin.workspace.models import Workspace
from reldens_admin.workspace.portable import is_known_by_id
from rooms.models import Room
from tests.support.games import edit
from tests.support.history import everything, named, unrecorded

AWKWARD = [
    *("no", "010", "1e3", "null", "NULL", "~", "", " ", "2030-01-01", "a: b #c", "'\"\\", "- a"),
    *('{"a":1,\r\n "b":\r\n', '{\n\t"a": 1\n\n}', "\n", "a \nb", "a\n\n", " a\n b", "a\rb"),
    *("\ufeffa\x85\u2028\x1b\xa0", "héros 🐉", "<id:rooms:town> <id!", "a\n<<<<<<< b\n---"),
]


def problems():
    """Without those of players, who are no part of the content."""
    game, content = loader.load_game(), tables.content_tables()
    found = (lint.describe_problem(problem, game) for problem in lint.all_problems(game))
    return Counter((p["rule"], p["room"], p["table"]) for p in found if p["table"] in content)


def renumber():
    """Give every row another id, in another order wherever the order is not content."""
    new, index, shuffle = {}, KeyIndex(), random.Random(1).sample
    for table, model in tables.content_tables().items():
        ids = list(model.rows())
        is_free = not (model.order_matters or any(index.rank(table, pk) for pk in ids))
        if not is_known_by_id(table):
            order = shuffle(ids, len(ids)) if is_free else ids
            new[table, rows.id_column(table)] = {pk: 700 + 3 * n for n, pk in enumerate(order)}
    for table, model in tables.content_tables().items():
        column, state = rows.id_column(table), {}
        for pk, row in model.rows().items():
            pk = new.get((table, column), {}).get(pk, pk)
            state[table, pk] = redirected(table, row, new) | {column: pk}
        tables.empty(model)
        rows.overwrite(state)


@pytest.mark.parametrize("game", ["demo_game", "sample_game", "edge_game"])
def test_an_empty_workspace_gets_the_same_files_problems_and_version(
    request, game, repo, other_repo
):
    version = request.getfixturevalue(game).version
    # A clash of ids is a fault of one database, and new ids never clash.
    before = {key: count for key, count in problems().items() if key[0] != "asset-id-clash"}
    repo.export()
    assert "Loaded" in repo.load()
    other_repo.export()
    assert other_repo.files() == repo.files()
    assert problems() == before
    workspace = Workspace.load()
    assert (workspace.version, workspace.version_assumed) == (version, False)
    assert pending.changes() == []


def test_other_ids_give_the_same_files_and_no_changes(sample_game, repo, other_repo):
    repo.export()
    renumber()
    assert Room.objects.earliest("pk").pk == 700
    other_repo.export()
    assert other_repo.files() == repo.files()
    before = everything()
    assert "already has all" in repo.take_in()
    assert everything() == before


@pytest.mark.parametrize(
    "values", [{"title": "Ann"}, {"tile_index": 3}, {"client_params": '{"content":"Hi"}'}]
)
def test_one_edit_changes_one_line(exported, values):
    def lines():
        files = sorted(exported.files().items())
        return [line for place, text in files if "content/" in place for line in text.split(b"\n")]

    before = lines()
    edit(named("innkeeper"), **values)
    exported.export()
    diff = difflib.diff_bytes(difflib.unified_diff, before, lines(), n=0)
    assert [line[:1] for line in list(diff)[3:]] == [b"-", b"+"]


def test_awkward_text_keeps_its_bytes_after_windows_has_saved_the_files(exported):
    for number, text in enumerate(AWKWARD):
        edit(Config(scope="server", path=f"odd/{number:02}", value=text, type_id=1))
    edit(named("innkeeper"), title="", private_params=None)
    exported.export()
    for place, content in exported.files().items():
        if not place.endswith(".png") and "audio/" not in place:
            exported.write(place, b"\xef\xbb\xbf" + content.replace(b"\n", b"\r\n"))
    assert "already has all" in exported.take_in()
    assert "wrote 0, removed 0" in exported.export()
    exported.load()
    stored = Config.objects.filter(path__startswith="odd/").order_by("path")
    assert [row.value for row in stored] == AWKWARD
    assert (named("innkeeper").title, named("innkeeper").private_params) == ("", None)


@settings(max_examples=600)
@given(st.text() | st.lists(st.sampled_from([*" \t\n\r#:-'\"\\a|", "\n\n"])).map("".join))
@example("a\n\tb")
def test_any_text_survives_crlf_and_an_editor_that_trims_lines(text):
    lines = f"a:\n  - b: {scalars.spell(text, ' ' * 6)}\n".split("\n")
    saved = "\r\n".join(line.rstrip() for line in lines).rstrip().encode()
    assert parse("a.yaml", saved).value["a"].value[0].value["b"].value == text


@pytest.mark.parametrize("paths", [("a/b", "a/b/c"), ("a/b/c", "a/b")])
def test_the_setting_that_shadows_another_still_does(exported, paths):
    for path in paths:
        edit(Config(scope="server", path=path, value='{"c":1}', type_id=4))
    exported.export()
    exported.load()
    assert [row.path for row in Config.objects.filter(path__in=paths).order_by("pk")] == [*paths]


def test_objects_with_no_tile_and_return_points_keep_their_order(exported):
    def order():
        room = Room.objects.get(name="whisper-wood")
        objects = room.game_objects.filter(tile_index=None).order_by("pk")
        return list(map(str, objects)), [
            p.from_room.name for p in room.return_points.order_by("pk")
        ]

    before = order()
    assert all(names != sorted(names) for names in before)
    exported.load()
    assert order() == before


def test_what_dangles_does_not_come_to_name_a_new_row(exported):
    first = Animation.objects.earliest("pk")
    rows.overwrite({(GameObject.table, 1): None, (Room.table, 2): None})
    unrecorded(Reward.objects.earliest("pk"), object_id=1)
    unrecorded(first, animationKey="respawn-area_3_down")
    edit(Config.objects.get(path="players/initialState/room_id"), value="2")
    exported.export()
    assert "object_id: {missing: 1}" in exported.read("content/rewards.yaml")
    exported.load()
    assert not GameObject.objects.filter(pk__in=[1, 3])
    assert not Room.objects.filter(pk=2)
    assert Reward.objects.filter(object_id=1)


def test_rows_with_one_key_stay_apart_and_in_their_order(exported, other_repo):
    unrecorded(named("innkeeper"), object_class_key="twin")
    unrecorded(named("gloomcap"), object_class_key="Twin")
    unrecorded(named("redcap"), object_class_key="twin")
    exported.export()
    exported.load()
    other_repo.export()
    assert other_repo.files() == exported.files()
    assert sum(text.count(b"_duplicate: ") for text in exported.files().values()) == 2


def test_new_sprites_never_share_the_sum_of_ids_by_which_the_engine_files_them(exported):
    place = "content/rooms/whisper-wood.yaml"
    sprite = "{asset_key: more%d, asset_type: spritesheet, asset_file: redcap.png, extra_params: ~}"
    text = exported.read(place).split("        objects_assets:\n")
    for start in (0, 10):
        # The first object gets several, whose ids would run into those of the next ones.
        more = "".join(f"          - {sprite % n}\n" for n in range(start, start + 4))
        parts = [text[0], more + text[1], *text[2:]]
        exported.write(place, "        objects_assets:\n".join(parts))
        exported.take_in("--allow-errors", "--keep") if start else exported.load()
        assets = Asset.objects.filter(object__room__name="whisper-wood")
        assert len({asset.pk + asset.object_id for asset in assets}) == len(assets) > 6
