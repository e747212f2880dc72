"""A bad file is named with its line, and nothing is imported."""

import re

import pytest
from django.core.management import CommandError

from reldens_admin.sync.folder import layout, parser
from reldens_admin.workspace.models import Workspace
from tests.support.history import everything, named

WOOD = "content/rooms/whisper-wood.yaml"
TITLE, LIMIT = "title: Redcap", "instances_limit: 12"

#: What is replaced, by what, and what the message then says.
MISTAKES = [
    (TITLE, "title: a: b", "not YAML"),
    (TITLE, "\ttitle: a", "The line has a tab"),
    (TITLE, "title:\xa0a: b: c", "The line has a no-break space"),
    (TITLE, 'title: "\\q"', "not YAML"),
    (TITLE, 'title: "\\ud800"', "not YAML"),
    (TITLE, "title: \x01", "Save the file as UTF-8"),
    (TITLE, "title:", "value is missing"),
    (TITLE, 'title: {"a":1}', "Put JSON in single quotes"),
    (TITLE, "title: &a b", "in quotes"),
    (TITLE, "title: *a", "in quotes"),
    (TITLE, "title: !!python/name:os.system a", "in quotes"),
    (TITLE, "title: " + "[" * 40 + "]" * 40, "more than 32 levels"),
    (TITLE, "titel: a", "has no titel here. Did you mean title?"),
    (TITLE, "id: 3", "Files hold no ids"),
    (TITLE, "room_id: lantern-bay", "row that it is written inside"),
    (TITLE, "client_key: b", "client_key is on line"),
    (TITLE, "title: " + "x" * 256, "at most 255 characters"),
    (f"        {TITLE}", "<<<<<<< HEAD", "Resolve this merge conflict"),
    (LIMIT, "instances_limit: 010", "plain digits, not “010”"),
    (LIMIT, "instances_limit: 1e3", "plain digits"),
    (LIMIT, "instances_limit: " + "9" * 19, "plain digits"),
    (LIMIT, "instances_limit: -1", "greater than or equal to 0"),
    (LIMIT, "instances_limit: null", "cannot be null"),
    ("stat_id: hp", "stat_id: hpp", "has no stat hpp. Did you mean hp?"),
    ("stat_id: hp", "stat_id: [a, 1, 2]", "Name the stat by its key"),
    ("<id:objects:redcap>", "<id:objects:redcup>", "no object redcup. Did you mean redcap?"),
    ("<id:objects:redcap>", "<id:objects:[>", "no object ["),
    ("<id:objects:redcap>", "<id:object:redcap>", "no table object"),
    ("class_type: 7", "class_type: 77", "class type"),
    ("object_class_key: redcap", "object_class_key: Gloomcap", "gloomcap-hollow.yaml:"),
    ("rooms:", "room:", "no table room. Did you mean rooms?"),
]


def refusal(attempt):
    with pytest.raises(CommandError, match=r"^Nothing was imported") as error:
        attempt()
    return str(error.value)


def test_each_mistake_is_named_with_its_line(exported):
    exported.replace("content/rooms/lantern-bay.yaml", "title: Lantern Bay", "title: Harbour")
    before, good = everything(), exported.read(WOOD)
    for old, new, reason in MISTAKES:
        where = exported.replace(WOOD, old, new)
        message = refusal(lambda: exported.take_in("--delete"))
        assert re.search(f"{where}: .*{re.escape(reason)}", message), new[:80]
        exported.write(WOOD, good)
    assert everything() == before


def test_a_column_that_is_left_out_is_not_taken_for_null(exported):
    exported.replace(WOOD, "    server_url: null\n", "")
    assert f"{WOOD}:2: This row of rooms lacks its server_url" in refusal(exported.take_in)


@pytest.mark.parametrize(
    ("place", "content", "reason"),
    [
        (WOOD, "", f"{WOOD}:1: The file is empty"),
        (WOOD, "rooms: []\n---\nrooms: []", f"{WOOD}:2: A file holds one document"),
        (WOOD, "rooms: []\n# é".encode("cp1252"), f"{WOOD}:2: This cannot be read"),
        (layout.MANIFEST, "format: 3", "1: The format is 3"),
        (layout.MANIFEST, "format: 2\nreldens: 12", "2: reldens: Write one of 39.8"),
        ("content/a.yaml", "ads_types: [{key: a, _duplicate: 2}]", "with no gap"),
        ("assets/maps/a.png", "version https://git-lfs.github.com/spec/v1", "git lfs pull"),
        ("assets/maps/a.json", "{\n<<<<<<< HEAD\n", "a.json:2: Resolve this merge conflict"),
    ],
)
def test_a_bad_folder_leaves_an_empty_workspace_empty(exported, place, content, reason):
    exported.write(place, content)
    assert reason in refusal(exported.load)
    assert Workspace.load().is_empty


def test_loading_takes_a_value_that_a_pull_would_take_and_names_it(exported):
    where = exported.replace(WOOD, TITLE, "title: " + "x" * 256)
    assert f"{where}: title: " in exported.load()
    assert len(named("redcap").title) == 256


def test_a_folder_that_no_export_wrote_is_refused(repo):
    assert "has no reldens-admin.yaml" in refusal(repo.take_in)


@pytest.mark.parametrize(
    ("module", "limit", "reason"),
    [
        (layout, "MAX_FILES", "at most 1 files"),
        (layout, "MAX_FOLDER_DEPTH", "at most 1 levels"),
        (layout, "MAX_ROWS", "at most 1 rows"),
        (layout, "MAX_CONTENT_BYTES", "content/ is larger than"),
        (parser, "MAX_VALUES", "at most 1 values"),
    ],
)
def test_a_folder_past_a_limit_is_refused(exported, monkeypatch, module, limit, reason):
    monkeypatch.setattr(module, limit, 1)
    assert reason in refusal(exported.take_in)
