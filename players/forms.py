from django import forms

from reldens_admin.engine.login import State
from rooms.models import DIRECTIONS


class PlaceForm(forms.Form):
    x = forms.IntegerField(label="X (px)", min_value=0, max_value=2**32 - 1)
    y = forms.IntegerField(label="Y (px)", min_value=0, max_value=2**32 - 1)
    dir = forms.ChoiceField(label="Facing", choices=DIRECTIONS)

    def state(self, room_id: int) -> State:
        return State(room_id, *(self.cleaned_data[name] for name in ("x", "y", "dir")))
