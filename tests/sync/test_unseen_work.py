"""Nobody's work is released, discarded or left out without having been shown."""

import io
import zipfile

import pytest
from django.urls import reverse

from reldens_admin.sync import pending
from reldens_admin.sync.models import Release
from reldens_admin.workspace.models import GameFile
from rooms.models import Room
from tests.support.games import edit
from tests.support.uploads import png, said
from tests.sync.helpers import delete, release, retitle, save_file

pytestmark = pytest.mark.usefixtures("sample_game")


@pytest.mark.parametrize(("page", "action"), [("changes", "cut"), ("discard_all", "discard_all")])
def test_a_teammates_later_edit_is_neither_released_nor_discarded(admin_client, page, action):
    retitle(5, "Mine")
    seen = admin_client.get(reverse(f"sync:{page}")).context["seen"]
    retitle(8, "Theirs")
    response = admin_client.post(reverse(f"sync:{action}"), {"name": "One", "seen": seen})
    assert "changed since you saw it" in said(response)
    assert (len(pending.changes()), Release.objects.count()) == (2, 0)


def test_the_download_of_unpublished_work_has_releases_and_files(admin_client):
    retitle(5, "Released")
    release()
    retitle(8, "Pending")
    save_file("custom/sprites/new.png", png())
    archive = zipfile.ZipFile(io.BytesIO(admin_client.get(reverse("sync:unpublished")).content))
    content = b"".join(map(archive.read, archive.namelist()))
    assert all(part in content for part in (b"Released", b"Pending", png()))


def test_with_nothing_pending_there_is_no_empty_migration(admin_client):
    retitle(5, "Released")
    release()
    assert reverse("sync:changes_sql") not in admin_client.get(reverse("sync:publish")).text
    assert "Content-Disposition" not in admin_client.get(reverse("sync:changes_sql"))


def test_a_new_rooms_map_cannot_be_discarded_alone(admin_client):
    file = save_file(
        "maps/den.json", GameFile.objects.get(path="maps/reldens-town.json").blob.read_bytes()
    )
    edit(Room(name="den", title="Den", map_filename="den.json", scene_images="reldens-town.png"))
    row = {"table": GameFile._meta.db_table, "row_id": file.pk}
    assert "no file maps/den.json" in said(admin_client.post(reverse("sync:discard"), row))
    assert len(pending.changes()) == 2


def test_a_release_with_a_new_error_is_not_cut(admin_client):
    delete(GameFile.objects.get(path="maps/reldens-town.json"))
    assert "error" in said(admin_client.post(reverse("sync:cut"), {"name": "Broken"}))
    assert not Release.objects.exists()


def test_a_release_is_not_named_with_spaces_alone(admin_client):
    retitle(5, "Bruce")
    admin_client.post(reverse("sync:cut"), {"name": "   "})
    assert not Release.objects.exists()
    assert release("   ").name.strip()
