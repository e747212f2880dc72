"""The forms on an item's page. They fill in the keys and file names that a maker leaves out."""

from typing import Any

from django.utils.text import slugify

from items import images
from items.models import ICON, SLOT_ICONS, USE_SHEET, Item
from reldens_admin.engine import js
from reldens_admin.engine.columns import unreadable
from reldens_admin.panel.forms import RowForm
from reldens_admin.panel.uploads import UploadField, add_own_file, check_place, save_image
from reldens_admin.workspace.names import Keys

_BROKEN_JSON = "Correct the JSON below first, since the image's frames are written into it."


def free_key(label: str) -> str:
    wanted = slugify(label).replace("-", "_")[:60] or "item"
    return Keys(Item.objects.values_list("key", flat=True)).claim(wanted)


class ItemForm(RowForm):
    icon = UploadField("image", help_text="Shown in inventories and at traders.")
    use_sheet = UploadField(
        "image", label="Animation on use", help_text="Optional. Its frames side by side."
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance.pk is None:
            self.make_optional("key", "From its name")

    def clean(self) -> dict[str, Any]:
        data = super().clean()
        if data.get("key") == "" and data.get("label"):
            data["key"] = free_key(data["label"])
        check_place(self, "icon", ICON)
        check_place(self, "use_sheet", USE_SHEET)
        if data.get("use_sheet") and unreadable(self.value_of("customData")):
            self.add_error("use_sheet", _BROKEN_JSON)
        return data

    def save(self, commit: bool = True) -> Any:
        data = self.cleaned_data
        if upload := data.get("icon"):
            save_image(ICON.path_of(self.instance.key), upload)
        if upload := data.get("use_sheet"):
            images.set_use_sheet(self.instance, upload)
        return super().save(commit)


class DropForm(RowForm):
    image = UploadField("image", help_text="Optional. Without one, a copy of the icon.")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.make_optional("file", "Automatic")
        self.make_optional("asset_key", "Automatic")

    def has_changed(self) -> bool:
        """A new row needs nothing typed in it."""
        return self.instance.pk is None or super().has_changed()

    def clean(self) -> dict[str, Any]:
        data = super().clean()
        has_new_image = data.get("image") or data.get("file") == "" or not self.instance.pk
        if has_new_image and unreadable(self.value_of("extra_params")):
            self.add_error("image", _BROKEN_JSON)
        return data

    def save(self, commit: bool = True) -> Any:
        typed = js.read_params(self.cleaned_data.get("extra_params"))
        if item := self.instance.item:  # A pull accepts a drop whose item is gone.
            images.dress_drop(self.instance, item, self.cleaned_data.get("image"), typed)
        return super().save(commit)


class SlotForm(RowForm):
    image = UploadField("image", label="New icon")

    def save(self, commit: bool = True) -> Any:
        if upload := self.cleaned_data.get("image"):
            file = add_own_file(self.instance, SLOT_ICONS, upload.name, upload.read())
            self.instance.files_name = file.path.removeprefix(SLOT_ICONS)
        return super().save(commit)
