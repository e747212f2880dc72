"""Putting an item's images where the game looks for them. Each needs an open action."""

from items.models import ICON, USE_SHEET, Drop, Item
from reldens_admin.engine import js, json_edit
from reldens_admin.engine.files import SPRITES
from reldens_admin.engine.js import JsonObject
from reldens_admin.panel.uploads import Upload, add_own_file, save_image
from reldens_admin.workspace.media import as_png, strip_frames
from reldens_admin.workspace.models import GameFile
from reldens_admin.workspace.names import Keys, safe_stem

_ON_THE_PLAYER = {"usePlayerPosition": True, "followPlayer": True, "destroyOnComplete": True}


def set_use_sheet(item: Item, upload: Upload) -> None:
    """An item that had no animation gains one, and is left for the caller to save."""
    file = save_image(USE_SHEET.path_of(item.key), upload)
    if not js.truthy(js.read_params(item.customData).get("animationData")):
        animation = strip_frames(file) | {"repeat": 1} | _ON_THE_PLAYER
        item.customData = json_edit.patch(item.customData, {"animationData": animation})


def dress_drop(drop: Drop, item: Item, upload: Upload | None, typed: JsonObject) -> None:
    """Fill in what the unsaved drop lacks. With no image of its own, it gets a copy of the icon.

    Frames follow from a new image, except for those keys that were `typed`.
    """
    name = safe_stem(f"{item.key}-drop")
    # The client keeps one image for each key, and a copy of an item has its original's.
    is_shared = (
        upload and Drop.objects.filter(asset_key=drop.asset_key).exclude(pk=drop.pk).exists()
    )
    if is_shared or not drop.asset_key:
        drop.asset_key = Keys(Drop.objects.values_list("asset_key", flat=True), "-").claim(name)
    if drop.file and not upload:
        file = None if drop.pk else GameFile.objects.filter(path=SPRITES + drop.file).first()
    else:
        icon = GameFile.objects.filter(path=ICON.path_of(item.key)).exclude(width=None).first()
        content = upload.read() if upload else icon and icon.blob.read_bytes()
        file = add_own_file(drop, SPRITES, f"{name}.png", as_png(content)) if content else None
        drop.file = file.path.removeprefix(SPRITES) if file else f"{name}.png"
    if file:
        frames = strip_frames(file) | {"repeat": -1}
        untyped = {key: value for key, value in frames.items() if key not in typed}
        drop.extra_params = json_edit.patch(drop.extra_params, untyped)
