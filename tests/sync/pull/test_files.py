from dataclasses import replace

import pytest

from reldens_admin.sync import pending
from reldens_admin.sync.merge.conflicts import Choices, Conflicts, Side
from reldens_admin.sync.pull import pull
from reldens_admin.workspace import storage
from reldens_admin.workspace.models import GameFile
from tests.support.games import EDGE, edit, read_game
from tests.sync.helpers import save_file


def with_files(**contents):
    files = [storage.store(f"maps/{name}.json", text.encode()) for name, text in contents.items()]
    return replace(read_game(EDGE / "content.sql"), files=files)


def contents():
    return {file.path[5:-5]: file.blob.read_text() for file in GameFile.objects.all()}


def test_files_merge_by_path_and_keep_their_ids(db):
    pull(with_files(b="1", c="1", d="1"))
    save_file("maps/c.json", b"ours")
    save_file("maps/z.json", b"new")
    ids = dict(GameFile.objects.exclude(path="maps/b.json").values_list("path", "pk"))
    pull(with_files(a="1", c="1", d="theirs"))
    assert contents() == {"a": "1", "c": "ours", "d": "theirs", "z": "new"}
    assert dict(GameFile.objects.exclude(path="maps/a.json").values_list("path", "pk")) == ids


def test_a_pull_without_assets_keeps_the_files_and_their_changes(db):
    pull(with_files(a="1", b="1"))
    save_file("maps/a.json", b"ours")
    changes = pending.changes()
    pull(read_game(EDGE / "content.sql"))
    assert (contents(), pending.changes()) == ({"a": "ours", "b": "1"}, changes)


def test_a_file_that_was_renamed_on_both_sides_is_one_file(db):
    pull(with_files(a="1"))
    edit(GameFile.objects.get(), path="maps/b.json")
    pull(with_files(b="1"))
    assert (contents(), pending.changes()) == ({"b": "1"}, [])


@pytest.mark.parametrize("name", ["old", "new"])
@pytest.mark.parametrize(("side", "text"), [(Side.OURS, "ours"), (Side.THEIRS, "the game's")])
def test_a_file_changed_on_both_sides_is_one_conflict(db, name, side, text):
    pull(with_files(old="1"))
    save_file(f"maps/{name}.json", b"ours")
    theirs = with_files(**{"old": "1", name: "the game's"})
    with pytest.raises(Conflicts) as error:
        pull(theirs)
    (conflict,) = error.value.conflicts
    pull(theirs, choices=Choices({conflict.id: side}))
    assert contents()[name] == text
    assert GameFile.objects.get(path__contains=name).size == len(text)
