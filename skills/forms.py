"""The forms on the pages of skills and classes. They fill in what a maker would forget."""

from typing import Any

from reldens_admin.engine import js
from reldens_admin.engine.action_sprites import ENDINGS, PLAYS
from reldens_admin.engine.columns import unreadable
from reldens_admin.engine.stat_paths import stat_key
from reldens_admin.panel.forms import RowForm
from reldens_admin.panel.uploads import UploadField, check_place, save_image
from skills import images

IMAGE_FIELDS = {f"image{ending}": ending for ending in ENDINGS}


class ImageForm(RowForm):
    """For a row whose one image is named after its key."""

    image = UploadField("image")

    def clean(self) -> dict[str, Any]:
        data = super().clean()
        check_place(self, "image", self.instance.mentions[0])
        return data

    def save(self, commit: bool = True) -> Any:
        if upload := self.cleaned_data.get("image"):
            save_image(self.instance.mentions[0].path_of(self.instance.key), upload)
        return super().save(commit)


class SkillForm(ImageForm):
    image = UploadField("image", label="Button", help_text="What a player presses to use it.")


class StatRowForm(RowForm):
    """For a modifier or a condition, whose key means nothing to the game."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.make_optional("key", "The stat's")

    def save(self, commit: bool = True) -> Any:
        row = self.instance
        row.key = row.key or stat_key(row.property_key) or row.property_key
        return super().save(commit)


class AnimationForm(RowForm):
    image = UploadField("image", label="New image", help_text="Its frames side by side.")
    image_up = UploadField("image", label="New image, going up")
    image_down = UploadField("image", label="New image, going down")
    image_left = UploadField("image", label="New image, going left")
    image_right = UploadField("image", label="New image, going right")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance.pk is None:
            self.initial["animationData"] = js.stringify(PLAYS)

    def clean(self) -> dict[str, Any]:
        data = super().clean()
        if any(map(data.get, IMAGE_FIELDS)) and unreadable(self.value_of("animationData")):
            self.add_error(None, "Correct the JSON first, since the image's name goes into it.")
        return data

    def save(self, commit: bool = True) -> Any:
        data = self.cleaned_data
        uploads = {ending: data[name] for name, ending in IMAGE_FIELDS.items() if data.get(name)}
        images.set_images(self.instance, uploads)
        return super().save(commit)
