from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from django_jsonform.widgets import JSONFormWidget

from reldens_admin.engine import js, json_edit
from reldens_admin.engine.js import Json, JsonObject
from reldens_admin.engine.json_edit import UNSET
from reldens_admin.engine.rows import acting_class, known_class
from reldens_admin.engine.versions import LATEST, Version
from reldens_admin.engine.vocabulary import Param, params_for
from reldens_admin.panel.params.schema import schema_for
from reldens_admin.panel.params.values import apply_form, fits, record_to_form, stored_object
from reldens_admin.workspace.fields import JsonText


def classes_of(chosen: object, private: str | None, version: Version) -> set[int | None]:
    """The classes whose params an object takes: the one chosen in its form, and its children's."""
    class_type = known_class(str(chosen), version)
    return {class_type, acting_class(class_type, js.read_params(private), version)}


def editor_state(
    known: Sequence[Param], text: str | None, classes: set[int | None], version: Version
) -> JsonObject:
    """What the browser needs in order to draw the form for this text."""
    try:
        stored = stored_object(text)
    except js.JsonError as error:
        return {"error": f"The form cannot show this text: {error}."}
    offered = params_for(known, classes, version)
    shown = [
        param
        for param in known
        if (param in offered or param.key in stored) and fits(param, stored.get(param.key, UNSET))
    ]
    data = record_to_form(shown, stored)
    others = [js.printable(key) for key in stored if key not in data]
    return {"schema": schema_for(shown), "data": data, "others": others}


class ParamsWidget(forms.Textarea):
    template_name = "panel/params.html"

    def __init__(self, field: JsonText[Any, Any]) -> None:
        super().__init__({"rows": 8, "spellcheck": "false"})
        self.field = field
        self.version = LATEST
        self.classes: set[int | None] = set()

    @property
    def media(self) -> forms.Media:
        # django-jsonform's own starter knows nothing of tabs, so ours takes its place.
        library = [path for path in JSONFormWidget({}).media._js if not path.endswith("index.js")]
        starter: Any = forms.Script("panel/params.js", type="module")
        return forms.Media(js=[*library, starter])

    def get_context(self, name: str, value: Any, attrs: dict[str, Any] | None) -> dict[str, Any]:
        state = editor_state(self.field.vocabulary, value, self.classes, self.version)
        context = super().get_context(name, value, attrs)
        place = {"table": self.field.model._meta.db_table, "column": self.field.column}
        return context | place | {"state": js.stringify(state)}

    def value_from_datadict(self, data: Mapping[str, Any], files: Any, name: str) -> str:
        text = (data.get(name) or "").replace("\r\n", "\n")
        form = data.get(f"{name}-form")
        return apply_form(self.field.vocabulary, text, form) if form else text


def _merged(seen: Json, mine: Json, theirs: Json) -> Json:
    if not isinstance(mine, dict) or not isinstance(theirs, dict):
        return mine
    seen = seen if isinstance(seen, dict) else {}
    values = theirs | {
        key: _merged(seen.get(key), value, theirs.get(key))
        for key, value in json_edit.differences(seen, mine).items()
    }
    return {key: value for key, value in values.items() if value is not UNSET}


def rebase(seen: str | None, mine: str, theirs: str | None) -> str:
    """My changes to some keys, on top of somebody else's to others, at any depth."""
    try:
        merged = _merged(*map(stored_object, (seen, mine, theirs)))
        return json_edit.patch(theirs, json_edit.differences(stored_object(theirs), merged))
    except js.JsonError:
        return mine
