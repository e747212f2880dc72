"""The game's spritesheets, and the frames that they are cut into."""

from collections.abc import Sequence

from objects.models import Asset, GameObject
from reldens_admin.engine import js
from reldens_admin.engine.animation_keys import DIRECTIONS
from reldens_admin.engine.files import SPRITES, Files
from reldens_admin.engine.frames import Frames, whole
from reldens_admin.engine.game import Scene
from reldens_admin.engine.js import JsonObject
from reldens_admin.engine.rules.sprites import sprites_all_alike
from reldens_admin.panel.files import file_url
from reldens_admin.workspace import loader

_WALKING_COLUMNS = 3


class Sheet(Frames):
    @property
    def name(self) -> str:
        return self.file.path.removeprefix(SPRITES)

    def frame(self, number: int = 0) -> JsonObject | None:
        """Where a frame is in the image; the first one, for a number past the end."""
        if not self.frame_count:
            return None
        row, column = divmod(number if number < self.frame_count else 0, len(self.columns))
        return {
            "url": file_url(self.file),
            "x": self.columns[column],
            "y": self.rows[row],
            "width": self.frame_width,
            "height": self.frame_height,
        }

    def walks(self) -> dict[str, JsonObject]:
        """The frames for each direction, if the sheet has a row for each."""
        if len(self.rows) < len(DIRECTIONS):
            return {}
        step = len(self.columns)
        return {
            direction: {"start": row * step, "end": (row + 1) * step - 1}
            for row, direction in enumerate(DIRECTIONS)
        }


def _guess(width: int, height: int) -> JsonObject:
    """A walking sheet, a strip of squares, or else one picture."""
    if height > width and not width % _WALKING_COLUMNS and not height % len(DIRECTIONS):
        width, height = width // _WALKING_COLUMNS, height // len(DIRECTIONS)
    elif not width % height:
        width = height
    return {"frameWidth": width, "frameHeight": height}


def game_sheets(files: Files) -> dict[str, Sheet]:
    """Every sprite by its file name, cut as the game already cuts it, or else by a guess."""
    used = Asset.objects.values_list("asset_file", "extra_params").distinct()
    parsed = ((name, js.read_params(text)) for name, text in used.order_by("extra_params"))
    known = {SPRITES + name: params for name, params in parsed if whole(params.get("frameWidth"))}
    sheets = (
        Sheet(file, known.get(path) or _guess(file.width, file.height))
        for path, file in sorted(files.by_path.items())
        if path.startswith(SPRITES) and file.width and file.height
    )
    return {sheet.name: sheet for sheet in sheets}


def add_asset(obj: GameObject, key: str, sheet: Sheet) -> None:
    Asset.objects.create(
        object=obj, asset_key=key, asset_file=sheet.name, extra_params=js.stringify(sheet.params)
    )


def _hand_over_sprites(doomed: set[int], scene: Scene) -> None:
    """Give each sprite of these objects that others show to one of those others."""
    others = [other for other in scene.loaded if other.id not in doomed]
    provided = {asset.asset_key for other in others for asset in other.assets}
    heirs = {other.texture_key: other.id for other in reversed(others)}
    for row in scene.assets:
        if row.object_id in doomed and row.asset_key in heirs.keys() - provided:
            asset = Asset.objects.get(pk=row.id)
            asset.object_id = heirs.pop(row.asset_key)
            asset.save()


def delete_objects(objects: Sequence[GameObject]) -> None:
    """The objects that stay keep their sprites. Needs an open action."""
    doomed, room_ids = {obj.pk for obj in objects}, {obj.room_id or 0 for obj in objects}
    for scene in loader.load_scenes(loader.load_game(), room_ids):
        _hand_over_sprites(doomed, scene)
    GameObject.objects.filter(pk__in=doomed).delete()
    for scene in loader.load_scenes(loader.load_game(), room_ids):
        keep_sprites_loadable(scene)


def keep_sprites_loadable(scene: Scene) -> None:
    """Make a room's spritesheets differ, since an old client loses a column that they all share."""
    for problem in sprites_all_alike(scene):
        asset = Asset.objects.get(pk=problem.row.id)
        if problem.repair:
            setattr(asset, problem.repair.column, problem.repair.value)
            asset.save()
        elif problem.column == "asset_file":
            _add_spare(asset, scene.files)


def _add_spare(asset: Asset, files: Files) -> None:
    """No two names lead to one file, so only a row with another image can set the rows apart."""
    others = [sheet.file for name, sheet in game_sheets(files).items() if name != asset.asset_file]
    if others and asset.object:
        file = min(others, key=lambda file: (file.width or 0) * (file.height or 0))
        params = {"frameWidth": file.width, "frameHeight": file.height, "startFrame": 0}
        add_asset(asset.object, f"{asset.asset_key}_spare", Sheet(file, params))
