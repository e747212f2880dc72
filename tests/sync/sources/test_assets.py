import io
import zipfile

import pytest

from reldens_admin.sync.sources import assets
from reldens_admin.workspace import storage
from reldens_admin.workspace.errors import UserError
from tests.support.games import quiet


def read(*names, content=b"{}"):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name in names:
            archive.writestr(name, content)
    return [row["path"] for row in assets.read_zip("a.zip", packed, quiet)]


@pytest.mark.parametrize("root", ["", "assets/", "theme\\default\\assets\\"])
def test_a_zip_gives_its_maps_and_sprites_wherever_the_folder_lies(root):
    wanted = ["audio/a.OGG", "custom/sprites/npc/a.PNG", "maps/town.json"]
    clutter = ["maps/._town.json", "maps/a.tmx", "fonts/a.png", "custom/sprites/../../../a.png"]
    assert read(*(root + name for name in wanted + clutter), "__MACOSX/maps/._a.json") == wanted


@pytest.mark.parametrize(
    ("names", "complaint"),
    [(["a.json"], "no maps folder"), (["dist/maps/a.json", "theme/maps/a.json"], "Choose one")],
)
def test_a_zip_must_hold_one_assets_folder(names, complaint):
    with pytest.raises(UserError, match=complaint):
        read(*names)


def test_something_else_is_not_a_zip():
    with pytest.raises(UserError, match="is not a zip"):
        assets.read_zip("a.zip", io.BytesIO(b"text"), quiet)


@pytest.mark.parametrize("limit", ["MAX_FILES", "MAX_BYTES"])
def test_a_zip_past_a_limit_is_refused(monkeypatch, limit):
    monkeypatch.setattr(assets, limit, 1)
    with pytest.raises(UserError, match="at most"):
        read("maps/a.json", "maps/b.json")


def test_a_file_that_unpacks_too_large_is_named():
    with pytest.raises(UserError, match=r"maps/a\.json is larger"):
        read("maps/a.json", content=bytes(storage.MAX_FILE_BYTES + 1))
