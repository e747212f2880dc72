from typing import Any

from django import forms

from features.models import Snippet
from reldens_admin.engine import json_edit
from reldens_admin.engine.columns import unreadable
from reldens_admin.engine.vocabulary.items import REWARD_IMAGES
from reldens_admin.panel.forms import RowForm
from reldens_admin.panel.uploads import UploadField
from reldens_admin.workspace.filing import add_file
from reldens_admin.workspace.names import safe_name

#: Room for the number that a file's name gets when it is taken.
_NUMBER = "-9999"


class SnippetTextForm(RowForm):
    value = forms.CharField(widget=forms.Textarea, strip=False)

    class Meta:
        model = Snippet
        fields = ["value"]


class EventForm(RowForm):
    image = UploadField("image", label="New image")

    def _naming(self, name: str) -> str:
        values = {"rewardImage": name, "rewardImagePath": json_edit.UNSET}
        return json_edit.patch(self.value_of("event_data"), values)

    def clean(self) -> dict[str, Any]:
        data = super().clean()
        limit = self.instance.columns()["event_data"].max_length
        if upload := data.get("image"):
            if unreadable(self.value_of("event_data")):
                self.add_error("image", "Correct the JSON first, since it names the image.")
            elif len(self._naming(safe_name(upload.name) + _NUMBER)) > limit:
                self.add_error("image", f"With its name, the reward passes {limit} characters.")
        return data

    def save(self, commit: bool = True) -> Any:
        if upload := self.cleaned_data.get("image"):
            file = add_file(REWARD_IMAGES, upload.name, upload.read())
            self.instance.event_data = self._naming(file.path.removeprefix(REWARD_IMAGES))
        return super().save(commit)
