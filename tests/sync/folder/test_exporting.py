"""What an export does to the folder, and what it leaves alone."""

import errno
import shutil
import subprocess
from pathlib import Path

import pytest
from django.core.management import CommandError

from reldens_admin.sync.folder import layout
from reldens_admin.workspace.actions import action
from reldens_admin.workspace.models import GameFile, Workspace
from reldens_admin.workspace.storage import save_file
from rooms.models import Room
from tests.support.games import edit
from tests.support.history import delete, named, unrecorded
from tests.support.uploads import png

INN, SPRITE = "content/rooms/crooked-lantern.yaml", "assets/custom/sprites/new.png"


def add_room(name):
    return edit(Room(name=name, title="New", map_filename="a.json", scene_images="a.png"))


def add_file(path, content):
    with action("Upload", author="test", guarded=False):
        return save_file(path, content)


def test_only_the_files_that_it_wrote_go_when_their_things_do(exported):
    others = {"README.md": b"Hi", "content/rooms/copy.yaml": exported.files()[INN], SPRITE: png()}
    for place, content in others.items():
        exported.write(place, content)
    sprite = add_file("custom/sprites/new.png", png())
    exported.export()
    delete(named("innkeeper").room)
    delete(sprite)
    assert "`import` will read: content/rooms/copy.yaml" in exported.export()
    assert INN not in exported.files()
    assert others.items() <= exported.files().items()


@pytest.mark.parametrize("place", ["content/rooms/new.yaml", "content/rooms/NEW.yaml", SPRITE])
def test_somebody_elses_file_in_the_way_stops_it(exported, place):
    exported.write(place, "mine: 1")
    add_room("new")
    add_file("custom/sprites/new.png", png())
    before = exported.files()
    with pytest.raises(CommandError, match=f"no export wrote: {place}"):
        exported.export()
    assert exported.files() == before


def test_a_file_that_was_added_by_hand_and_imported_is_kept_up_to_date(exported):
    exported.write(SPRITE, png())
    exported.write("content/ads_types.yaml", "ads_types: [{key: poster}]")
    exported.take_in()
    add_file("custom/sprites/new.png", b"repainted")
    assert f"added by hand: content/ads_types.yaml, {SPRITE}" in exported.export()
    assert exported.files()[SPRITE] == b"repainted"


def test_a_record_that_names_other_places_removes_nothing_there(exported, tmp_path):
    (outside := tmp_path / "outside.txt").write_text("mine")
    exported.write("README.md", "mine")
    exported.write(layout.RECORD, f"../outside.txt\n{outside}\nREADME.md\ncontent/../README.md\n")
    exported.export()
    assert outside.read_text() == exported.read("README.md") == "mine"


@pytest.mark.parametrize("place", ["content", "content/rooms", INN, layout.RECORD, layout.MANIFEST])
def test_a_link_is_neither_written_nor_read_through(exported, other_repo, place):
    other_repo.path.mkdir()
    (exported.path / place).rename(target := other_repo.path / "moved")
    (exported.path / place).symlink_to(target)
    edit(named("innkeeper"), title="Ann")
    before = other_repo.files()
    for command in (exported.export, exported.take_in):
        with pytest.raises(CommandError, match=f"{place} is a link"):
            command()
    assert other_repo.files() == before


@pytest.mark.parametrize("failing", range(1, 7))
def test_a_failure_at_any_step_leaves_the_folder_as_it_was(exported, monkeypatch, failing):
    delete(named("innkeeper").room)
    add_file("custom/sprites/deep/new.png", png())
    before, folders = exported.files(), set(exported.path.rglob("*"))
    real, calls = Path.replace, []

    def replace(source, target):
        calls.append(source)
        if len(calls) == failing:
            raise OSError(errno.ENOSPC, "No space left")
        return real(source, target)

    monkeypatch.setattr(Path, "replace", replace)
    with pytest.raises(OSError, match="No space left"):
        exported.export()
    assert (exported.files(), set(exported.path.rglob("*"))) == (before, folders)


def test_any_key_and_any_path_gets_a_file_that_every_system_can_hold(exported):
    names = ["../up", "con", "a/b", "a:b", "a-b", "A-B", ".git", "", "é" * 255, "x. "]
    for name in names:
        unrecorded(add_room("new"), name=name)
    odd = ["a:b.png", "nul.png", "Aa.png", "aa.png", "x./%41.png", "e\u0301.png", "é.png"]
    paths = {f"custom/sprites/{name}" for name in (*odd, "Dir/a.png", "dir/b.png")}
    for path in paths:
        add_file(path, path.encode())
    exported.export()
    places = [path.relative_to(exported.path) for path in exported.path.rglob("*")]
    assert len({layout.on_any_disk(str(place)) for place in places}) == len(places)
    for place in places:
        assert not set(place.name) & set('<>:"\\|?*')
        assert place.name[-1] not in ". "
        assert place.name.split(".")[0].lower() not in ("con", "nul")
    exported.load()
    assert set(names) <= set(Room.objects.values_list("name", flat=True))
    assert {f.blob.read_bytes().decode() for f in GameFile.objects.filter(path__in=paths)} == paths


def test_a_table_that_waits_for_a_pull_is_not_exported_as_empty(exported):
    Workspace.objects.update(pulled_tables=[Room.table])
    with pytest.raises(CommandError, match="Pull the game again to export"):
        exported.export()


@pytest.mark.skipif(not shutil.which("git"), reason="git is missing")
def test_two_branches_that_each_add_and_edit_merge_in_git_on_windows(exported):
    def git(*arguments):
        options = [
            "-c",
            "user.name=a",
            "-c",
            "user.email=a@example.com",
            "-c",
            "core.autocrlf=true",
        ]
        subprocess.run(["git", *options, *arguments], cwd=exported.path, check=True)

    def commit():
        exported.export()
        git("add", "-A")
        git("commit", "-qm", "Change")

    add_file("maps/lines.json", b"{\n}\n")
    git("init", "-qb", "one")
    commit()
    git("branch", "two")
    add_room("cave")
    edit(named("innkeeper"), title="Ann")
    commit()
    git("checkout", "-q", "two")
    exported.take_in("--delete", "--allow-errors")
    add_room("cellar")
    edit(named("innkeeper").room, title="Inn")
    commit()
    git("merge", "-q", "--no-edit", "one")
    shutil.rmtree(exported.path / "assets/maps")
    git("checkout", "-q", ".")
    exported.load()
    assert Room.objects.filter(name__in=["cave", "cellar"]).count() == 2
    assert (named("innkeeper").title, named("innkeeper").room.title) == ("Ann", "Inn")
    assert GameFile.objects.get(path="maps/lines.json").blob.read_bytes() == b"{\n}\n"
