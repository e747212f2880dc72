from collections.abc import Iterator, Sequence

from django import forms
from django.http import QueryDict

from objects.models import GameObject
from reldens_admin.engine.js import Json
from reldens_admin.engine.json_edit import UNSET
from reldens_admin.engine.versions import Version
from reldens_admin.engine.vocabulary import SCENE_COLUMNS, Kind, Param, params_for
from reldens_admin.panel.params.field import classes_of
from reldens_admin.panel.params.schema import choices
from reldens_admin.panel.params.values import record_from_form
from reldens_admin.workbench.library.bulk import Setting

SECTIONS = {"private_params": "Behaviour", "client_params": "Appearance"}
_UNCHANGED = "Leave as it is"


def _input_for(param: Param) -> forms.Field | None:
    """None for a param that holds several values, which can only be removed."""
    if labels := choices(param):
        return forms.ChoiceField(choices={"": _UNCHANGED} | labels, required=False)
    if param.fields or param.item:
        return None
    field = (forms.FloatField if param.kind is Kind.NUMBER else forms.CharField)(required=False)
    field.widget.attrs["placeholder"] = _UNCHANGED
    return field


class BulkParamsForm(forms.Form):
    """An input and a Remove box for each param that any of the objects reads."""

    def __init__(
        self, data: QueryDict | None, objects: Sequence[GameObject], version: Version
    ) -> None:
        super().__init__(data)
        classes = set().union(
            *(classes_of(obj.class_type_id, obj.private_params, version) for obj in objects)
        )
        self.settings = {
            f"{column}.{setting.key}": setting
            for column in SECTIONS
            for param in params_for(SCENE_COLUMNS[column].values(), classes, version)
            for setting in (Setting(column, param, field) for field in (None, *param.fields))
        }
        for name, setting in self.settings.items():
            if field := _input_for(setting.leaf):
                self.fields[name] = field
            self.fields[f"{name}-remove"] = forms.BooleanField(required=False)

    def sections(
        self,
    ) -> Iterator[tuple[str, list[tuple[Setting, forms.BoundField | None, forms.BoundField]]]]:
        for column, title in SECTIONS.items():
            rows = [
                (setting, self[name] if name in self.fields else None, self[f"{name}-remove"])
                for name, setting in self.settings.items()
                if setting.column == column
            ]
            yield title, rows

    def clean(self) -> None:
        self.values: list[tuple[Setting, Json]] = []
        for name, setting in self.settings.items():
            typed = {setting.leaf.key: self.cleaned_data.get(name)}
            is_set = typed[setting.leaf.key] not in (None, "")
            if self.cleaned_data[f"{name}-remove"]:
                self.values.append((setting, UNSET))
                if is_set:
                    self.add_error(name, "Give a value or remove it, not both.")
            elif is_set:
                [value] = record_from_form([setting.leaf], typed, {}).values()
                self.values.append((setting, value))
        if not self.values and not self.errors:
            raise forms.ValidationError("Give a value to a param, or tick one to remove.")
