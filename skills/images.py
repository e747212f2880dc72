"""Putting an animation's images where the game looks for them. It needs an open action."""

from collections.abc import Mapping

from django.core.exceptions import ValidationError

from reldens_admin.engine import js, json_edit
from reldens_admin.engine.action_sprites import ACTION_SPRITES, ENDINGS, endings, sprite_path
from reldens_admin.panel.uploads import Upload, check_free, save_image
from reldens_admin.workspace.links import fits_file_name
from reldens_admin.workspace.media import strip_frames
from reldens_admin.workspace.models import GameFile
from reldens_admin.workspace.names import Keys, safe_stem
from skills.models import LevelUpAnimation, SkillAnimation

Animation = SkillAnimation | LevelUpAnimation


def _is_own(name: object, row: Animation) -> bool:
    """Whether new images may take this name, because nothing else plays the old ones."""
    try:
        fits_file_name(name if isinstance(name, str) else "")
        for ending in ENDINGS:
            check_free(sprite_path(name, ending), row)
    except ValidationError:
        return False
    return True


def _free_name(wanted: str) -> str:
    paths = GameFile.objects.filter(path__startswith=ACTION_SPRITES).values_list("path", flat=True)
    stems = [path.removeprefix(ACTION_SPRITES).removesuffix(".png") for path in paths]
    taken = (stem.removesuffix(ending) for stem in stems for ending in ENDINGS)
    return Keys(taken).claim(safe_stem(wanted))


def set_images(row: Animation, uploads: Mapping[str, Upload]) -> None:
    """The uploads are by their endings. The row is left for the caller to save."""
    data = js.read_params(row.animationData)
    if not (wanted := [ending for ending in endings(data) if ending in uploads]):
        return
    old = data.get("img")
    name = old if _is_own(old, row) else _free_name(row.image_name)
    files = [save_image(sprite_path(name, ending), uploads[ending]) for ending in wanted]
    for ending in set(endings(data)).difference(wanted) if name != old else ():
        for file in GameFile.rows(path=sprite_path(old, ending)).values():
            GameFile.from_row(file | {"id": None, "path": sprite_path(name, ending)}).save()
    guessed = {} if "frameWidth" in data else strip_frames(files[0]) | row.usual_timing
    missing = {key: value for key, value in guessed.items() if key not in data}
    row.animationData = json_edit.patch(row.animationData, {"img": name} | missing)
