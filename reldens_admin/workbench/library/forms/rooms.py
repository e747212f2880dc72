"""Forms that name a new room."""

from django import forms

from reldens_admin.engine.collation import fold
from reldens_admin.workspace.names import safe_stem
from rooms.models import Room


def check_room_name(name: str) -> None:
    if name != safe_stem(name):
        raise forms.ValidationError(
            "The map file takes this name too, so use up to 60 letters, digits, hyphens and "
            f"underscores, such as {safe_stem(name)}."
        )
    if fold(name) in map(fold, Room.objects.values_list("name", flat=True)):
        raise forms.ValidationError(f"There is already a room named {name}. Choose another name.")


def name_field(when_empty: str = "") -> forms.CharField:
    return forms.CharField(
        required=not when_empty,
        validators=[check_room_name],
        help_text=f"The room's key in the game, such as harbour-town. {when_empty}",
    )


class RoomCopyForm(forms.Form):
    name = name_field()
    title = forms.CharField(max_length=255, help_text="What players see.")


class ArchiveForm(forms.Form):
    archive = forms.FileField(
        widget=forms.FileInput({"accept": ".zip"}),
        help_text="A zip from the Download button of a room, in this game or another.",
    )
    name = name_field("Leave it empty to keep the room's own.")
