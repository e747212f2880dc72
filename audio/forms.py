from pathlib import PurePosixPath
from typing import Any

from django import forms

from audio.models import Sound
from audio.music import music_of, set_music
from reldens_admin.engine.files import AUDIO
from reldens_admin.panel.forms import RowForm
from reldens_admin.panel.uploads import UploadField, add_own_file
from reldens_admin.workspace.errors import ChangedSince
from reldens_admin.workspace.filing import add_file
from reldens_admin.workspace.models import GameFile
from reldens_admin.workspace.names import Keys, safe_stem
from rooms.models import Room

_FORMATS = "MP3 plays in every browser. Ogg, WAV, M4A, AAC, Opus, FLAC and WebM are taken too."


class SoundForm(RowForm):
    upload = UploadField("sound", label="New file", help_text=_FORMATS)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.make_optional("files_name", "The new file")
        if self.instance.pk is None:
            self.make_optional("audio_key", "From the file's name")

    def clean(self) -> dict[str, Any]:
        data = super().clean()
        upload = data.get("upload")
        if data.get("files_name") == "" and not upload and "upload" not in self.errors:
            self.add_error("upload", "Choose a file, or name one that the game has.")
        elif data.get("audio_key") == "":
            stem = PurePosixPath(upload.name if upload else data.get("files_name", "")).stem
            taken = Sound.objects.values_list("audio_key", flat=True)
            data["audio_key"] = Keys(taken).claim(safe_stem(stem))
        return data

    def save(self, commit: bool = True) -> Any:
        if upload := self.cleaned_data.get("upload"):
            file = add_own_file(self.instance, AUDIO, upload.name, upload.read())
            self.instance.files_name = file.path.removeprefix(AUDIO)
        return super().save(commit)


class MarkerForm(RowForm):
    class Meta:
        widgets = {"config": forms.TextInput({"placeholder": "JSON"})}


class MusicForm(forms.Form):
    tune = forms.ChoiceField(label="Music", required=False)
    upload = UploadField("sound", label="Or a new file", help_text=_FORMATS)
    #: The music that the page showed.
    seen = forms.CharField(widget=forms.HiddenInput, required=False, strip=False)

    def __init__(self, room: Room, data: Any = None) -> None:
        self.room, self.sound = room, music_of(room)
        current = self.sound.files_name if self.sound else ""
        super().__init__(data, initial={"tune": current, "seen": current})
        found = GameFile.objects.filter(path__startswith=AUDIO).order_by("path")
        self.game_files = {file.path.removeprefix(AUDIO): file for file in found}
        # The game would take a comma for the end of a name.
        names = dict.fromkeys([current, *(name for name in self.game_files if "," not in name)])
        choices = [("", "None"), *((name, name) for name in names if name)]
        self.fields["tune"].choices = choices  # type: ignore[attr-defined]

    def save(self) -> None:
        """Needs an open action."""
        name, seen = self.cleaned_data["tune"], self.cleaned_data["seen"]
        if upload := self.cleaned_data["upload"]:
            name = add_file(AUDIO, upload.name, upload.read()).path.removeprefix(AUDIO)
        if name != seen:
            if seen != getattr(music_of(self.room), "files_name", ""):
                raise ChangedSince
            set_music(self.room, name)
